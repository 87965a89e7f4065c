"""Keeps one round's books from the hands that the camera sees."""

from collections.abc import Iterator

from companion.rules.game import calls
from companion.rules.game.following.hands import HandsFollower
from companion.rules.game.following.moves import dump_by, dump_gain, missed_calls
from companion.rules.game.table import Player
from companion.watch.books import Books, OwnBooks
from companion.watch.notes import CallName, Change, Question, about_hands
from vision.overview import Sight

_AS_TWINS = str.maketrans("ZW", "NM")  # a loose tile may lie any way up


class ByHands:
    """With `in_order`, players who have not said where they sit are taken to sit as the table lists them."""

    def __init__(self, books: Books, seats: int, *, in_order: bool) -> None:
        self._books, self._in_order = books, in_order
        self._follower = HandsFollower(seats)
        self._names: list[str] | None = None  # who sat where, once it has started
        self._unclaimed = [0] * seats  # tiles that a seat has dumped for, while it is not known whose it is

    @property
    def started(self) -> bool:
        return self._names is not None

    @property
    def is_seated(self) -> bool:
        table = self._books.table
        return self._in_order or table.solitaire or table.seating is not None

    @property
    def players(self) -> list[Player]:
        """By seat. Those who went out before the camera came have none."""
        table = self._books.table
        everyone = table.seating or table.players
        if len(everyone) > len(self._follower.seats):
            return [player for player in everyone if not player.out]
        return list(everyone)

    @property
    def fits(self) -> bool:
        return len(self.players) == len(self._follower.seats)

    @property
    def agrees(self) -> bool:
        """With the books, for the most part."""
        return self._follower.agrees_with(self._hands())

    @property
    def counts(self) -> list[int]:
        return [seat.tiles or 0 for seat in self._follower.seats]

    @property
    def question(self) -> Question | None:
        counts = {
            player: player.tiles + seat.offset
            for player, seat in zip(self.players, self._follower.seats, strict=True)
            if seat.offset and not player.out
        }
        return about_hands(self._books.table, counts) if counts and self.is_seated else None

    def is_as_before(self, sight: Sight) -> bool:
        return any(
            len(seat.letters) == tiles for seat, tiles in zip(sight.seats, self._hands(), strict=False)
        )

    def is_whole(self, seat: int, at: float) -> bool:
        """Whether all of that seat's tiles showed at that time, and had lain still for a moment."""
        return self._follower.seats[seat].clear_until == at

    def resume(self) -> None:
        """Go on from the books as they stand, which this camera kept until a moment ago."""
        self._follower.start(self._hands(), trusted=True)
        self._names = [player.id for player in self.players]

    def see(self, sight: Sight) -> Iterator[Change]:
        follower = self._follower
        if self.started:
            self._keep_up()
        follower.see(sight.at, [(seat.letters.translate(_AS_TWINS), seat.clear) for seat in sight.seats])
        if not self.started and self._start():
            yield self._change(sight, "split")
        if not self.started or self._books.table.phase != "playing":
            return
        before = [seat.offset for seat in follower.seats]
        follower.note_returns()
        has_returned = before != [seat.offset for seat in follower.seats]
        while change := self._enter_a_call(sight):
            has_returned = False  # that change has the hands as they are now
            yield change
        before = [seat.offset for seat in follower.seats]
        follower.note_differences()
        if (has_returned or before != [seat.offset for seat in follower.seats]) and self.is_seated:
            question = self.question
            yield self._change(sight, "recount", question=question.message if question else None)
            self._see_who_is_out()

    def _start(self) -> bool:
        books, follower, table = self._books, self._follower, self._books.table
        deals = [table.deal_of(player) for player in self.players if not player.out]
        counted = follower.full_count(table.game, deals, self._hands())
        if isinstance(books, OwnBooks):
            if counted is None:
                return False
            hands = {player.name: tiles for player, tiles in zip(self.players, counted, strict=True)}
            left = max(table.settings.tile_set.size - sum(counted), 0) if table.game.has_bunch else None
            books.enter(calls.Recount(left, hands))
        elif counted is None and (table.phase == "ready" or not self.agrees):
            return False
        if table.phase == "ready":
            books.enter(calls.Split())
        if counted and self.is_seated:
            missed = missed_calls(books.table, dict(zip(self.players, counted, strict=True)))
            if missed:
                books.enter(missed)
        follower.start(self._hands(), trusted=self.agrees and (self.is_seated or len(set(deals)) == 1))
        self._names = [player.id for player in self.players]
        return True

    def _keep_up(self) -> None:
        names = [player.id for player in self.players]
        if names != self._names or (self.is_seated and any(self._unclaimed)):
            self._follower.start(self._hands(), trusted=True)
            self._names, self._unclaimed = names, [0] * len(names)
        self._follower.keep_up(self._hands())

    def _enter_a_call(self, sight: Sight) -> Change | None:
        books, follower = self._books, self._follower
        seat = follower.plain_dumper(books.table.game)
        if seat is None and books.table.peels_left and follower.shows_a_peel():
            if not books.enter(calls.Peel()):
                return None
            follower.entered(self._hands(), None)
            return self._change(sight, "peel")
        seat = follower.dumper(books.table.game) if seat is None else seat
        if seat is not None and not self.is_seated:
            self._unclaimed[seat] += dump_gain(books.table.game)
            follower.seats[seat].offset += dump_gain(books.table.game)
            follower.seats[seat].is_disputed = True
            follower.entered(self._hands(), seat)
        elif seat is not None and books.enter(dump_by(books.table, self.players[seat])):
            follower.entered(self._hands(), seat)
            return self._change(sight, "dump", seat)
        return None

    def _see_who_is_out(self) -> None:
        """Nobody tells a watch with its own books of a rotten banana, but the seat is swept bare."""
        for player, seat in zip(self.players, self._follower.seats, strict=True):
            if isinstance(self._books, OwnBooks) and not player.out and player.tiles + seat.offset == 0:
                self._books.enter(calls.Leave(player.name))

    def _hands(self) -> list[int | None]:
        return [None if player.out else player.tiles for player in self.players]

    def _change(
        self, sight: Sight, call: CallName, seat: int | None = None, question: str | None = None
    ) -> Change:
        """The hands are as the camera has them, which is as the books do unless a question is open."""
        table = self._books.table
        offsets = [
            0 if player.out else count.offset
            for player, count in zip(self.players, self._follower.seats, strict=True)
        ]
        hands = tuple(player.tiles + offset for player, offset in zip(self.players, offsets, strict=True))
        bunch = max(table.bunch - sum(offsets), 0) if table.game.has_bunch else 0
        return Change(round(sight.at, 1), call, seat, bunch, hands, question)
