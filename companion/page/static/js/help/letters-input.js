// The field for loose tiles.

import { textInput } from "../parts/controls.js";

/**
 * @param {{letters: string}} draft
 * @param {string} label
 * @param {object} [props]
 */
export function lettersInput(draft, label, props = {}) {
  const usual = {
    class: "word-input",
    autocapitalize: "characters",
    placeholder: label,
    "aria-label": label,
  };
  return textInput(draft, "letters", /** @type {any} */ ({ ...usual, ...props }));
}
