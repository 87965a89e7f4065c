"""What a watch tells: its changes to the books, how it is doing, and its questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.plain import ONLY_IF_GIVEN
from companion.rules.game import calls
from companion.rules.game.following.moves import dump_gain
from companion.rules.game.table import Player, Table
from companion.text import counted, listed
from vision.overview import Sight

CallName = Literal["split", "peel", "dump", "recount"]
State = Literal["off", "looking", "following", "bunch_only", "lost"]


@dataclass(frozen=True)
class Change:
    at: float
    call: CallName
    seat: int | None
    bunch: int
    hands: tuple[int, ...] | None  # None once the bunch alone cannot tell
    question: str | None = field(default=None, metadata=ONLY_IF_GIVEN)


@dataclass(frozen=True)
class Question:
    message: str
    answers: tuple[tuple[str, calls.Move], ...] = ()  # each a label, and the call that it makes


def status(sight: Sight, table: Table, *, started: bool, is_seated: bool) -> tuple[State, str]:
    if table.phase == "over":
        return "looking", "The camera is waiting for the next deal."
    if sight.state == "lost":
        return "lost", "The camera has lost the table. Point it back at the tiles, or tap the calls."
    if sight.heaped:
        return (
            "looking",
            "The camera sees no hand, and cannot count a heap. Spread it, or show the whole table.",
        )
    if sight.state == "face_down" and started:
        unknown = "whose a DUMP is"
        if len(table.active) == dump_gain(table.game) and table.game.peel:
            unknown = f"a PEEL from a DUMP, or {unknown}"
        return "bunch_only", f"The camera sees only the bunch. It cannot see the hands, or tell {unknown}."
    if not started:
        return "looking", "The camera is waiting to see every hand face up, with room between them."
    if any("cut_off" in seat.hindrances for seat in sight.seats):
        return "following", "Some tiles reach the picture's edge. Move them in, or move the camera back."
    if not is_seated:
        return "following", "The camera enters each PEEL. Say who sits where, and it enters each DUMP too."
    return "following", "The camera is keeping the books."


def about_hands(table: Table, counts: Mapping[Player, int]) -> Question:
    """`counts` are those that differ from the books."""
    differences = listed(
        f"{count} for {player.name} (not {player.tiles})" for player, count in counts.items()
    )
    drawn = sum(count - player.tiles for player, count in counts.items())
    # More tiles can only have come from the bunch. Fewer may lie anywhere.
    bunch = table.bunch - drawn if table.game.has_bunch and 0 < drawn <= table.bunch else None
    recount = calls.Recount(bunch, {player.name: count for player, count in counts.items()})
    return Question(f"The camera counts {differences}. Is that right?", (("Yes, recount", recount),))


def about_bunch(table: Table, tiles: int) -> Question:
    gone, dump = table.bunch - tiles, dump_gain(table.game)
    answers: list[tuple[str, calls.Move]] = []
    if gone > 0 and table.game.peel and gone >= len(table.active) == dump:
        answers.append(("PEEL", calls.Peel()))
    if gone > 0 and dump and gone % dump == 0:
        answers += [(f"DUMP by {player.name}", calls.Dump(player.name)) for player in table.active]
    if answers:
        return Question(f"{counted(gone, 'tile')} left the bunch. Which call was that?", tuple(answers))
    message = f"The camera counts {tiles} in the bunch (not {table.bunch}). Is that right?"
    return Question(message, (("Yes, recount", calls.Recount(tiles)),))
