"""Who keeps the books for `bananas watch`."""

from collections.abc import Callable
from typing import Protocol

from companion.cli.watch.telling import Teller
from companion.rules.game.settings import Settings
from companion.watch.books import OwnBooks
from companion.watch.watch import Watch
from vision.overview import Sight
from vision.reading import Reading

SeatReader = Callable[[int], Reading]  # reads one seat in the frame of the last sight


class Keeper(Protocol):
    seats: int  # how many the tracker should look for

    def see(self, sight: Sight, read_seat: SeatReader) -> None: ...

    def finish(self) -> None:
        """Every sight so far is in the books after this, or it raises an error."""

    def close(self) -> None: ...


class OwnKeeper:
    def __init__(self, seats: int, game: Settings, teller: Teller) -> None:
        self.seats, self._teller = seats, teller
        self._watch = Watch(OwnBooks(seats, game))

    def see(self, sight: Sight, read_seat: SeatReader) -> None:
        for change in self._watch.see(sight):
            self._teller.tell(change)
        self._teller.note(sight.at, *self._watch.status)

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass
