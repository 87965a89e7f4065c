// Players' figures, Solitaire bests and past winning grids.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted, duration, titled, when } from "../core/format.js";
import { Lookup } from "../core/lookup.js";
import { linkTo } from "../core/places.js";
import { button, errorNote, topBar } from "../parts/controls.js";
import { downloadLink, storedPhotoButton } from "../parts/files.js";
import { gridPicture, tileRow } from "../parts/tiles.js";

const GRIDS_A_PAGE = 6;

export function recordsScreen() {
  let offset = 0;
  let period = "all";
  const choice = (label, name) => button(label, () => ([period, offset] = [name, 0]), { "aria-pressed": period === name });
  const records = new Lookup(() => get("/api/records", { period, offset, limit: GRIDS_A_PAGE + 1 }));
  const turn = (label, step) => button(label, () => (offset += step * GRIDS_A_PAGE));

  function content({ players, solitaire, grids }) {
    if (!players.length) {
      return h(
        "section.card.stack.centred",
        tileRow("SOON"),
        h("p", period === "tonight" ? "No hand has been finished tonight." : "Finish a hand at a table, and it shows here."),
      );
    }
    return [
      h("section.card", h("h2", "Players"), players.map(playerFigures)),
      solitaire.length > 0 && h("section.card", h("h2", "Solitaire bests"), solitaire.map(solitaireBest)),
      grids.length > 0 && [h("h2", "Winning grids"), grids.slice(0, GRIDS_A_PAGE).map(winningGrid)],
      h(
        "div.inline.even",
        offset > 0 && turn("Newer grids", -1),
        grids.length > GRIDS_A_PAGE && turn("Older grids", 1),
      ),
      downloadLink(`/api/records.csv?period=${period}`, null, "Download for a spreadsheet"),
    ];
  }

  return {
    view() {
      const { data, error } = records.about([period, offset]);
      return h(
        "div.page",
        { key: "records" },
        topBar("Records"),
        h("main.stack", h("div.inline.even", choice("Tonight", "tonight"), choice("All time", "all")), errorNote(error), data && content(data)),
      );
    },
  };
}

function record(name, note, figures) {
  const figure = ([label, value]) => h("div", h("dt", label), h("dd", value ?? "–"));
  return h(
    "div.record",
    h("div", h("h3", name), note && h("small", note)),
    h("dl", Object.entries(figures).map(figure)),
  );
}

function playerFigures({ name, hands, wins, rotten, longest_word }) {
  return record(name, longest_word && `Longest word: ${longest_word}`, {
    Wins: wins,
    Hands: hands,
    Rotten: rotten,
  });
}

function solitaireBest({ player, set, tiles, dictionary, games, best_ms, fewest_words }) {
  const note = `${titled(set)} set of ${tiles}, ${dictionary} dictionary`;
  return record(player, note, { Time: best_ms && duration(best_ms), Words: fewest_words, Games: games });
}

function winningGrid({ table, at, player, variant, ms, cells, words, photo }) {
  return h(
    "article.card.stack",
    h(
      "div",
      h("h3", player),
      h("small", `${titled(variant)} · ${duration(ms)} · ${counted(words.length, "word")} · ${when(at)}`),
    ),
    gridPicture(cells, words.join(", ")),
    h(
      "div.inline.even",
      photo && storedPhotoButton(photo),
      h("a.button.small", { href: linkTo({ code: table }) }, "Table"),
    ),
  );
}
