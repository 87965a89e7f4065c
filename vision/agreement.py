"""The tiles of one photo agree with each other. What does not agree is less likely to be a tile."""

import numpy as np

from vision.alphabet import Kind
from vision.arrays import Floats
from vision.frames import centres
from vision.plane import Plane
from vision.pyramid import Pyramid
from vision.tiles import Tiles

_NEIGHBOURS = 6


class Agreement:
    """Learns from the photo's surest tiles what one of its tiles is like."""

    def __init__(self, sure: Tiles, plane: Plane, pyramid: Pyramid) -> None:
        self._plane, self._pyramid = plane, pyramid
        self._places, self._colours = centres(sure.frames), self._face_colours(sure.frames)

    def weigh(self, tiles: Tiles) -> Tiles:
        """Marks down the wrong size or squash for the place, the wrong colour, and ink that is no letter."""
        misshapen = np.minimum(40 * np.maximum(self._plane.misfit(tiles.frames) - 0.2, 0), 20)
        illegible = 8 * np.maximum(0.6 - tiles.clarity, 0) * tiles.chance_of(Kind.LETTER)
        return tiles.supported(-misshapen - illegible - self._discoloured(tiles))

    def _discoloured(self, tiles: Tiles) -> Floats:
        if len(self._places) < 3 or not len(tiles):
            return np.zeros(len(tiles))
        distances = np.linalg.norm(centres(tiles.frames)[:, None] - self._places, axis=2)
        distances[distances == 0] = np.inf  # a tile does not vouch for itself
        nearest = np.argsort(distances, axis=1)[:, : min(_NEIGHBOURS, len(self._places) - 1)]
        differences = self._face_colours(tiles.frames)[:, None] - self._colours[nearest]
        brightness = differences.mean(axis=2)
        hue = np.abs(differences - brightness[..., None]).max(axis=2)
        unlike = np.hypot(hue / 0.03, brightness / 0.2).min(axis=1)
        # Capped, so that a clear letter in a sharp shadow survives it. A finger has a colour of its own.
        return np.asarray(np.clip(2 * (unlike - 1), 0, 5) * (1 - tiles.chance_of(Kind.COVERED)))

    def _face_colours(self, frames: Floats) -> Floats:
        """The log of each face's colour, from its brighter half so as to leave the ink out."""
        samples = self._pyramid.crops(frames, 10, 0.8).reshape(len(frames), 100, 3)
        brighter = np.argsort(samples.sum(axis=2), axis=1)[:, 50:90, None]
        return np.asarray(np.log(np.take_along_axis(samples, brighter, axis=1).mean(axis=1) + 10))
