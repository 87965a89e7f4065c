// A photo or a live picture of the table, with each seat's outline, count and name.

import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { EMPTY } from "../parts/tiles.js";

const MOST_SEATS_WITH_ROOM = 4; // for a label above each, on a phone
const THIRDS_DOWN = ["top", "middle", "bottom"];
const THIRDS_ACROSS = ["left", "centre", "right"];

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {import("./seating.js").SeenSeat} SeenSeat
 */

/**
 * @param {unknown} picture The view of an image or a video.
 * @param {Size} size In the pixels that the seats are given in.
 * @param {import("./seating.js").Seating} seating
 */
export function seatsPicture(picture, size, seating) {
  const { seats, names, asked } = seating;
  const isCrowded = seats.length > MOST_SEATS_WITH_ROOM;
  /** @type {(seat: SeenSeat, index: number) => unknown[]} */
  const looks = (seat, index) => [
    names[index] ? "named" : asked && "asked",
    seat.clear === false && "hidden",
  ];

  /** @type {(seat: SeenSeat, index: number) => unknown} */
  const outline = (seat, index) =>
    h("polygon", {
      class: looks(seat, index),
      points: seat.outline.join(" "),
      onclick: () => seating.tap(index),
    });

  // It stays a button once it has a name, so that the keyboard's focus is not lost.
  /** @type {(seat: SeenSeat, index: number) => unknown} */
  const label = (seat, index) =>
    h(
      "button.seat-label",
      {
        type: "button",
        class: looks(seat, index),
        style: labelPlace(seat, size, isCrowded),
        "aria-label": inWords(seat, names[index], size),
        "aria-disabled": !asked || Boolean(names[index]),
        onclick: () => seating.tap(index),
      },
      h("strong", seat.tiles),
      names[index] && h("span", names[index]),
    );

  return h(
    "div.seats",
    {
      role: "group",
      class: isCrowded && "crowded",
      "aria-label": "The seats",
      style: { "--shape": size.width / size.height },
    },
    picture,
    h("svg", { viewBox: `0 0 ${size.width} ${size.height}`, "aria-hidden": true }, seats.map(outline)),
    seats.map(label),
  );
}

/**
 * On the outline, so that the tiles stay in view: at its top, or among many seats on the side away from the rest.
 * @param {SeenSeat} seat
 * @param {Size} size
 * @param {boolean} isCrowded
 */
function labelPlace({ centre: [x, y], outline }, { width, height }, isCrowded) {
  const heights = [y, ...outline.map((point) => point[1])];
  const isBelow = isCrowded && y > height / 2;
  return { "--x": x / width, "--y": (isBelow ? Math.max : Math.min)(...heights) / height };
}

/**
 * Enough to tell the seats apart without seeing the picture.
 * @param {SeenSeat} seat
 * @param {string | null} name
 * @param {Size} size
 */
function inWords({ tiles, centre: [x, y], rows = [] }, name, { width, height }) {
  /** @type {(thirds: string[], share: number) => string} */
  const third = (thirds, share) => thirds[Math.max(0, Math.min(2, Math.floor(3 * share)))];
  const place = `${third(THIRDS_DOWN, y / height)} ${third(THIRDS_ACROSS, x / width)}`;
  const [longest = ""] = rows.flatMap((row) => row.split(EMPTY)).sort((a, b) => b.length - a.length);
  const word = longest.length > 1 ? `, with ${longest}` : "";
  return `${counted(tiles, "tile")}, ${place}${word}${name ? `: ${name}` : ""}`;
}
