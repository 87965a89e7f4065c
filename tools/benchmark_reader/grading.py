"""Compares a reading's grids with a label's, cell by cell."""

from collections import Counter
from dataclasses import dataclass

from tools.benchmark_reader.labels import cells_of
from vision.reading import Cell, Grid, Reading


@dataclass(frozen=True)
class Grade:
    faults: frozenset[Cell]  # wrong, missing or made up, in the label's cells
    silent: bool  # some patch of faults holds no doubt
    doubts: int
    grid: Grid | None = None

    @property
    def exact(self) -> bool:
        return not self.faults


def grade(rows: list[str], reading: Reading) -> Grade:
    """Against whichever of the reading's grids is most like the label."""
    wanted = cells_of(rows)
    if not reading.grids:
        return Grade(frozenset(wanted), silent=False, doubts=0)
    return min((_grade(wanted, grid) for grid in reading.grids), key=lambda graded: len(graded.faults))


def _grade(wanted: dict[Cell, str], grid: Grid) -> Grade:
    shifts = Counter(
        (row - tile.row, col - tile.col)
        for tile in grid.tiles
        for (row, col), letter in wanted.items()
        if letter == tile.letter
    )
    down, across = max(shifts, key=lambda shift: shifts[shift], default=(0, 0))
    read = {(tile.row + down, tile.col + across): tile.letter for tile in grid.tiles}
    faults = frozenset(cell for cell in wanted.keys() | read.keys() if wanted.get(cell) != read.get(cell))
    marked = {
        (doubt.row + down, doubt.col + across)
        for doubt in grid.doubts
        if doubt.row is not None and doubt.col is not None
    }
    flagged = faults & marked
    while spread := {cell for cell in faults - flagged if flagged & _around(cell)}:
        flagged |= spread
    wholly_doubted = any(doubt.row is None for doubt in grid.doubts)
    return Grade(faults, flagged != faults and not wholly_doubted, len(grid.doubts), grid)


def _around(cell: Cell) -> set[Cell]:
    row, col = cell
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
