"""Calls that a camera saw, and how each counts once beside the players' own taps."""

from collections.abc import Sequence

from companion.rules.game import calls
from companion.rules.game.meanwhile import Unseen
from companion.rules.game.refusal import Refusal
from companion.rules.game.table import Table

# A player takes the tiles first, and may reach a phone this long after the camera has seen them.
LATE_TAP_MS = 5000
# A tap can also come first and be held up. Arms may hide its tiles from the camera for this long.
_LATE_SIGHTING_MS = 15_000


def tapped_already(call: calls.Call, unseen: Sequence[Unseen]) -> Unseen | None:
    """The player's call for what the camera has now seen."""
    return next((other for other in unseen if not other.camera and _is_like(call, other)), None)


def seen_already(call: calls.Call, tapped_at: int, recent: Sequence[Unseen]) -> Unseen | None:
    """The camera's call, in this round, for what a player has now tapped."""
    if isinstance(call, calls.Peel) and call.count > 1:  # mends the books, and is nobody's shout
        return None
    for other in reversed(recent):
        if other.after.phase == "over":
            break
        if (
            other.camera
            and _is_like(call, other)
            and -_LATE_SIGHTING_MS <= tapped_at - other.at <= LATE_TAP_MS
        ):
            return other
    return None


def check_books_unchanged(when_seen: Table, table: Table, unseen: Sequence[Unseen]) -> None:
    """The camera tells a call from how the tiles differ from the books, so those must be today's."""
    after_undoing = unseen[0].before if unseen else table
    steps = [(when_seen, after_undoing)] + [(each.before, each.after) for each in unseen if not each.camera]
    if any(_tiles(before) != _tiles(after) for before, after in steps):
        raise Refusal("stale", "The books have changed since the camera looked.")


def _is_like(call: calls.Call, other: Unseen) -> bool:
    match call:
        case calls.Split():
            return other.kind == "split"
        case calls.Peel():
            return other.kind == "peel"
        case calls.Dump(player):
            return other.kind == "dump" and other.player == player
    return False


def _tiles(table: Table) -> list[int]:
    return [table.bunch, *(player.tiles for player in table.players)]
