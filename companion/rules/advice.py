"""What a table can do next, so that no client needs rules of its own."""

from dataclasses import dataclass

from companion.rules import calls
from companion.rules.machine import OPEN_IN, apply
from companion.rules.refusal import Refusal
from companion.rules.table import Table
from companion.text import counted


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
    return _is_open(table, calls.Bananas(player, force=True)) and not _is_open(table, calls.Bananas(player))


def recount_hints(table: Table) -> list[Hint]:
    """The likely causes of the tiles that the books cannot account for, likeliest first."""
    missing, game, active = table.missing, table.game, table.active
    if not missing or table.phase == "over":
        return []
    sign, gap = (1 if missing > 0 else -1), abs(missing)
    slip = "not entered" if missing > 0 else "entered by mistake"
    per_dump = game.dump_take - game.dump_give if game.dump else 0
    hints = []
    if table.phase != "ready":
        peels, rest = divmod(gap, len(active)) if game.peel else (0, gap)
        if peels and not rest:
            hints += _hint(table, f"{_spelled(peels, 'peel')} {slip}?", sign * peels)
        while peels and not (rest and per_dump > 0 and rest % per_dump == 0) and rest <= len(active):
            peels, rest = peels - 1, rest + len(active)
        if per_dump > 0 and rest % per_dump == 0 and 0 < rest <= 3 * per_dump:
            for player in active:
                cause = f"{_spelled(rest // per_dump, 'dump')} by {player.name}"
                cause = f"{_spelled(peels, 'peel')} and {cause}" if peels else cause
                hints += _hint(table, f"{cause} {slip}?", sign * peels, {player.name: sign * rest})
    if missing > 0:
        return [*hints, Hint(f"{counted(gap, 'tile')} on the floor, or still in the pouch?")]
    return [*hints, Hint(f"{counted(gap, 'tile')} counted twice, or from another set?")]


def _hint(table: Table, message: str, each: int, extra: dict[str, int] | None = None) -> list[Hint]:
    hands = {p.name: p.tiles + each + (extra or {}).get(p.name, 0) for p in table.active}
    if min(hands.values()) < 0:
        return []
    return [Hint(message[0].upper() + message[1:], calls.Recount(hands=hands))]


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
