"""Finds every tile in a photo: scout, straighten the table, look at each find, probe the empty cells."""

from dataclasses import dataclass

import numpy as np

from vision.agreement import Agreement
from vision.arrays import Floats, Indices
from vision.errors import VisionError
from vision.finder import Finder, distinct
from vision.frames import centres, make_frames, offsets, place
from vision.looks import Looker
from vision.overhead import Overhead, look_from_above
from vision.plane import fit_plane
from vision.pyramid import Pyramid
from vision.scouting import finder_support, scout
from vision.tiles import Tiles

MAX_TILES = 600
STEPS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])  # each a quarter turn on from the last

_POSSIBLE = 0.03  # less likely tiles are forgotten
_PROBE_SUPPORT = -2.5  # the finder saw nothing there
_CELL_POINTS = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.15


@dataclass(frozen=True)
class Search:
    tiles: Tiles  # possible ones too: see `presence`
    overhead: Overhead


def search(finder: Finder, looker: Looker, pyramid: Pyramid) -> Search | None:
    scouted = scout(finder, looker, pyramid)
    if scouted is None:
        return None
    plane, known = scouted
    for _ in range(4):
        pyramid.sharpen_for(known)
        overhead = look_from_above(finder, pyramid, plane, known)
        known = overhead.frames[overhead.scores > 0.6]
        if not len(known) or not (
            overhead.falls_short(known) or np.quantile(plane.misfit(known), 0.85) > 0.3
        ):
            break
        plane = fit_plane(known, np.ones(len(known)))
    if (overhead.scores > 0.6).sum() > MAX_TILES:
        raise VisionError("too_many_tiles", f"The photo shows more than the limit of {MAX_TILES} tiles.")
    strongest = slice(2 * MAX_TILES)
    tiles = looker.study(overhead.frames[strongest], finder_support(overhead.scores[strongest]))
    sure = tiles.presence > 0.99
    if sure.any():
        plane = fit_plane(tiles.frames[sure], tiles.presence[sure])
    agreement = Agreement(tiles[sure], plane, pyramid)
    tiles = _sifted(agreement.weigh(tiles))
    probed_from = tiles[tiles.presence > 0.5]
    for _ in range(4):
        cells = _cells_to_probe(probed_from, tiles, overhead, pyramid)
        new = agreement.weigh(looker.study(cells, np.full(len(cells), _PROBE_SUPPORT)))
        tiles, probed_from = _sifted(tiles + new), new[new.presence > 0.5]
        if not len(probed_from):
            break
    return Search(tiles, overhead)


def _sifted(tiles: Tiles) -> Tiles:
    tiles = tiles[tiles.presence > _POSSIBLE]
    tiles = tiles[np.argsort(-tiles.presence, kind="stable")]
    return tiles[distinct(tiles.frames)]


def cells_beside(frames: Floats) -> Floats:
    """The frames of the four cells around each tile: n×4×2×3."""
    return make_frames(np.repeat(frames[:, None, :, :2], len(STEPS), axis=1), place(frames, STEPS))


def _cells_to_probe(beside: Tiles, tiles: Tiles, overhead: Overhead, pyramid: Pyramid) -> Floats:
    """Empty cells next to letters that end a word, or in which some tile top shows."""
    cells = cells_beside(beside.frames[~beside.face_down])
    taken = _taken(cells.reshape(-1, 2, 3), tiles.frames[tiles.presence > 0.5]).reshape(-1, len(STEPS))
    word_end = np.roll(taken, 2, axis=1)
    glimpse = overhead.face_chance(place(cells, _CELL_POINTS)).mean(axis=2) > 0.08
    cells = cells[~taken & (word_end | glimpse) & pyramid.contains(centres(cells))]
    return np.asarray(cells[distinct(cells)])


def _taken(cells: Floats, frames: Floats) -> Indices:
    return np.asarray((np.abs(offsets(cells, centres(frames))).max(axis=2, initial=0) < 0.65).any(axis=1))
