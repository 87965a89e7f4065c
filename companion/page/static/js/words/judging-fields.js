// How a table judges: its dictionaries, own word lists, Family setting and reader. For new and running tables.

import { onPhone } from "../core/host.js";
import { field, select, textInput, toggle } from "../parts/controls.js";
import { familySwitch } from "./dictionary-field.js";
import { ownLists, removable } from "./own-lists.js";

const READERS = [
  ["net", "Built in"],
  ["tesseract", "Tesseract"],
];

/**
 * Returns a view that edits the dictionary, added_lists, second_opinions, family, drop_slurs and reader of
 * `choices`. `options` is a Lookup of /ui/table-options. `inUse` are dictionaries to list even if not installed.
 */
export function judgingFields(choices, options, inUse = []) {
  // A phone has no Tesseract, but a table that was restored from a laptop must be able to leave it.
  const offersReaders = !onPhone || (choices.reader ?? "net") !== "net";
  const lists = ownLists({
    add: (name) => name !== choices.dictionary && include("added_lists", name),
    useOnly(name) {
      chooseDictionary(name);
      choices.added_lists &&= [];
    },
    forget(name) {
      if (choices.dictionary === name) choices.dictionary = inUse[0]?.name;
      leaveOut(name);
    },
    refresh: () => options.ask(),
  });

  function chooseDictionary(name) {
    choices.dictionary = name;
    leaveOut(name);
  }

  function include(choice, name) {
    leaveOut(name);
    choices[choice] = [...(choices[choice] ?? []), name];
  }

  function leaveOut(name) {
    choices.second_opinions &&= choices.second_opinions.filter((other) => other !== name);
    choices.added_lists &&= choices.added_lists.filter((other) => other !== name);
  }

  function dictionaries({ dictionaries: installed, default_dictionary, default_title, dictionaries_hint }) {
    const titles = new Map(installed.map(({ name, title }) => [name, title]));
    for (const { name, label } of inUse.filter(({ name }) => !titles.has(name))) {
      titles.set(name, [...titles.values()].includes(label) ? `${label} (${name})` : label);
    }
    const first = choices.dictionary ?? (titles.has(default_dictionary) ? default_dictionary : undefined);
    const taken = [first, ...(choices.second_opinions ?? []), ...(choices.added_lists ?? [])];
    const unused = [...titles].filter(([name]) => !taken.includes(name));

    function several(choice, label, hint, offered) {
      const chosen = choices[choice] ?? [];
      const add = (name) => include(choice, name);
      return [
        offered.length > 0 &&
          field(label, select([[undefined, "Add…"], ...offered], undefined, add, { key: chosen.length }), hint),
        chosen.map((name) => {
          const title = `${label}: ${titles.get(name) ?? name}`;
          return removable(title, "close", "Take away", () => leaveOut(name));
        }),
      ];
    }

    const unusedLists = unused.filter(([name]) => name.startsWith("list:"));
    return [
      field(
        "Dictionary",
        select([...(first ? [] : [[undefined, default_title]]), ...titles], first, chooseDictionary),
        (!onPhone && dictionaries_hint) || installed.find(({ name }) => name === first)?.description,
      ),
      several("added_lists", "Added words", "A list whose words count too.", unusedLists),
      several("second_opinions", "Second opinion", "Shown where it disagrees.", unused),
      lists(titles.get(first) ?? default_title),
    ];
  }

  function reader() {
    const [kind, language = ""] = (choices.reader ?? "net").split(":");
    const oninput = ({ target: { value } }) =>
      (choices.reader = value.trim() ? `${kind}:${value.trim()}` : kind);
    const languageInput = textInput({ language }, "language", {
      oninput,
      placeholder: "eng",
      autocapitalize: "off",
    });
    return [
      field(
        "Photo reader",
        select(READERS, kind, (name) => (choices.reader = name)),
        "Tesseract reads other alphabets.",
      ),
      kind === "tesseract" && field("Tesseract’s language", languageInput, "Such as rus or ell."),
    ];
  }

  return () =>
    options.data && [
      dictionaries(options.data),
      familySwitch(choices.family ?? options.data.family, (on) => (choices.family = on)),
      toggle(
        "Drop slurs",
        choices.drop_slurs ?? options.data.drop_slurs,
        (on) => (choices.drop_slurs = on),
        "They do not count as words.",
      ),
      toggle("Hints", choices.hints ?? false, (on) => (choices.hints = on), "Allowed during a hand. A Solitaire then sets no record."),
      offersReaders && reader(),
    ];
}
