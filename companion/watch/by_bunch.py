"""Keeps one round's books from the bunch alone."""

from collections.abc import Iterator

from companion.rules.game import calls
from companion.rules.game.following.bunch import BunchFollower
from companion.rules.game.following.moves import dump_gain
from companion.watch.books import Books, OwnBooks
from companion.watch.notes import CallName, Change, Question, about_bunch
from vision.overview import Sight

_MID_GAME_SECONDS = 1.5  # for which a first count must hold, unless it is what the books say


class ByBunch:
    def __init__(self, books: Books) -> None:
        self._books, self._follower = books, BunchFollower()
        self.started = False
        self._hands_are_known = True

    @property
    def question(self) -> Question | None:
        table, offset = self._books.table, self._follower.offset
        return about_bunch(table, table.bunch + offset) if offset else None

    def see(self, sight: Sight) -> Iterator[Change]:
        books, follower = self._books, self._follower
        follower.keep_up(books.table.bunch)
        follower.see(sight.at, sight.face_down)
        if not self.started and self._start():
            yield self._change(sight, "split")
            self._settle_own_books()
        drawn = follower.drawn(books.table) if self.started and books.table.phase == "playing" else None
        if drawn is None or follower.tiles is None:
            return
        for _ in range(drawn.peels):
            if books.enter(calls.Peel()):
                follower.keep_up(books.table.bunch, by_people=False)
                yield self._change(sight, "peel")
        if drawn.peels and not drawn.dumps:
            return
        follower.offset = follower.tiles - books.table.bunch
        self._hands_are_known = False
        if drawn.dumps:
            gone = dump_gain(books.table.game)
            yield self._change(sight, "dump", f"{gone} tiles left the bunch. Whose DUMP was that?")
        else:
            question = self.question
            yield self._change(sight, "recount", question.message if question else None)
        self._settle_own_books()

    def _settle_own_books(self) -> None:
        """Nobody can answer a question there, so they go on from the count."""
        if isinstance(self._books, OwnBooks) and self._books.enter(calls.Recount(self._follower.tiles)):
            self._follower.offset = 0
            self._follower.keep_up(self._books.table.bunch, by_people=False)

    def _start(self) -> bool:
        """Not while the hands are still face down beside it, which makes too many."""
        books, follower, table = self._books, self._follower, self._books.table
        if (
            follower.tiles is None
            or table.phase == "over"
            or (table.phase == "ready" and follower.tiles > table.bunch)
        ):
            return False
        if follower.tiles != table.bunch and follower.steady_for < _MID_GAME_SECONDS:
            return False
        if table.phase == "ready" and not (isinstance(books, OwnBooks) and books.enter(calls.Split())):
            return False  # the bunch does not show when the hands are turned up
        follower.offset = follower.tiles - table.bunch
        self.started, self._hands_are_known = True, not follower.offset
        return True

    def _change(self, sight: Sight, call: CallName, question: str | None = None) -> Change:
        table = self._books.table
        hands = tuple(player.tiles for player in table.seating or table.players)
        bunch = table.bunch + self._follower.offset
        return Change(
            round(sight.at, 1), call, None, bunch, hands if self._hands_are_known else None, question
        )
