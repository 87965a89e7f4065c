// A running table's handicaps: how they show, and how they are changed between hands.

import { get } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { Lookup } from "../core/lookup.js";
import { handicapFields } from "../home/handicap-fields.js";
import { disclosure, errorNote, submitButton } from "../parts/controls.js";

/**
 * @typedef {import("../home/handicap-fields.js").Handicap} Handicap
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {number} deal
 * @property {boolean} left
 * @property {Handicap} handicap
 * @property {string | null} handicap_line
 * @property {string[]} open_calls
 * @typedef {{players: Player[], settings: Handicap}} Table
 * @typedef {{table: Table, owner: Player | null, call: (name: string, fields: object) => Promise<unknown>}} Seat
 */

/** @param {Table} table */
const seated = (table) => table.players.filter(({ left }) => !left);

/** @param {Handicap} own */
const asText = ({ deal, min_length, dictionary }) => JSON.stringify([deal, min_length, dictionary]);

/**
 * The deal to show on this device, and the players whose deal is another.
 * @param {Seat} seat
 */
export function dealAt({ table, owner }) {
  const players = seated(table);
  const { deal } = owner ?? players.find(({ deal }) => deal === table.settings.deal) ?? players[0];
  return { deal, others: players.filter((player) => player.deal !== deal) };
}

/** @param {Table} table */
export function handicapLines(table) {
  const lines = seated(table).flatMap(({ handicap_line }) => handicap_line ?? []);
  return lines.length > 0 && h("small.handicaps", lines.join(" "));
}

/**
 * Returns a view.
 * @param {Seat} seat
 */
export function handicapsFold(seat) {
  const options = new Lookup(() => get("/ui/table-options"));
  /** @type {Map<string, {from: string, own: Handicap}>} */
  const drafts = new Map();

  /** @param {Player} player */
  function draftOf({ id, handicap }) {
    const known = drafts.get(id);
    const draft = known?.from === asText(handicap) ? known : { from: asText(handicap), own: { ...handicap } };
    drafts.set(id, draft);
    return draft.own;
  }

  /** @param {Player} player */
  function form(player) {
    const own = draftOf(player);
    const onsubmit = () => seat.call("handicap", { player: player.name, ...own }).then(redraw);
    return h(
      "form",
      { key: player.id, onsubmit },
      h(
        "fieldset.stack",
        h("legend", player.name),
        handicapFields(own, seat.table.settings, /** @type {any} */ (options.data)),
        asText(own) !== asText(player.handicap) && submitButton(`Apply for ${player.name}`),
      ),
    );
  }

  return () => {
    const players = seated(seat.table).filter(({ open_calls }) => open_calls.includes("handicap"));
    const { data, error } = options.about();
    return disclosure(
      h("span", "Handicaps", h("small", "A player’s own deal, shortest word and dictionary.")),
      errorNote(error),
      players.length ? data && players.map(form) : h("p.soft", "Handicaps are changed between hands."),
    );
  };
}
