// Looks up the cells of a ruling.

import { EMPTY } from "../parts/tiles.js";

export const cellName = (row, col) => `${row},${col}`;

export function letterAt({ cells, origin }, row, col) {
  const letter = cells[row - origin[0]]?.[col - origin[1]];
  return letter === EMPTY ? undefined : letter;
}

/** The letter that the referee found for the wild tile there, if any. */
export const wildLetterAt = ({ wilds }, row, col) =>
  wilds.find((wild) => wild.row === row && wild.col === col)?.letter;

/** Counted from 1 at the grid's top left, as a person would. There is no row or column 0. */
export function placeInWords({ origin }, row, col) {
  const place = (index, name, before) =>
    index >= 0 ? `${name} ${index + 1}` : `${index < -1 ? `${-index} ` : ""}${before} ${name} 1`;
  return `${place(row - origin[0], "row", "above")}, ${place(col - origin[1], "column", "left of")}`;
}

/** Maps a cell's name to "doubt", "bad" or, for a problem that is not certain, "suspect". */
export function troubledCells({ problems }) {
  const kindOf = (problem) => (problem.kind === "doubt" ? "doubt" : problem.certain ? "bad" : "suspect");
  const troubles = new Map();
  for (const kind of ["suspect", "bad", "doubt"]) {
    for (const problem of problems.filter((problem) => kindOf(problem) === kind)) {
      for (const cell of problem.cells) troubles.set(cellName(...cell), kind);
    }
  }
  return troubles;
}

/** Maps a cell's name to its corners in the photo. */
export function cellCorners({ reading, grid, places = [] }) {
  const { tiles = [], doubts = [] } = reading?.grids[grid] ?? {};
  const seen = [...places, ...doubts, ...tiles].filter(({ row, corners }) => row !== null && corners.length === 4);
  return new Map(seen.map(({ row, col, corners }) => [cellName(row, col), corners]));
}
