"""The stages that need no network, on tiles whose frames and letters are given."""

import numpy as np
import pytest

from vision.find.tiles import Tiles
from vision.geometry.frames import (
    centres,
    corners,
    decode_shapes,
    encode_shapes,
    make_frames,
    near_pairs,
    reaches,
    rotations,
    turned,
)
from vision.geometry.plane import fit_plane
from vision.grid.doubts import find_doubts
from vision.grid.lattice import find_links, form_groups
from vision.grid.obstructions.finding import Obstructions
from vision.grid.obstructions.surroundings import surroundings_of
from vision.grid.orientation import set_upright
from vision.grid.rare_faces import weigh_rare_faces
from vision.grid.subject import Subject
from vision.networks.alphabet import LETTERS, TURNS, Kind
from vision.training.render import layouts
from vision.training.render.stage import Tile, look_at


def frames_of(tiles, tilt=50, roll=0):
    camera = look_at(np.zeros(2), tilt=np.radians(tilt), seat=0.4, roll=roll, distance=45)
    return camera.reframed(30, np.full(2, 1000), 2000, 2000).frames(tiles, 0.3)


def seen(tiles, seed=0):
    """As the networks would report them, each frame a random number of quarter turns off."""
    rng = np.random.default_rng(seed)
    turns = rng.integers(TURNS, size=len(tiles))
    letters = np.zeros((len(tiles), len(LETTERS), TURNS))
    letters[np.arange(len(tiles)), [LETTERS.index(tile.letter or "A") for tile in tiles], turns] = 1
    kinds = np.eye(len(Kind))[[Kind.LETTER] * len(tiles)]
    return Tiles(
        turned(frames_of(tiles, roll=rng.uniform(0, 7)), -turns), kinds, letters, *np.zeros((2, len(tiles)))
    )


def doubts_of(tiles):
    links = find_links(tiles.frames)
    group = max(form_groups(tiles, links), key=lambda group: len(group.cells))
    upright = set_upright(group, tiles)
    return find_doubts(Subject(tiles, group, upright, Obstructions(surroundings_of(tiles, group))), links)


def test_a_shape_survives_encoding_up_to_a_quarter_turn():
    frames = frames_of(layouts.jumble(np.random.default_rng(0), 30, 0.5))
    decoded = make_frames(decode_shapes(encode_shapes(frames, 20), 20), frames[:, :, 2])
    errors = [
        np.abs(corners(turned(decoded, turn)) - corners(frames)).max(axis=(1, 2)) for turn in range(TURNS)
    ]
    assert np.min(errors, axis=0).max() < 1e-6


@pytest.mark.parametrize("tilt", [0, 35, 62])
def test_the_plane_is_found_despite_a_few_false_tiles(tilt):
    frames = frames_of(layouts.jumble(np.random.default_rng(0), 60, 1.5), tilt)
    frames[:6, :, :2] *= 2.5
    misfit = fit_plane(frames, np.ones(60)).misfit(frames)
    assert misfit[6:].max() < 0.06
    assert misfit[:6].min() > 0.7


@pytest.mark.parametrize("seed", range(12))
def test_a_full_set_in_wavy_rows_lands_in_its_cells(seed):
    rng = np.random.default_rng(seed)
    cells = layouts.crossword_cells(rng, 144)
    tiles = seen(layouts.lay_cells(rng, cells, 1), seed)
    [group] = form_groups(tiles, find_links(tiles.frames))
    set_upright(group, tiles)
    group.shift(*np.subtract(cells[0], group.cells[0]))
    assert [group.cells[tile] for tile in range(144)] == cells


@pytest.mark.parametrize("seed", range(12))
def test_in_a_jumble_every_tile_has_one_group_and_a_cell_of_its_own(seed):
    tiles = seen(layouts.jumble(np.random.default_rng(seed), 60, 0.01), seed)
    groups = form_groups(tiles, find_links(tiles.frames))
    assert sorted(tile for group in groups for tile in group.cells) == list(range(60))
    assert all(len(set(group.cells.values())) == len(group.cells) for group in groups)


