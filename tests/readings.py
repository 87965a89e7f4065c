"""Readings built from rows, for tests of what comes after the reader."""

from vision.reading import Doubt, Grid, GridTile, LooseTile, Reading

TILE = 100


def square(row, col):
    """A cell's corners, with a margin of two tiles from the photo's edge."""
    x, y = (col + 2) * TILE, (row + 2) * TILE
    return (x, y), (x + TILE, y), (x + TILE, y + TILE), (x, y + TILE)


def grid(*rows, doubts=(), cut_off=False, out_of_frame=()):
    """`doubts` are cells, or None for the whole grid."""
    tiles = tuple(
        GridTile(row, col, letter, 0.99, square(row, col))
        for row, line in enumerate(rows)
        for col, letter in enumerate(line)
        if letter != "."
    )
    doubted = tuple(Doubt(*(cell or (None, None)), "letter", "O or Q", ("O", "Q")) for cell in doubts)
    return Grid(rows, cut_off or bool(out_of_frame), tiles, doubted, tuple(out_of_frame))


def reading(*grids, loose=""):
    tiles = tuple(LooseTile(letter, 0.99, square(4, col)) for col, letter in enumerate(loose))
    return Reading("table.jpg", 8 * TILE, 8 * TILE, 1, grids, tiles, 0)
