"""Lifts none of the player's tiles, then each one, then each two and so on, until the grid can be done."""

from collections.abc import Iterator
from itertools import combinations

from companion.solver.board import AROUND, Board, Spot
from companion.solver.completion import completed
from companion.solver.effort import Effort
from companion.solver.vocabulary import Vocabulary

_STEPS_FOR_A_CHOICE = 3000  # with many tiles in the rack, trying every way would never end
_TILES_A_STEP = 5  # going over so many takes about as long as a look at a shelf


class FewestMoves:
    def __init__(self, given: Board, words: Vocabulary, tier: int, effort: Effort, least: int = 0) -> None:
        """It starts by lifting `least` tiles."""
        self._given, self._words, self._tier, self._effort = given, words, tier, effort
        self.lifting = least
        self.ruled_out = least  # no grid moves fewer tiles than this
        self._trials = self._each_choice()

    def go_on(self, steps: int, most_lifted: int) -> Board | None:
        until = self._effort.steps + steps
        while self._effort.steps < until and self.lifting <= min(most_lifted, len(self._given.letters) - 1):
            if found := next(self._trials):
                return found
        return None

    def _each_choice(self) -> Iterator[Board | None]:
        letters = self._given.letters
        # The ends of words come away most easily.
        spots = sorted(letters, key=lambda spot: sum(spot + way in letters for way in AROUND))
        while True:
            is_thorough = self.ruled_out == self.lifting
            for choice in combinations(spots, self.lifting):
                found, has_ended = self._finished_without(choice)
                is_thorough &= has_ended
                yield found
            self.lifting += 1
            self.ruled_out = self.lifting if is_thorough else self.ruled_out
            yield None

    def _finished_without(self, choice: tuple[Spot, ...]) -> tuple[Board | None, bool]:
        board = self._given.copy()
        board.lift(choice)
        lifted = {spot: self._given.letters[spot] for spot in choice}
        self._effort.spend(1 + len(board.letters) // _TILES_A_STEP)
        with self._effort.at_most(_STEPS_FOR_A_CHOICE):
            return completed(board, self._words, self._tier, self._effort, lifted=lifted), True
        return None, False
