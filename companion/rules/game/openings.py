"""What a table can do next, so that no client needs rules of its own."""

from companion.rules.game import calls
from companion.rules.game.machine import OPEN_IN, apply
from companion.rules.game.refusal import Refusal
from companion.rules.game.table import Table


def open_calls(table: Table) -> list[str]:
    """The calls that are open to the table as a whole."""
    tried: dict[str, calls.Move] = {
        "split": calls.Split(),
        "peel": calls.Peel(),
        "ruling": calls.Decide("dismissed"),
        "stalemate": calls.Stalemate({player.name: 0 for player in table.active}),
        "recount": calls.Recount(),
        "write_off": calls.WriteOff(table.missing),
        "pause": calls.Pause(),
        "resume": calls.Resume(),
        "keep_grids": calls.KeepGrids({}),
    }
    names = [name for name, call in tried.items() if _is_open(table, call)]
    if table.phase in OPEN_IN[calls.Join] and not why_no_seat(table):
        names.append("join")
    return [*names, "seat", "allow", "ban", "forget", "configure"]


def open_calls_for(table: Table, player: str) -> list[str]:
    """The calls that one player can make as they stand, with no insisting."""
    tried: dict[str, calls.Move] = {
        "peel": calls.Peel(player),
        "dump": calls.Dump(player),
        "bananas": calls.Bananas(player),
        "leave": calls.Leave(player),
        "rename": calls.Rename(player, player),
        "handicap": calls.SetHandicap(player, table.player(player).handicap),
    }
    return [name for name, call in tried.items() if _is_open(table, call)]


def must_insist(table: Table, player: str) -> bool:
    """Whether this player's BANANAS is taken only if the table insists that the bunch is used up."""
    return not _is_open(table, calls.Bananas(player)) and _is_open(table, calls.Bananas(player, force=True))


def why_no_seat(table: Table) -> str | None:
    """None if one more player can be seated."""
    try:
        table.settings.deal(len(table.seated) + 1, table.own_deals)
    except Refusal as refusal:
        return refusal.message
    return None


def _is_open(table: Table, call: calls.Move) -> bool:
    try:
        apply(table, call, now=0, number=0)
    except Refusal:
        return False
    return True
