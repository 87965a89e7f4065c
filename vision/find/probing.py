"""Where to ask the letter network about a cell in which the finder saw no tile."""

import numpy as np

from vision.arrays import Floats
from vision.find.overhead import Overhead
from vision.find.tiles import Tiles
from vision.geometry.frames import cells_beside, centres, place, reaches, sample_points

PROBE_DEPTH = 30  # how often to go on from the tiles that the last probes found: to the end of any row
UNSEEN_SUPPORT = -2.5  # the log odds of a tile beside a word, where the finder saw none

_TAKEN = 0.65  # in tiles: a cell whose centre is this near a tile's is that tile's
_CELL_POINTS = sample_points(5, 0.15)
_GLIMPSE = 0.08  # the share of a cell in which the finder sees a tile's top, that makes it worth a probe
_WELL_SEEN = 0.7  # the chance of a top that the finder gives in the middle of a tile that it has seen


def cells_to_probe(newest: Tiles, known: Floats, overhead: Overhead) -> Floats:
    """Empty cells beside the newest letters, where a tile may yet lie. `known` has the frames of all."""
    letters = newest.frames[~newest.face_down]
    cells = cells_beside(letters)
    nearest = reaches(cells.reshape(-1, 2, 3), centres(known)).min(axis=1, initial=np.inf)
    taken = nearest.reshape(cells.shape[:2]) < _TAKEN
    opposite_taken = np.roll(taken, 2, axis=1)
    glimpse = overhead.face_chance(place(cells, _CELL_POINTS)).mean(axis=2) > _GLIMPSE
    # The finder can take a dense patch of letters for a keyboard, and miss its neighbours too.
    overlooked = overhead.face_chance(centres(letters)) < _WELL_SEEN
    return np.asarray(cells[~taken & (opposite_taken | glimpse | overlooked[:, None])])