def test_evenly_spaced_tiles_join_without_a_doubt():
    tiles = seen([Tile(1.38 * col, 0, 0) for col in range(6)])
    assert len(form_groups(tiles, find_links(tiles.frames))) == 1
    assert not doubts_of(tiles)


@pytest.mark.parametrize("gap", [0, 0.25])
def test_two_grids_that_touch_but_face_apart_stay_apart_with_a_doubt(gap):
    tiles = seen([Tile(col, 0, 0) for col in range(6)] + [Tile(6 + gap + col, 0, np.pi) for col in range(5)])
    assert sorted(len(group.cells) for group in form_groups(tiles, find_links(tiles.frames))) == [5, 6]
    assert [doubt.kind for doubt in doubts_of(tiles)] == ["touching"]


def test_a_neat_arm_that_lies_sideways_joins_with_a_doubt_about_the_whole():
    tiles = seen([Tile(col, 0, np.pi / 2 * (col > 5)) for col in range(11)])
    assert [(doubt.row, doubt.kind) for doubt in doubts_of(tiles)] == [(None, "orientation")]


def test_a_crooked_tile_at_the_end_of_a_word_is_asked_about():
    [doubt] = doubts_of(seen([*(Tile(col, 0, 0) for col in range(4)), Tile(4.25, 0, 0.75, "S")]))
    assert (doubt.kind, doubt.options) == ("touching", (".", "S"))


@pytest.mark.parametrize("gap", np.arange(0.4, 1.3, 0.1).round(1))
def test_no_gap_in_a_word_cuts_it_short_without_a_doubt(gap):
    assert doubts_of(seen([Tile(col + gap * (col > 4), 0, 0) for col in range(7)]))


def test_the_only_sideways_tile_is_in_doubt_if_it_could_be_another_letter_upright():
    tiles = [Tile(col, 0, np.pi / 2 * (letter == "Z"), letter) for col, letter in enumerate("PLAZA")]
    assert [doubt.options for doubt in doubts_of(seen(tiles))] == [("Z", "N")]


def test_a_lone_unsure_accent_falls_back_to_its_own_letter():
    tiles = seen([Tile(0, 0, 0, "Ö"), Tile(1, 0, 0, "Ä"), Tile(2, 0, 0, "Ä")])
    tiles.letters[0] *= 0.8
    tiles.letters[0, LETTERS.index("Q")] = tiles.letters[0, LETTERS.index("Ö")] / 8
    tiles.letters[0, LETTERS.index("O")] = tiles.letters[0, LETTERS.index("Ö")] / 8
    alone, in_company = (weigh_rare_faces(some).letters[0].sum(axis=1) for some in (tiles[[0]], tiles))
    assert (LETTERS[alone.argmax()], LETTERS[in_company.argmax()]) == ("O", "Ö")


def test_an_unsure_letter_offers_the_likeliest_first():
    tiles = seen([Tile(col, 0, 0, letter) for col, letter in enumerate("COT")])
    tiles.letters[1, LETTERS.index("Q")] = tiles.letters[1, LETTERS.index("O")] * 0.25
    [doubt] = doubts_of(tiles)
    assert (doubt.kind, doubt.reason, doubt.options) == ("letter", "O or Q", ("O", "Q"))


@pytest.mark.parametrize("count", [0, 1, 200])
def test_near_pairs_are_those_that_comparing_all_would_give(count):
    rng = np.random.default_rng(count)
    shapes = 20 * rotations(rng.uniform(0, 7, count)) * rng.uniform(0.5, 1.5, (count, 1, 2))
    frames = make_frames(shapes, rng.uniform(0, 200, (count, 2)))
    reach = reaches(frames, centres(frames))
    expected = np.argwhere(np.triu(np.minimum(reach, reach.T) < 0.55, 1))
    assert near_pairs(frames, 0.55).tolist() == expected.tolist()
    assert len(expected) > count / 2 or count < 2
