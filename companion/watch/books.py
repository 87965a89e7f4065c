"""The books that a watch keeps: a stored table's, or its own."""

from typing import Protocol

from companion.rules.game import calls, machine
from companion.rules.game.refusal import Refusal
from companion.rules.game.settings import Settings
from companion.rules.game.table import Judging, Table


class Books(Protocol):
    @property
    def table(self) -> Table: ...

    def enter(self, call: calls.Move) -> bool:
        """False if it was refused, or someone had entered it."""


class OwnBooks:
    """For a game that nobody else keeps. Its players are the seats."""

    def __init__(self, seats: int, settings: Settings) -> None:
        names = [f"seat {number}" for number in range(seats)]
        self.table = self._dealt = machine.apply(
            machine.new_table(names, settings, Judging()), calls.Seat(tuple(names)), now=0, number=0
        )

    def enter(self, call: calls.Move) -> bool:
        try:
            self.table = machine.apply(self.table, call, now=0, number=0)
        except Refusal:
            return False
        return True

    def deal_again(self) -> None:
        self.table = self._dealt
