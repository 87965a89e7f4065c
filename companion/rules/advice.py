"""What a table can do next, so that no client needs rules of its own."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.rules import calls
from companion.rules.machine import OPEN_IN, apply
from companion.rules.refusal import Refusal
from companion.rules.table import Table
from companion.text import counted

_MOST_FORGOTTEN_DUMPS = 3


@dataclass(frozen=True)
class Hint:
    """A likely cause of missing tiles, with the recount that would enter it."""

    message: str
    fix: calls.Recount | None = None


def open_calls(table: Table) -> list[str]:
    """The calls that are open to the table as a whole."""
    tried: dict[str, calls.Move] = {
        "split": calls.Split(),
        "peel": calls.Peel(),
        "ruling": calls.Rule("dismissed"),
        "stalemate": calls.Stalemate({player.name: 0 for player in table.active}),
        "recount": calls.Recount(),
        "pause": calls.Pause(),
        "resume": calls.Resume(),
    }
    names = [name for name, call in tried.items() if _is_open(table, call)]
    if table.phase in OPEN_IN[calls.Join] and _has_free_seat(table):
        names.append("join")
    return [*names, "allow", "ban", "forget", "configure"]


def open_calls_for(table: Table, player: str) -> list[str]:
    """The calls that one player can make as they stand, with no insisting."""
    tried: dict[str, calls.Move] = {
        "peel": calls.Peel(player),
        "dump": calls.Dump(player),
        "bananas": calls.Bananas(player),
        "leave": calls.Leave(player),
        "rename": calls.Rename(player, player),
    }
    return [name for name, call in tried.items() if _is_open(table, call)]


def must_insist(table: Table, player: str) -> bool:
    """Whether this player's BANANAS is taken only if the table insists that the bunch is used up."""
    return not _is_open(table, calls.Bananas(player)) and _is_open(table, calls.Bananas(player, force=True))


def recount_hints(table: Table) -> list[Hint]:
    """The likely causes of the tiles that the books cannot account for, likeliest first."""
    missing = table.missing
    if not missing or table.phase == "over":
        return []
    sign, slip = (1, "not entered") if missing > 0 else (-1, "entered by mistake")
    hints = []
    for cause, gains in _calls_worth(table, abs(missing)) if table.phase != "ready" else ():
        hands = {player.name: player.tiles + sign * gains[player.name] for player in table.active}
        if min(hands.values()) >= 0:
            hints.append(Hint(f"{cause[0].upper()}{cause[1:]} {slip}?", calls.Recount(hands=hands)))
    elsewhere = "on the floor, or still in the pouch" if missing > 0 else "counted twice, or from another set"
    return [*hints, Hint(f"{counted(abs(missing), 'tile')} {elsewhere}?")]


def _calls_worth(table: Table, tiles: int) -> Iterator[tuple[str, dict[str, int]]]:
    """Peels, and the fewest dumps by one player, that draw just so many tiles; with each hand's gain."""
    game, names = table.game, [player.name for player in table.active]
    per_dump = game.dump_take - game.dump_give
    may_dump = game.dump and per_dump > 0 and len(names) > 1
    for dumps in range(_MOST_FORGOTTEN_DUMPS + 1 if may_dump else 1):
        peels, rest = divmod(tiles - dumps * per_dump, len(names))
        if rest or peels < 0 or (peels and not game.peel):
            continue
        gains = dict.fromkeys(names, peels)
        if not dumps:
            yield _spelled(peels, "peel"), gains
            continue
        with_peels = f"{_spelled(peels, 'peel')} and " if peels else ""
        for name in names:
            yield f"{with_peels}{_spelled(dumps, 'dump')} by {name}", gains | {name: peels + dumps * per_dump}
        return


def _spelled(number: int, noun: str) -> str:
    words = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    text = counted(number, noun)
    return text.replace(str(number), words[number - 1]) if number <= len(words) else text


def _is_open(table: Table, call: calls.Move) -> bool:
    try:
        apply(table, call, now=0, number=0)
    except Refusal:
        return False
    return True


def _has_free_seat(table: Table) -> bool:
    try:
        table.settings.deal(len(table.seated) + 1)
    except Refusal:
        return False
    return True
