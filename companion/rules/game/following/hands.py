"""Follows every hand, and finds the calls that would bring the books up to it. Times are in seconds."""

from collections.abc import Callable, Sequence

from companion.rules.game.following.first_count import first_count
from companion.rules.game.following.moves import dump_gain
from companion.rules.game.following.seat_count import LONGEST_PAUSE, SeatCount
from companion.rules.game.settings import Settings

_SETTLED = 1  # longer than a player takes between turning up two tiles of one DUMP
_SLOWEST_DRAW = 1.5  # by which one player may draw a PEEL's tile later than another
_QUICKEST_PEELS = 1  # from one PEEL to the next
_FULL_DENIAL = 2  # one seat in plain view, or two that may each hide a tile
_LONGEST_GRIP = 2  # for which a hand hides just the tiles that it has drawn
_PEEL_OUTSTANDING = 4  # for which one seat's gain may be a PEEL that the others have not shown yet
_RETURNED = 2.5  # for which a hand that was short must agree with the books again
_UNEXPLAINED = 6  # in plain view, before a difference is asked about
_LONGEST_LEAN = 15  # the same where several tiles are missed: an arm that lies still can pass for the table

Books = Sequence[int | None]  # each seat's hand; None where the player is out


class HandsFollower:
    def __init__(self, seats: int) -> None:
        self.seats = [SeatCount() for _ in range(seats)]
        self._books: Books = [None] * seats

    def see(self, at: float, shown: Sequence[tuple[str, bool]]) -> None:
        """Each seat's letters, and whether nothing is in the way there."""
        for seat, books, (letters, clear) in zip(self.seats, self._books, shown, strict=True):
            seat.see(at, letters, clear=clear, expected=None if books is None else books + seat.offset)

    def full_count(self, game: Settings, deals: Sequence[int], books: Books) -> list[int] | None:
        """Every hand, once all have shown. `deals` are of the players who are in."""
        playing = [seat for seat, tiles in zip(self.seats, books, strict=True) if tiles is not None]
        hands = first_count(playing, game, deals)
        by_seat = dict(zip(playing, hands, strict=True)) if hands else None
        return [by_seat.get(seat, seat.tiles or 0) for seat in self.seats] if by_seat else None

    def agrees_with(self, books: Books) -> bool:
        """Whether most seats show just what these books say."""
        playing = [
            seat.tiles == tiles for seat, tiles in zip(self.seats, books, strict=True) if tiles is not None
        ]
        return 2 * sum(playing) > len(playing)

    def start(self, books: Books, *, trusted: bool) -> None:
        """Unless these books are trusted, a difference from them is older than the camera, and no call."""
        self._books = books
        for seat, tiles in self._playing():
            seat.offset = 0 if trusted else (seat.tiles or 0) - tiles
            seat.is_disputed = seat.offset > 0
            if not seat.gain(tiles):
                seat.accept_letters()

    def keep_up(self, books: Books) -> None:
        """With books that people may have changed. What they take back is not entered again."""
        for seat, old, new in zip(self.seats, self._books, books, strict=True):
            if old is None or new is None:
                seat.offset = 0
            elif new < old:
                seat.offset = max(0, min(seat.offset + old - new, (seat.tiles or 0) - new))
                seat.is_disputed = seat.offset > 0
            elif new > old and seat.offset > 0:
                seat.offset = max(0, seat.offset - (new - old))
        self._books = books

    def entered(self, books: Books, dumper: int | None) -> None:
        """After one of its own calls."""
        self._books = books
        if dumper is not None:
            self.seats[dumper].accept_letters()
        for seat, tiles in self._playing():
            if seat.offset > 0 and not seat.is_disputed:  # the call may explain what was asked about
                seat.offset = max(0, min(seat.offset, (seat.tiles or 0) - tiles))

    def shows_a_peel(self) -> bool:
        # A gain that was asked about may be a PEEL after all, which the others were slow to draw for.
        gains = {
            seat: seat.gain(tiles) + (0 if seat.is_disputed else max(seat.offset, 0))
            for seat, tiles in self._playing()
        }
        witnesses = [seat for seat, gain in gains.items() if self._has_peeled(seat, gain)]
        if len(gains) == 1 and witnesses and witnesses[0].age < _SETTLED:
            return False  # nobody else can show that this is not the start of a DUMP
        enough = min(len(gains), max(2, (len(gains) + 1) // 2))
        could_be_dumps = len(witnesses) < len(gains) and all(gains[seat] % 2 == 0 for seat in witnesses)
        is_news = any(seat.offset >= 0 and seat.gain(tiles) > 0 for seat, tiles in self._playing())
        unmoved = sum(gain == 0 and seat.is_clear for seat, gain in gains.items())
        return len(witnesses) >= max(enough, unmoved + 1) and is_news and not could_be_dumps

    def plain_dumper(self, game: Settings) -> int | None:
        """A seat that is a whole DUMP ahead of others in plain view, whatever PEELs are outstanding."""
        return self._first_with_a_dump(game, self._is_far_ahead)

    def dumper(self, game: Settings) -> int | None:
        """For when no PEEL shows."""
        return self._first_with_a_dump(game, self._has_dumped)

    def note_differences(self) -> None:
        """Give up waiting for a call to explain them."""
        for seat, tiles in self._playing():
            is_back = seat.offset and seat.tiles == tiles and seat.age > _RETURNED
            patience = _UNEXPLAINED if seat.gain(tiles) >= -1 else _LONGEST_LEAN
            if is_back or (seat.gain(tiles) and seat.differs_for > patience and self._others_show(seat)):
                seat.offset, seat.is_disputed = (seat.tiles or 0) - tiles, False

    def note_returns(self) -> None:
        """Several tiles that were missed and show again were only hidden, and are no call."""
        for seat, tiles in self._playing():
            if seat.offset < -1 and seat.gain(tiles) > 0:
                seat.offset = min((seat.tiles or 0) - tiles, 0)

    def _first_with_a_dump(self, game: Settings, shows: Callable[[SeatCount, Settings], bool]) -> int | None:
        drawn = dump_gain(game)
        for number, (seat, tiles) in enumerate(zip(self.seats, self._books, strict=True)):
            # A hand that was short of the books and is no longer has only drawn for a call that was tapped.
            has_drawn = tiles is not None and seat.gain(tiles) >= drawn > 0 and (seat.tiles or 0) > tiles
            if has_drawn and shows(seat, game):
                return number
        return None

    def _is_far_ahead(self, seat: SeatCount, game: Settings) -> bool:
        gains = {other: other.gain(tiles) for other, tiles in self._playing()}
        gain, lead = gains.pop(seat), dump_gain(game)
        behind = sum(
            0 <= theirs <= gain - lead and other.was_whole_after(seat.since - _QUICKEST_PEELS)
            for other, theirs in gains.items()
        )
        level = sum(theirs >= gain for theirs in gains.values())
        return lead > 1 and behind > level and 2 * behind >= len(gains)  # one tile ahead may be a PEEL

    def _has_peeled(self, seat: SeatCount, gain: int) -> bool:
        return gain > 0 and (
            not seat.lost_a_letter or (gain % 2 == 1 and (gain > 1 or seat.clear_for > LONGEST_PAUSE))
        )

    def _has_dumped(self, seat: SeatCount, game: Settings) -> bool:
        others = [(other, other.gain(tiles)) for other, tiles in self._playing() if other is not seat]
        if game.peel and any(
            self._has_peeled(*other) and other[0].age < _PEEL_OUTSTANDING for other in others
        ):
            return False
        unmoved = [
            other
            for other, gain in others
            if gain == 0 and other.offset >= -1 and other.seen_until >= seat.since
        ]
        if not game.peel or (seat.lost_a_letter and (unmoved or seat.clear_until is not None)):
            return True
        # The letter that went back may have been drawn again, so the others must show that nobody peeled.
        late = seat.since + _SLOWEST_DRAW
        weight = sum(
            _FULL_DENIAL
            if (other.clear_until or 0) > late or other.shown_after(late) > _LONGEST_GRIP
            else other.shown_after(late) > 0
            for other in unmoved
            if not other.lost_a_letter  # or new tiles make up the number for hidden ones
        )
        return weight >= max(_FULL_DENIAL, len(others) / 2)

    def _others_show(self, seat: SeatCount) -> bool:
        """Whether enough of the other seats have been seen since it changed, to have shown a PEEL."""
        others = [
            (other.clear_until or 0) > seat.since
            and (other.tiles or 0) >= tiles - 1
            and not other.lost_a_letter
            for other, tiles in self._playing()
            if other is not seat
        ]
        return 2 * sum(others) >= len(others)

    def _playing(self) -> list[tuple[SeatCount, int]]:
        return [
            (seat, tiles) for seat, tiles in zip(self.seats, self._books, strict=True) if tiles is not None
        ]
