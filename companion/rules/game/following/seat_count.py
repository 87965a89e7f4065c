"""What is known of one seat's hand. Times are in seconds.

Hands and arms can only hide tiles. So a count is never too high once it holds for a moment, and it is the
whole hand if nothing was in the way.
"""

from collections import Counter, deque

_STEADY = 0.35  # a tile in passing, or a misreading, does not last this long
_LONGEST_DUMP = 2.5  # for which a DUMP pauses in plain view
_AGREEING_VIEWS = 3  # a letter that all of these had is surely in the hand


class SeatCount:
    def __init__(self) -> None:
        self.tiles: int | None = None  # the last clear count, or any higher one since
        self.since = 0.0  # when it was first seen
        self.clear_until: float | None = None  # when it was last seen with nothing in the way
        self.clear_for = 0.0  # for how long in all
        self.offset = 0  # tiles beyond the books that are asked about, and so are no new call
        self._letters: Counter[str] = Counter()  # any that were seen with this count
        self._agreed: deque[Counter[str]] = deque(maxlen=_AGREEING_VIEWS)
        self._run = (-1, 0.0)  # the latest frames' count, and since when
        self._clear_at: float | None = None

    def see(self, at: float, letters: str, *, clear: bool, expected: int | None) -> None:
        count, run_since = self._run = self._run if self._run[0] == len(letters) else (len(letters), at)
        was_clear_at, self._clear_at = self._clear_at, at if clear else None
        is_whole = clear and was_clear_at is not None
        if at - run_since < _STEADY or (count < (self.tiles or 0) and not is_whole):
            return
        if count != self.tiles:
            self.tiles, self.since, self.clear_until, self.clear_for = count, run_since, None, 0
            self._letters = Counter()
        self._letters |= Counter(letters)
        if is_whole and was_clear_at is not None:
            self.clear_until, self.clear_for = at, self.clear_for + at - was_clear_at
        # Half way through a DUMP the count agrees too, but a letter has gone.
        if count == expected and (not self.lost_a_letter or self.clear_for > _LONGEST_DUMP):
            self._agreed.append(Counter(letters))

    def gain(self, books: int) -> int:
        return 0 if self.tiles is None else self.tiles - books - self.offset

    @property
    def lost_a_letter(self) -> bool:
        """Since it last agreed with the books: as after a DUMP, and never after a PEEL."""
        held = self._agreed[0] if self._agreed else Counter()
        for view in self._agreed:
            held = held & view
        return bool(held - self._letters)

    def accept_letters(self) -> None:
        self._agreed.clear()
        self._agreed.append(self._letters.copy())
