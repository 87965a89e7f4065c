"""How much a search may do. It plans by steps and not by the clock, so that a seed gives the same grid."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

# A step is one look at a shelf. A laptop makes about four times as many, and a phone about as many.
_STEPS_A_SECOND = 20_000


class OutOfTime(Exception):
    pass


class _OutOfSteps(Exception):
    pass


class Effort:
    def __init__(self, seconds: float) -> None:
        self.steps = 0
        self._deadline = time.monotonic() + seconds
        self._planned = seconds * _STEPS_A_SECOND
        self._most: float = inf

    @property
    def is_enough(self) -> bool:
        """For bettering a grid that already uses every tile."""
        return self.steps > self._planned

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > self._most:
            raise _OutOfSteps
        if time.monotonic() > self._deadline:
            raise OutOfTime

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        """The block is cut short after so many."""
        outer, self._most = self._most, min(self._most, self.steps + steps)
        try:
            with suppress(_OutOfSteps):
                yield
        finally:
            self._most = outer
        self.spend(0)
