// The classic game's rules, on one screen.

import { h } from "../core/dom.js";
import { openSheet } from "../parts/sheet.js";

const STEPS = [
  [
    "Deal",
    "Mix the tiles face down: that is the bunch. Take 21 each; with 5 or 6 players 15, with 7 or 8 only 11.",
  ],
  [
    "SPLIT!",
    "Turn your tiles up, and race to join them all in your own crossword. No turns. Rebuild whenever you like.",
  ],
  ["PEEL!", "Used every tile? Call it, and everyone takes one more."],
  ["DUMP!", "Stuck with a tile? Put it back, and take three."],
  [
    "BANANAS!",
    "Once the bunch has fewer tiles than players, the first to use every tile calls it, and the rest check.",
  ],
  [
    "Who wins",
    "A good grid wins: words read across and down, with no names or abbreviations. A bad one is a rotten banana: its player is out, its tiles go back, and the rest play on.",
  ],
  ["Other games", "Smoothie and Cafe have no PEEL. In Solitaire, use the whole set, and rebuild a bad grid."],
];

export function openHowToPlay() {
  const view = () =>
    h(
      "dl.how-to-play",
      STEPS.map(([step, text]) => h("div", h("dt", step), " ", h("dd", text))),
    );
  openSheet(/** @type {any} */ ({ title: "How to play", view }));
}
