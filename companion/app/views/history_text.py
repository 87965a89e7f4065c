"""A table's history as plain text."""

from collections.abc import Callable, Iterator, Sequence

from companion.app.views.times import duration, local_day, local_time
from companion.rules.game.narration import explain_handicap
from companion.rules.game.settings import VARIANTS
from companion.rules.game.table import NO_HANDICAP, Table
from companion.tables.snapshot import Entry, Evidence, Snapshot
from companion.text import counted, listed, titled

_INDENT = " " * len("12:00:00  ")
_USUAL_SHORTEST = VARIANTS["classic"].preset.min_length
_ADVICE = {"bananas": "The referee found no fault.", "rotten": "The referee found it rotten.", "check": ""}


def history_text(
    table: Snapshot, past: Sequence[tuple[Entry, Table, Evidence | None]], title_of: Callable[[str], str]
) -> str:
    first = past[0][1]
    tile_set = first.settings.tile_set
    which = "the table's own" if tile_set.name == "own" else f"the {titled(tile_set.name)}"
    lines = [
        f"Bananagrams: {listed(player.name for player in table.state.players)}",
        f"{VARIANTS[first.game.variant].title}, with {which} set of {tile_set.size}. "
        f"The dictionary is {title_of(first.judging.dictionary)}.",
        *(
            [f"A word needs {first.min_length} letters or more."]
            if first.min_length > _USUAL_SHORTEST
            else []
        ),
        *(explain_handicap(player, title_of) for player in first.players if player.handicap != NO_HANDICAP),
    ]
    day, before = None, first
    for entry, state, shown in past:
        if day != (day := local_day(entry.at)):
            lines += ["", day]
        elif entry.call["call"] == "split":
            lines.append("")
        lines.append(
            f"{local_time(entry.at):%H:%M:%S}  {entry.text}{' (Taken back.)' * bool(entry.undone_by)}"
        )
        if not entry.undone_by:
            lines += [_INDENT + line for line in _details(entry, before, state, shown)]
        before = state
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _details(entry: Entry, before: Table, state: Table, shown: Evidence | None) -> Iterator[str]:
    if shown:
        yield from _picture(shown.ruling.cells)
        yield from (problem.message for problem in shown.ruling.problems)
        yield from filter(None, [_ADVICE[shown.ruling.verdict]])
    for player in state.players if entry.call["call"] == "keep_grids" else ():
        if player.grid:
            yield f"{player.name}, with {counted(player.grid.unused, 'tile')} unused:"
            yield from _picture(player.grid.rows)
    if state.phase == "over" and before.phase != "over":
        yield f"The hand took {duration(state.clock.elapsed_ms)}."


def _picture(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    width = max((len(face) for row in rows for face in row), default=1)
    return ("  " + " ".join(face.ljust(width) for face in row) for row in rows)
