// Starts a table: the names and one tap, with the variants and house rules folded away.

import { get, post } from "../core/api.js";
import { recall, remember } from "../core/device.js";
import { h, redraw } from "../core/dom.js";
import { onPhone } from "../core/host.js";
import { Lookup } from "../core/lookup.js";
import { linkTo } from "../core/places.js";
import { go } from "../core/router.js";
import { button, disclosure, errorNote, submitButton, textInput } from "../parts/controls.js";
import { downloadNotice } from "../phone/install.js";
import { openSetMaker } from "../sets/set-maker.js";
import { judgingFields } from "../words/judging-fields.js";
import { handicapFields, hasHandicap } from "./handicap-fields.js";
import { houseRuleFields, variantChoice } from "./house-rules.js";

export function newTableForm() {
  const names = [...recall("names", [])];
  while (names.length < 2) names.push("");
  const namesAtFirst = names.length;
  const game = { variant: "classic" };
  const rules = {};
  const judging = {};
  const handicaps = []; // by seat
  const options = new Lookup(askOptions);
  const preview = new Lookup(() => post("/ui/table-preview", previewed()));
  const judgingView = judgingFields(judging, options);
  let settledRules = {};
  let settledDeals = [];
  let starting = false;
  let error = null;

  const players = () => names.map((name) => name.trim()).filter(Boolean);
  const takenSeats = () => [...names.keys()].filter((seat) => names[seat].trim());
  const entered = (seat) =>
    hasHandicap(handicaps[seat]) ? { name: names[seat].trim(), ...handicaps[seat] } : names[seat].trim();
  const dealtTo = (seat) => (settledDeals[seat] ? { name: names[seat].trim(), deal: settledDeals[seat] } : "");
  const previewed = () => ({
    ...settledRules,
    players: players().length ? takenSeats().map(dealtTo) : names.map(() => ""),
  });

  async function start({ target: form }) {
    if (starting) return;
    // A browser cannot point at a field that is folded away.
    if (!form.checkValidity()) {
      for (const fold of form.querySelectorAll("details")) fold.open ||= Boolean(fold.querySelector(":invalid"));
    }
    if (!form.reportValidity()) return;
    starting = true;
    try {
      const table = await post("/api/tables", { players: takenSeats().map(entered), ...game, ...rules, ...judging });
      remember("names", players());
      go(linkTo({ code: table.code }));
    } catch (failure) {
      error = failure;
      if (failure.unanswered) options.askSoon();
    }
    starting = false;
    redraw();
  }

  async function askOptions() {
    const offered = await get("/ui/table-options");
    if (error?.unanswered) error = null;
    // A saved set may have been deleted since.
    if (!offered.sets.some(({ name }) => name === rules.set)) rules.set = settledRules.set = undefined;
    return offered;
  }

  function chooseVariant(variant) {
    // Whether there is a PEEL or a DUMP is what sets the variants apart.
    game.variant = variant;
    delete rules.peel;
    delete rules.dump;
    settledRules = { ...rules };
  }

  // Half-typed numbers would be refused, so the preview waits for a field to be finished, and right.
  function settleRules({ currentTarget: fields }) {
    if (fields.querySelector(":invalid")) return fields.querySelector(":invalid").reportValidity();
    settledRules = { ...rules };
    settledDeals = handicaps.map((own) => own?.deal);
  }

  async function useSet(name) {
    await options.ask();
    if (name) Object.assign(rules, { set: name, letters: undefined });
    settledRules = { ...rules };
    redraw();
  }

  function handicapFold(offered, chosen) {
    const usual = { deal: chosen?.deal, min_length: rules.min_length ?? chosen?.min_length };
    const fields = (seat) =>
      h("fieldset.stack", { key: seat }, h("legend", names[seat]), handicapFields((handicaps[seat] ??= {}), usual, offered));
    return disclosure(
      h("span", "Handicaps", h("small", "A player’s own deal, shortest word and dictionary.")),
      takenSeats().length ? takenSeats().map(fields) : h("p.soft", "Enter the players’ names first."),
    );
  }

  const nameInput = (_, seat) =>
    textInput(names, seat, {
      "aria-label": `Player ${seat + 1}`,
      placeholder: `Player ${seat + 1}`,
      autocapitalize: "words",
      maxlength: options.data?.max_name_length,
      ref: (input) => seat >= namesAtFirst && input.focus(),
    });

  const view = () => {
    const offered = options.about().data;
    const variants = preview.about(previewed()).data?.variants ?? [];
    const chosen = variants.find(({ variant }) => variant === game.variant);
    return h(
      "form.stack",
      { onsubmit: start, oninput: () => (error = null), novalidate: true },
      h(
        "div.names",
        names.map(nameInput),
        names.length < offered?.max_players &&
          button("Add a player", () => names.push(""), { class: "quiet", icon: "plus" }),
      ),
      disclosure(
        h(
          "span",
          "Game and house rules",
          h("small", chosen ? `${chosen.title}. ${chosen.refusal ?? chosen.deal_line}` : "…"),
        ),
        variantChoice(game.variant, variants, chooseVariant),
        h(
          "div.stack",
          { onchange: settleRules },
          offered && houseRuleFields(rules, offered, chosen, () => openSetMaker({ onChange: useSet, reader: judging.reader })),
          offered && handicapFold(offered, chosen),
        ),
        judgingView(),
      ),
      errorNote(error?.message ?? preview.error),
      starting && onPhone && downloadNotice(),
      submitButton(starting ? "Starting…" : "Start"),
    );
  };
  return { view, refresh: () => options.ask() };
}
