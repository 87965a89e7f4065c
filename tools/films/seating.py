"""Where each player's tiles lie on a filmed table. Lengths are in tiles, and y grows towards the camera."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.geometry.frames import rotations
from vision.reading import Cell
from vision.training.render import layouts
from vision.training.render.stage import Random

# By the number of players: the columns and rows that a grid may take.
_ROOM = {1: (15, 11), 2: (15, 11), 3: (13, 9), 4: (12, 8), 5: (10, 7), 6: (10, 7), 7: (9, 6), 8: (9, 6)}
# Players along the near side, the left end, the far side and the right end.
_SIDES = {
    1: [(1, 0, 0, 0)],
    2: [(1, 0, 1, 0), (0, 1, 0, 1)],
    3: [(1, 1, 0, 1), (1, 0, 2, 0)],
    4: [(1, 1, 1, 1), (2, 0, 2, 0)],
    5: [(2, 1, 1, 1), (3, 0, 2, 0)],
    6: [(2, 1, 2, 1), (3, 0, 3, 0)],
    7: [(3, 1, 2, 1)],
    8: [(3, 1, 3, 1)],
}
BUNCH_REACH = (7.5, 4.2)  # from the table's middle, across and along
LOOSE_DEPTH = 4.5  # of the strip between a grid and its player
_ELBOW_ROOM = 3  # between two players' rooms


@dataclass(frozen=True)
class Place:
    """One player's room. Its own x runs to the player's right, and its y towards the player."""

    centre: Floats  # of the grid's room
    angle: float
    columns: int
    rows: int

    def on_table(self, x: float, y: float) -> Floats:
        return np.asarray(self.centre + rotations(self.angle) @ (x, y))

    def crossword(self, rng: Random, count: int) -> list[Cell]:
        """At most `count` cells within the room, around (0, 0), each touching an earlier one."""
        best: list[Cell] = []
        for _ in range(30):
            grown = [(row, col - 2) for row, col in layouts.crossword_cells(rng, 3 * count)]
            left = [(r, c) for r, c in grown if 2 * abs(r) < self.rows and 2 * abs(c) < self.columns]
            cells = [left.pop(0)]
            while len(cells) < count and (beside := [cell for cell in left if _touches(cell, cells)]):
                cells.append(beside[0])
                left.remove(beside[0])
            best = max(best, cells, key=len)
            if len(best) == count:
                break
        return best


def _touches(cell: Cell, cells: list[Cell]) -> bool:
    return any(abs(cell[0] - row) + abs(cell[1] - col) == 1 for row, col in cells)


def places(rng: Random, players: int) -> list[Place]:
    """Clockwise from the middle of the near side."""
    columns, rows = _ROOM[players]
    sides = _SIDES[players][rng.integers(len(_SIDES[players]))]
    pitch = columns + _ELBOW_ROOM
    along = max(sides[0], sides[2])
    half_depth = BUNCH_REACH[1] + 2.5 + rows / 2
    half_width = max(BUNCH_REACH[0] + 2.5, along * pitch / 2 + 1) + rows / 2
    found = []
    for side, count in enumerate(sides):
        for number in range(count):
            offset = ((count - 1) / 2 - number) * pitch, half_width if side % 2 else half_depth
            centre = rotations(side * np.pi / 2) @ offset + rng.normal(0, 0.3, 2)
            found.append(Place(centre, side * np.pi / 2 + rng.normal(0, 0.07), columns, rows))
    first = sides[0] // 2
    return found[first:] + found[:first]
