"""What becomes of a call when others were made between its caller's last look and its arrival."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.rules.game import calls
from companion.rules.game.refusal import Refusal
from companion.rules.game.table import Table

# Two people who hear one shout reach their phones within this. A new word takes longer to lay.
SHOUT_MS = 3000
_NEW_DEAL = ("join", "leave", "handicap")


@dataclass(frozen=True)
class Tap:
    """Where a call came from, as far as its sender said."""

    phone: str | None = None
    at: int | None = None
    camera: bool = False  # nobody tapped: a camera saw the tiles move


UNKNOWN_TAP = Tap()


@dataclass(frozen=True)
class Unseen:
    """A call that still stands, and that the caller had not seen."""

    version: int
    kind: str
    player: str | None
    phone: str | None
    at: int  # of its tap, or else of its arrival
    before: Table
    after: Table
    camera: bool = False

    @property
    def counted_the_bunch(self) -> bool:
        """It took the table's word for what the bunch holds, whatever the books had missed."""
        return self.kind in ("recount", "bananas") and self.before.bunch != self.after.bunch


def same_shout(call: calls.Call, tap: Tap, unseen: Iterable[Unseen]) -> Unseen | None:
    """The call that another phone has entered for this very PEEL or DUMP."""
    return next((other for other in unseen if _is_same_shout(call, tap, other)), None)


def _is_same_shout(call: calls.Call, tap: Tap, other: Unseen) -> bool:
    if isinstance(call, calls.Peel) and other.kind == "peel" and tap.at is None:
        return other.player != call.player or (call.player is None and other.phone != tap.phone)
    if tap.at is None or abs(other.at - tap.at) > SHOUT_MS:
        return False
    match call:
        case calls.Peel(player) if other.kind == "peel":
            return other.player != player or other.phone != tap.phone
        case calls.Dump(player) if other.kind == "dump":
            return other.player == player and other.phone != tap.phone
    return False


def check_not_overtaken(call: calls.Call, tap: Tap, unseen: Iterable[Unseen]) -> None:
    """A call that was held up must not act on a game that has left it behind."""
    for other in _after(tap, unseen):
        if other.kind == "split" and not isinstance(call, calls.Seat | calls.DecideWord | calls.Configure):
            raise Refusal("stale", "A new hand has started since.")
        if isinstance(call, calls.Peel | calls.Dump) and _counted_its_tiles(call, other):
            raise Refusal("stale", "Those tiles have been counted since.")
        if isinstance(call, calls.Bananas | calls.Pause | calls.Resume | calls.Stalemate):
            assert tap.at is not None
            is_play = other.kind in ("peel", "dump") and other.at - tap.at > SHOUT_MS
            if is_play or other.before.phase != other.after.phase:
                raise Refusal("stale", "The game has gone on since.")


def came_before_a_stop(call: calls.Call, tap: Tap, unseen: Iterable[Unseen]) -> bool:
    """Whether these tiles were taken before a pause or an inspection that the call now arrives in."""
    stops = (other for other in _after(tap, unseen) if other.kind in ("pause", "bananas"))
    return isinstance(call, calls.Peel | calls.Dump) and any(stops)


def _after(tap: Tap, unseen: Iterable[Unseen]) -> list[Unseen]:
    return [other for other in unseen if tap.at is not None and other.at > tap.at]


def _counted_its_tiles(call: calls.Peel | calls.Dump, other: Unseen) -> bool:
    hands = zip(other.before.players, other.after.players, strict=False)
    changed = {old.name for old, new in hands if other.kind == "recount" and old.tiles != new.tiles}
    return other.counted_the_bunch or (
        call.player in changed if isinstance(call, calls.Dump) else bool(changed)
    )


def carried_forward(count: calls.Recount, tap: Tap, unseen: Sequence[Unseen]) -> calls.Recount:
    """The count as it must be by now, after the tiles that have moved since it was made."""
    for other in unseen:
        if tap.at is not None and other.at <= tap.at:
            continue
        if other.kind == "recount":
            _check_agrees(count, other)
        elif other.before.phase == "over" or (other.before.phase == "ready" and other.kind in _NEW_DEAL):
            raise _count_again("The tiles have been dealt again")
        elif other.counted_the_bunch:
            raise _count_again("The bunch has been used up")
        else:
            count = _moved(count, other)
    return count


def _moved(count: calls.Recount, call: Unseen) -> calls.Recount:
    bunch = None if count.bunch is None else count.bunch + call.after.bunch - call.before.bunch
    hands = {}
    for name, tiles in count.hands.items():
        before, after = call.before.player(name), call.after.find(name)
        if after is None or (after.out and tiles != before.tiles):
            raise _count_again(f"{before.name} has gone")
        hands[name] = tiles + after.tiles - before.tiles
    if min(bunch or 0, *hands.values(), 0) < 0:
        raise _count_again("More tiles than that have been taken")
    return calls.Recount(bunch, hands)


def _check_agrees(count: calls.Recount, newer: Unseen) -> None:
    before, after = newer.before, newer.after
    figures = [(count.bunch, before.bunch, after.bunch)] if count.bunch is not None else []
    figures += [(n, before.player(name).tiles, after.player(name).tiles) for name, n in count.hands.items()]
    if any(old != new != ours for ours, old, new in figures):
        raise _count_again("Someone else has recounted")


def _count_again(cause: str) -> Refusal:
    return Refusal("stale", f"{cause} since this count was made; count again.")
