"""Follows the bunch alone, where no hand shows. Times are in seconds."""

from dataclasses import dataclass

from companion.rules.game.following.moves import dump_gain
from companion.rules.game.table import Table

_STEADY = 0.35
_LAST_TO_DRAW = 3  # after this, nobody is still reaching for a PEEL's tile
_UNEXPLAINED = 6


@dataclass(frozen=True)
class Drawn:
    """Calls that would take just the tiles that have left the bunch."""

    peels: int = 0
    dumps: int = 0
    either: bool = False  # a PEEL takes as many as a DUMP, so it could be either


class BunchFollower:
    def __init__(self) -> None:
        self.tiles: int | None = None  # the last steady count
        self.offset = 0  # tiles beyond the books that are asked about, and so are no new call
        self._run: tuple[int | None, float] = (None, 0.0)
        self._at = 0.0
        self._books: int | None = None

    def see(self, at: float, tiles: int | None) -> None:
        """`tiles` is None while they cannot be counted."""
        self._at, self._run = at, self._run if self._run[0] == tiles else (tiles, at)
        if self.steady_for >= _STEADY:
            self.tiles = tiles

    @property
    def steady_for(self) -> float:
        tiles, since = self._run
        return 0 if tiles is None else self._at - since

    def keep_up(self, bunch: int, *, by_people: bool = True) -> None:
        """What people take back is not entered again, and what they enter answers a question."""
        if by_people and self._books is not None and self.tiles is not None and bunch != self._books:
            self.offset = min(0, max(self.offset + self._books - bunch, self.tiles - bunch))
        self._books = bunch

    def drawn(self, table: Table) -> Drawn | None:
        """None while there is nothing to enter or ask. No peel and no dump is a change that none explains."""
        if self.tiles is None or self.steady_for < _STEADY:
            return None
        gone = table.bunch + self.offset - self.tiles
        peel, dump = len(table.active) * table.game.peel, dump_gain(table.game)
        if gone > 0 and peel and gone % peel == 0 and peel != dump and (peel > dump or self._is_over):
            return Drawn(peels=gone // peel)
        if gone > 0 and dump and self._is_over:
            if peel == dump and gone % dump == 0:
                return Drawn(either=True)
            if gone == dump or (peel and gone > dump and (gone - dump) % peel == 0):
                return Drawn(peels=(gone - dump) // max(peel, 1), dumps=1)
        return Drawn() if gone and self.steady_for > _UNEXPLAINED else None

    @property
    def _is_over(self) -> bool:
        return self.steady_for > _LAST_TO_DRAW
