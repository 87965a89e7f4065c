"""A set's capitals are all of one height. Print that is taller may be a small L, or a picture."""

import numpy as np

from vision.arrays import Floats, Indices
from vision.photo.pyramid import Pyramid

_PIXELS, _SPAN = 28, 0.86  # a crop of the face, clear of its bevel
_MIDDLE = slice(6, 21)  # its columns that a score in the corner does not reach
_INKED = 0.5  # of the strongest ink's contrast with the rest of its row
_USUAL = 0.3  # the quantile of the heights that stands for the set's, though many letters may be tall
_TALLER = 1.22  # round letters and blur add up to a tenth; a small L is a third taller than a small O
_FEWEST = 3  # letters, to show what is usual


def taller_than_usual(upright: Floats, pyramid: Pyramid) -> Indices:
    """For the frames of one grid's letters."""
    if len(upright) < _FEWEST:
        return np.zeros(len(upright), bool)
    greys = pyramid.crops(upright, _PIXELS, _SPAN) @ np.ones(3, np.float32)
    # A row's ends are bare face in the same light, so a shadow across the tile is no ink.
    bare = (greys[:, :, 1:2] + greys[:, :, -2:-1]) / 2
    ink = np.abs(greys[:, :, _MIDDLE] - bare).max(axis=2)
    heights = (ink > _INKED * ink.max(axis=1, keepdims=True)).sum(axis=1)
    return np.asarray(heights > _TALLER * np.sort(heights)[int(_USUAL * len(heights))])
