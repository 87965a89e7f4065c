"""Readings built from rows, for tests of what comes after the reader."""

from dataclasses import replace

from vision.reading import Advice, Doubt, Grid, GridTile, LooseTile, Reading

TILE = 100


def square(row, col, turns=0):
    """A cell's corners, with a margin of two tiles from the photo's edge."""
    x, y = (col + 2) * TILE, (row + 2) * TILE
    corners = (x, y), (x + TILE, y), (x + TILE, y + TILE), (x, y + TILE)
    return corners[turns:] + corners[:turns]


def grid(*rows, doubts=(), reservations=(), cut_off=False, out_of_frame=(), at=(0, 0)):
    """`doubts` are cells, or None for the whole grid. `reservations` are (row, col, kind)."""
    tiles = tuple(
        GridTile(row, col, letter, 0.99, square(at[0] + row, at[1] + col))
        for row, line in enumerate(rows)
        for col, letter in enumerate(line)
        if letter != "."
    )
    doubted = tuple(Doubt(*(cell or (None, None)), "letter", "O or Q", ("O", "Q")) for cell in doubts)
    reserved = tuple(Doubt(*each, "Something here", (".",)) for each in reservations)
    return Grid(rows, cut_off or bool(out_of_frame), tiles, doubted, tuple(out_of_frame), reserved)


def reading(*grids, loose="", side=8):
    """`loose` is letters, or a dictionary from their places to them."""
    places = loose if isinstance(loose, dict) else {(4, col): letter for col, letter in enumerate(loose)}
    tiles = tuple(LooseTile(letter, 0.99, square(*place)) for place, letter in places.items())
    return Reading("table.jpg", side * TILE, side * TILE, 1, grids, tiles, 0)


def unreadable(*rows, cell=(None, None)):
    """A reading in which that cell's tile, or else the whole grid, is no more than a guess."""
    doubt = Doubt(*cell, "unreadable", "This tile is not a single capital letter")
    advice = Advice("unreadable_tiles", "Only single capital letters can be read.")
    return replace(reading(replace(grid(*rows), doubts=(doubt,))), advice=(advice,))
