"""Tiles of other makes than Bananagrams' own, on rendered photos."""

from dataclasses import replace

import numpy as np
import pytest

import companion
from tools.samples import STYLE
from vision.training.render import fonts, layouts
from vision.training.render.tiles.styles import style_of

GRID = ".W.... MAZING .X...U .E...O QS...."
ROWS = tuple(GRID.split())
FONT = fonts.HELD_OUT[0]


def made_of(make, seed=0):
    return style_of(np.random.default_rng(seed), make, FONT)


def kinds(things):
    return [thing.kind for thing in things]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("make", ["wood", "plastic", "dark", "coloured", "dice"])
def test_every_make_reads_with_no_doubt(reader, lay, photograph, make, seed):
    style = made_of(make, seed)
    reading = reader.read(photograph(layouts.narrowed(lay(GRID), style.width, in_rows=True), style, tilt=25))
    assert [(grid.rows, grid.doubts) for grid in reading.grids] == [(ROWS, ())]
    assert not reading.loose


def test_white_letters_are_no_glints_and_convict(lay, photograph):
    style = replace(STYLE, body=(35, 35, 40), ink=(255, 255, 255), rim_shade=-0.4)
    photo = photograph(lay("CAT ..Q", 0.2), style, surface="white")
    assert companion.judge_reading(companion.read_photo(photo.small_jpeg())).verdict == "rotten"


@pytest.mark.parametrize("radius", [0.24, 0.35])
def test_the_ring_in_a_hollow_back_is_no_letter(reader, photograph, radius):
    style = replace(STYLE, hollow=radius, hollow_shade=0.45)
    photo = photograph(layouts.jumble(np.random.default_rng(0), 12, 0.2), style)
    reading, count = reader.read(photo), reader.count(photo)
    assert (reading.grids, reading.loose, reading.face_down) == ((), (), 12)
    assert (count.face_down, count.face_up) == (12, 0)


def test_picture_tiles_are_a_kind_of_their_own(reader, lay, photograph):
    style = replace(STYLE, pictograms=fonts.HELD_OUT_PICTOGRAMS)
    [grid] = reader.read(photograph(lay("Z?O?A ?...R R...? E...A"), style)).grids
    assert grid.rows == ("Z?O?A", "?...R", "R...?", "E...A")


def test_small_letters_get_one_doubt_and_one_piece_of_advice(reader, lay, photograph):
    reading = reader.read(photograph(lay(GRID.lower()), replace(STYLE, font=FONT)))
    [grid] = reading.grids
    assert [(doubt.row, doubt.kind) for doubt in grid.doubts] == [(None, "unreadable")]
    assert kinds(reading.advice) == ["unreadable_tiles"]


def test_a_tile_of_two_letters_is_asked_about(reader, lay, photograph):
    tiles = lay("XAIR")
    tiles[0].letter = "CH"
    reading = reader.read(photograph(tiles))
    [grid] = reading.grids
    assert [(doubt.col, doubt.kind) for doubt in grid.doubts] == [(0, "unreadable")]
    assert kinds(reading.advice) == ["unreadable_tiles"]
    assert (2, ("I", "L")) in [(one.col, one.options) for one in grid.reservations]


def test_words_that_are_not_in_line_are_separate_groups(reader, lay, photograph):
    upper = layouts.moved(lay("SPELLING", 0), -0.16, np.array([-2.3, -1.6]))
    reading = reader.read(photograph(upper + lay("PRACTICE", 0)))
    assert sorted(grid.rows for grid in reading.grids) == [("PRACTICE",), ("SPELLING",)]


def test_a_bunch_that_touches_a_word_is_no_part_of_it(reader, lay, photograph):
    [grid] = reader.read(photograph(lay("PEARS .#### .####", 0.2), surface="white")).grids
    assert (grid.rows, grid.doubts) == (("PEARS",), ())


def test_a_blank_within_a_word_is_a_doubt_even_beside_the_bunch(reader, lay, photograph):
    [grid] = reader.read(photograph(lay("PE#RS .#### .####", 0.2))).grids
    assert [(doubt.row, doubt.col, doubt.kind) for doubt in grid.doubts] == [(0, 2, "face_down")]


def test_a_small_l_among_small_letters_that_look_like_capitals_convicts_nobody(lay, photograph):
    photo = photograph(lay("cool o..o w..s s..s", 0.2), replace(STYLE, font=FONT))
    assert companion.judge_reading(companion.read_photo(photo.small_jpeg())).verdict == "check"


def test_the_only_accented_letter_of_a_grid_is_asked_about_before_it_convicts(reader, lay, photograph):
    [grid] = reader.read(photograph(lay("MAÖE"))).grids
    assert (2, ("Ö", "?")) in [(one.col, one.options) for one in grid.reservations]
