"""Keeps what the letter network said of each place, for as long as that place looks the same."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Indices
from vision.find.examiner import TileExaminer
from vision.find.tiles import Tiles
from vision.geometry.frames import centres, project
from vision.geometry.plane import Plane
from vision.networks.letters import LetterNetwork
from vision.photo.pyramid import Pyramid
from vision.survey.laid import distances

OfPlaces = Callable[[Floats], Indices]  # says yes or no of each place on the table

_SAME_PLACE = 0.2  # tiles
_SETTLED = 0.9  # the chance of a face-up tile, or of none, from which an opinion is sure
_SURE_SECONDS, _UNSURE_SECONDS = (4, 12), (0.3, 1)  # ranges, so that they do not all lapse in one frame


class RememberingExaminer(TileExaminer):
    def __init__(self, network: LetterNetwork, pyramid: Pyramid, plane: Plane) -> None:
        super().__init__(network, pyramid)
        self._plane, self._now = plane, 0.0
        self._is_hidden: OfPlaces = lambda places: np.zeros(len(places), bool)
        self._known = self.glance(np.zeros((0, 2, 3)), np.zeros(0))
        self._places, self._lapse_at = np.zeros((0, 2)), np.zeros(0)

    def turn_to(self, pyramid: Pyramid, at: float, has_changed: OfPlaces, is_hidden: OfPlaces) -> None:
        """A new frame."""
        self._pyramid, self._now, self._is_hidden = pyramid, at, is_hidden
        kept = ~has_changed(self._places) & ((self._lapse_at > at) | is_hidden(self._places))
        self._known, self._places, self._lapse_at = (
            self._known[kept],
            self._places[kept],
            self._lapse_at[kept],
        )

    def study(self, frames: Floats, support: Floats) -> Tiles:
        """Frames that an arm hides are left out."""
        places = project(self._plane.to_table, centres(frames))
        hidden = self._is_hidden(places)
        new = ~hidden & (distances(places, self._places).min(axis=1, initial=np.inf) > _SAME_PLACE)
        if new.any():
            tiles = super().study(frames[new], support[new])
            self._known += tiles
            self._places = np.concatenate([self._places, places[new]])
            self._lapse_at = np.append(self._lapse_at, self._now + _lasting(tiles, places[new]))
        if hidden.all():
            return self._known[np.zeros(0, int)]
        known = self._known[distances(places[~hidden], self._places).argmin(axis=1)]
        return replace(known, support=support[~hidden])


def _lasting(tiles: Tiles, places: Floats) -> Floats:
    face_up = tiles.presence * (1 - tiles.blank)
    scatter = places.sum(axis=1) % 1
    sure, unsure = (np.interp(scatter, (0, 1), seconds) for seconds in (_SURE_SECONDS, _UNSURE_SECONDS))
    return np.asarray(np.where(np.maximum(face_up, 1 - face_up) > _SETTLED, sure, unsure))
