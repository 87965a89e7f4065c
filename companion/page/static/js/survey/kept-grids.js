// The grids that were kept with a hand, on its result and in the history.

import { h } from "../core/dom.js";
import { counted, listed } from "../core/format.js";
import { button } from "../parts/controls.js";
import { gridPicture } from "../parts/tiles.js";
import { openKeepGrids } from "./keep-grids.js";

/**
 * @typedef {{rows: string[], unused: number}} KeptGrid
 * @typedef {{players: {name: string, grid: KeptGrid | null}[], closest: string[]}} Table
 */

/** @param {[string, KeptGrid][]} grids With their players' names. */
export function gridGallery(grids) {
  /** @param {[string, KeptGrid]} kept */
  const figure = ([name, { rows, unused }]) =>
    h(
      "figure",
      { key: name },
      h(
        "figcaption",
        h("strong", name),
        h("small", unused ? `${counted(unused, "tile")} unused` : "All used"),
      ),
      rows.length ? gridPicture(rows, `${name}’s grid`) : h("p.soft", "No grid"),
    );
  return h("div.kept-grids", grids.map(figure));
}

/** @param {Table} table */
export function whoCameClosest({ players, closest }) {
  const grid = players.find(({ name }) => name === closest[0])?.grid;
  if (!grid) return null;
  const unused = `${counted(grid.unused, "tile")} unused`;
  const someoneIsFurther = players.some((player) => (player.grid?.unused ?? 0) > grid.unused);
  return someoneIsFurther
    ? `${listed(closest)} came closest, with ${unused}.`
    : `${listed(closest)} had ${unused}.`;
}

/** @param {any} seat */
export function keptGrids(seat) {
  if (!seat.allows("keep_grids")) return null;
  const { players } = /** @type {Table} */ (seat.table);
  /** @type {[string, KeptGrid][]} */
  const grids = players.flatMap(({ name, grid }) => (grid ? [[name, grid]] : []));
  /** @type {(label: string, kind: string) => unknown} */
  const photograph = (label, kind) =>
    button(label, () => openKeepGrids(seat), /** @type {any} */ ({ class: kind, icon: "camera" }));
  if (!grids.length)
    return photograph(players.length > 1 ? "Keep everyone’s grids" : "Keep the grid", "quiet");
  return h(
    "section.card.stack",
    h("div.card-head", h("h2", "The grids"), photograph("Retake", "small")),
    gridGallery(grids),
  );
}
