"""The calls that players make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.rules.game.table import Handicap, KeptGrid


@dataclass(frozen=True)
class Split:
    pass


@dataclass(frozen=True)
class Peel:
    player: str | None = None
    count: int = 1


@dataclass(frozen=True)
class Dump:
    player: str


@dataclass(frozen=True)
class Bananas:
    player: str
    force: bool = False


@dataclass(frozen=True)
class Decide:
    """The table's own verdict on an inspection. On the wire and on disk, this call is named "ruling"."""

    verdict: Literal["bananas", "rotten", "dismissed"]


@dataclass(frozen=True)
class Stalemate:
    unused: Mapping[str, int]


@dataclass(frozen=True)
class Recount:
    bunch: int | None = None
    hands: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class WriteOff:
    """Accepts that the set lacks this many tiles, or has too many if negative, in later rounds too."""

    tiles: int


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class Join:
    player: str


@dataclass(frozen=True)
class Rename:
    player: str
    name: str


@dataclass(frozen=True)
class SetHandicap:
    player: str
    handicap: Handicap


@dataclass(frozen=True)
class Seat:
    """Who sits where in a camera's picture, clockwise from its bottom middle."""

    players: tuple[str, ...]


@dataclass(frozen=True)
class KeepGrids:
    grids: Mapping[str, KeptGrid]


@dataclass(frozen=True)
class DecideWord:
    word: str  # as the tiles spell it
    decision: Literal["allow", "ban", "forget"]


@dataclass(frozen=True)
class Configure:
    """None leaves a choice as it is."""

    dictionary: str | None = None
    second_opinions: tuple[str, ...] | None = None
    drop_slurs: bool | None = None
    reader: str | None = None
    family: bool | None = None
    added_lists: tuple[str, ...] | None = None
    hints: bool | None = None
    min_length: int | None = None


@dataclass(frozen=True)
class Undo:
    """Needs the history, so it is `machine.take_back` that makes it."""

    of: str | None = None  # the id of the one call that it may take back


Move = (
    Split | Peel | Dump | Bananas | Decide | Stalemate | Recount | WriteOff | Pause | Resume
    | Leave | Join | Rename | SetHandicap | Seat | KeepGrids | DecideWord | Configure
)  # fmt: skip
Call = Move | Undo
