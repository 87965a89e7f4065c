// Each player's unused tiles at the end of a hand, typed or from a photo of the table, and the grids in that photo.

import { h } from "../core/dom.js";
import { field, numberInput } from "../parts/controls.js";
import { TablePhoto } from "./table-photo.js";

export class UnusedTiles {
  /** @type {Record<string, number | undefined>} */
  counts = Object.create(null); // a player may be called "constructor"
  photo;
  #session;

  /** @param {any} session */
  constructor(session) {
    this.#session = session;
    this.photo = new TablePhoto(session, () => this.#fillIn());
  }

  get headline() {
    return this.photo.namedSeats.size ? "Everyone’s tiles" : "The seats do not match the players";
  }

  /** @param {(player: any) => object} [propsFor] */
  fields(propsFor) {
    /** @param {{name: string}} player */
    const count = (player) =>
      field(player.name, numberInput(this.counts, player.name, { required: true, ...propsFor?.(player) }));
    return [this.photo.survey && h("h3", "Unused tiles"), this.#active.map(count)];
  }

  /** Resolves to the table, or to null if there are no grids or they were refused. */
  async keepGrids() {
    const grids = [...this.photo.namedSeats].map(([name, { rows, unused }]) => [
      name,
      { rows, unused: this.counts[name] ?? unused },
    ]);
    return grids.length ? this.#session.call({ call: "keep_grids", grids: Object.fromEntries(grids) }) : null;
  }

  #fillIn() {
    const seats = this.photo.namedSeats;
    for (const { name } of this.#active) this.counts[name] = seats.get(name)?.unused;
  }

  /** @returns {{name: string}[]} */
  get #active() {
    return this.#session.table.players.filter((/** @type {{out: boolean}} */ { out }) => !out);
  }
}
