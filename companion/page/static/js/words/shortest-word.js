// The shortest word, with its commonest choice by name.

import { field, numberInput, toggle } from "../parts/controls.js";

const WITHOUT_TWO_LETTER_WORDS = 3;

/**
 * @param {{min_length?: number}} rules
 * @param {{min_length: {min: number, max: number}}} ranges
 * @param {number} [usual] What holds while the field is empty.
 */
export function shortestWordFields(rules, { min_length: range }, usual = range.min) {
  const isOn = (rules.min_length ?? usual) >= WITHOUT_TWO_LETTER_WORDS;
  /** @param {boolean} on */
  const choose = (on) => {
    rules.min_length = on ? WITHOUT_TWO_LETTER_WORDS : range.min;
  };
  return [
    toggle("No two-letter words", isOn, choose),
    field("Shortest word", numberInput(rules, "min_length", { ...range, placeholder: usual }), "In letters."),
  ];
}
