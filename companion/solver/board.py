"""Tiles on the table and in the rack, in the form that a search changes many times a millisecond."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

from companion.rules.grid.layout import MAX_GRID_SIDE, Cell
from companion.rules.tile import WILD

Spot = int  # a cell as one number, so that a step is an addition
ACROSS, DOWN = 1, 8 * MAX_GRID_SIDE
CROSSWISE = {ACROSS: DOWN, DOWN: ACROSS}
AROUND = (-DOWN, -ACROSS, ACROSS, DOWN)


def spot_of(cell: Cell) -> Spot:
    return cell[0] * DOWN + cell[1]


def cell_of(spot: Spot) -> Cell:
    row, col = divmod(spot + DOWN // 2, DOWN)
    return row, col - DOWN // 2


class Board:
    def __init__(self, laid: Mapping[Spot, str], rack: Iterable[str]) -> None:
        self.letters = dict(laid)  # a wild has the letter that it stands for, once it has one
        self.wilds = {spot for spot, letter in laid.items() if letter == WILD}
        self.rack = dict(Counter(rack))  # no count is 0
        self.unused = sum(self.rack.values())

    def copy(self) -> Self:
        copy = type(self)({}, ())
        copy.letters, copy.wilds = dict(self.letters), set(self.wilds)
        copy.rack, copy.unused = dict(self.rack), self.unused
        return copy

    def tile_at(self, spot: Spot) -> str | None:
        return WILD if spot in self.wilds else self.letters.get(spot)

    def lay(self, start: Spot, step: int, word: str, wild_letters: Collection[str]) -> list[Spot] | None:
        """Gives the spots that got a tile, or None if the rack lacks one. A wild is the last resort."""
        laid: list[Spot] = []
        for place, letter in enumerate(word):
            if (spot := start + place * step) in self.letters:
                continue
            tile = letter if letter in self.rack else WILD
            if tile not in self.rack or (tile == WILD and letter not in wild_letters):
                self.lift(laid)
                return None
            self.put(spot, tile, letter)
            laid.append(spot)
        return laid

    def put(self, spot: Spot, tile: str, letter: str) -> None:
        self.rack[tile] -= 1
        if not self.rack[tile]:
            del self.rack[tile]
        self.unused -= 1
        self.letters[spot] = letter
        if tile == WILD:
            self.wilds.add(spot)

    def lift(self, spots: Iterable[Spot]) -> None:
        for spot in spots:
            tile = self.letters.pop(spot)
            if spot in self.wilds:
                self.wilds.remove(spot)
                tile = WILD
            self.hold(tile)

    def hold(self, tile: str) -> None:
        self.rack[tile] = self.rack.get(tile, 0) + 1
        self.unused += 1

    def beside(self, spot: Spot, step: int) -> tuple[str, str]:
        """The letters that run up to a spot, and those that run on from it."""
        letters, before, after = self.letters, "", ""
        at = spot - step
        while at in letters:
            before, at = letters[at] + before, at - step
        at = spot + step
        while at in letters:
            after, at = after + letters[at], at + step
        return before, after

    def run_through(self, spot: Spot, step: int) -> str:
        before, after = self.beside(spot, step)
        return before + self.letters[spot] + after

    def runs(self) -> Iterator[range]:
        letters = self.letters
        for step in CROSSWISE:
            for start in letters:
                if start - step not in letters and start + step in letters:
                    end = start + 2 * step
                    while end in letters:
                        end += step
                    yield range(start, end, step)

    def word_on(self, spots: Sequence[Spot]) -> str:
        return "".join(map(self.letters.__getitem__, spots))

    def groups(self) -> list[list[Spot]]:
        """The largest first."""
        left, groups = dict.fromkeys(self.letters, True), []
        while left:
            group = [left.popitem()[0]]
            for spot in group:
                group += [spot + step for step in AROUND if left.pop(spot + step, False)]
            groups.append(group)
        return sorted(groups, key=len, reverse=True)
