// Who sits where in a picture of the table. The server says, once it knows; until then the table taps each seat.

import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";

/**
 * @typedef {object} SeenSeat One player's tiles in a photo or a frame.
 * @property {number} tiles
 * @property {[number, number]} centre
 * @property {[number, number][]} outline
 * @property {string | null} player
 * @property {boolean} [clear] False while an arm hides it.
 * @property {string[]} [rows]
 * @property {number} [unused]
 *
 * @typedef {{name: string, out: boolean, left: boolean}} Player
 */

export class Seating {
  /** @type {SeenSeat[]} */
  seats = [];
  /** @type {number[]} The seats that have been tapped, in the order in which the players are asked for. */
  #tapped = [];
  #isSaidAnew = false;
  #session;
  #onChange;

  /**
   * @param {any} session
   * @param {() => void} onChange Called when a tap has changed the names.
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /**
   * Takes the seats of a later frame from the same camera.
   * @param {SeenSeat[]} seats
   */
  follow(seats) {
    if (seats.length !== this.seats.length) this.#tapped = [];
    this.seats = seats;
  }

  forgetTaps() {
    this.#tapped = [];
    this.#isSaidAnew = false;
  }

  /** One for each seat. */
  get names() {
    if (this.#isKnown) return this.seats.map(({ player }) => player);
    const players = this.#players;
    const untapped = [...this.seats.keys()].filter((index) => !this.#tapped.includes(index));
    const order = untapped.length === 1 ? [...this.#tapped, ...untapped] : this.#tapped;
    return this.seats.map((_, index) => players[order.indexOf(index)]?.name ?? null);
  }

  get isComplete() {
    return this.#isKnown || (this.#players.length > 0 && this.names.every(Boolean));
  }

  /** Whose tiles are to be tapped next, if anyone's. */
  get asked() {
    return this.isComplete ? null : (this.#players[this.#tapped.length]?.name ?? null);
  }

  /** @param {number} index */
  tap(index) {
    if (!this.asked || this.#tapped.includes(index)) return;
    this.#tapped.push(index);
    this.#onChange();
  }

  /** Tells the table, unless it knows already. Resolves once it has answered. */
  async say() {
    if (this.#isKnown || !this.isComplete) return;
    const players = this.names;
    /** @type {string[]} */
    const known = this.#session.table.seating ?? [];
    const isSame = JSON.stringify(known.filter((name) => players.includes(name))) === JSON.stringify(players);
    if (!isSame) await this.#session.call({ call: "seat", players });
  }

  /** Offered once there are names that could be wrong. */
  againButton() {
    const again = () => {
      this.#tapped = [];
      this.#isSaidAnew = true;
      this.#onChange();
    };
    const props = /** @type {any} */ ({ class: "quiet", icon: "people" });
    return (
      this.#players.length > 1 && this.names.some(Boolean) && button("The names are wrong", again, props)
    );
  }

  /** @param {unknown} otherwise What stands in the question's place, so that the picture never moves. */
  prompt(otherwise) {
    const { asked } = this;
    return h(
      "p.seat-prompt",
      { role: "status", class: asked && "asking" },
      asked ? `Tap ${asked}’s tiles` : otherwise,
    );
  }

  get #isKnown() {
    /** @type {(player: Player) => boolean} */
    const hasSeat = ({ name, out }) => out || this.seats.some(({ player }) => player === name);
    return !this.#isSaidAnew && this.seats.length > 0 && this.#session.table.players.every(hasSeat);
  }

  /** Those whose tiles these can be: none, if their number does not fit. Whoever is out may still have some. */
  get #players() {
    /** @type {Player[]} */
    const all = this.#session.table.players;
    const groups = [all.filter(({ out }) => !out), all.filter(({ left }) => !left), all];
    return groups.find((group) => group.length === this.seats.length) ?? [];
  }
}
