"""Searches take turns, since each is given a time and two at once would get half of it each."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from companion.app.limits import MAX_SOLVES_AT_ONCE
from companion.errors import CompanionError


class Turns:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MAX_SOLVES_AT_ONCE)
        self._turn = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise CompanionError("busy", "The solver is busy with other hands; try again in a moment.")
        try:
            with self._turn:
                yield
        finally:
            self._places.release()
