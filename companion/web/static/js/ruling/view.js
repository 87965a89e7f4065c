// A ruling, from the verdict down to the words.

import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { openDispute } from "../words/dispute.js";
import { board } from "./board.js";
import { evidence, gridChoice } from "./evidence.js";
import { questions } from "./questions.js";
import { sourceButtons } from "./sources.js";

const VERDICTS = {
  bananas: ["check", "BANANAS!"],
  rotten: ["close", "ROTTEN!"],
  check: ["question", "CHECK"],
};

export function inquiryView(inquiry) {
  const { ruling, sender } = inquiry;
  return [
    sender.view(),
    !sender.busy && (ruling ? rulingView(inquiry) : h("section.card", sourceButtons(inquiry))),
  ];
}

export function wordList({ words }, dispute) {
  const distinct = [...new Map(words.map((word) => [word.word, word])).values()];
  const chip = ({ word, valid }) =>
    h(
      "button.chip",
      {
        key: word,
        type: "button",
        class: valid ? "good" : "bad",
        "aria-label": `${word}, ${valid ? "good" : "refused"}`,
        onclick: () => openDispute(word, dispute),
      },
      icon(valid ? "check" : "close"),
      word,
    );
  return h("div.chips", distinct.sort((a, b) => a.valid - b.valid).map(chip));
}

function rulingView(inquiry) {
  const { ruling, session, options } = inquiry;
  const { corrections = [], confirmed = [] } = ruling.asked;
  const noGrid = ruling.tiles === 0;
  return h(
    "div.ruling.stack",
    verdict(ruling),
    ruling.outdated && h("p.note", ruling.outdated),
    questions(inquiry),
    advice(ruling),
    noGrid && h("section.card", sourceButtons(inquiry)),
    gridChoice(inquiry),
    h("div.side-by-side", evidence(inquiry), !noGrid && board(inquiry)),
    corrections.length + confirmed.length > 0 &&
      button("Take back the last correction", () => inquiry.takeBackCorrection(), {
        class: "quiet",
        icon: "undo",
      }),
    ruling.words.length > 0 &&
      h(
        "section.card.stack",
        h("div", h("h2", "The words"), h("small", "Tap one to dispute it.")),
        wordList(ruling, { session, rules: options }),
      ),
    !noGrid && h("section.card", sourceButtons(inquiry, { again: true })),
  );
}

function verdict(ruling) {
  const [sign, word] = VERDICTS[ruling.verdict];
  return h(
    "section.verdict",
    { class: ruling.verdict, role: "status" },
    h("h2", word),
    h("p", icon(sign), h("span", summary(ruling))),
  );
}

function summary({ verdict, tiles, words, problems }) {
  if (verdict === "bananas") return `${counted(tiles, "tile")}, ${counted(words.length, "good word")}.`;
  if (verdict === "check" && tiles > 1) return `${counted(problems.length, "thing")} to look at.`;
  const more = problems.filter((problem) => problem.certain).length - 1;
  return problems[0].message + (more > 0 ? ` And ${more} more.` : "");
}

function advice({ verdict, reading }) {
  if (verdict === "bananas" || !reading?.advice.length) return null;
  return h(
    "section.note",
    h("h2", "For a better photo"),
    reading.advice.map(({ message }) => h("p", message)),
  );
}
