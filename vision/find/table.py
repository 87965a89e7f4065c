"""How the table lies in a photo: found from its tiles, or known from an earlier photo."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.errors import VisionError
from vision.find.examiner import TileExaminer
from vision.find.overhead import Overhead, look_around, look_everywhere
from vision.find.scouting import REAL_HEAT, scout
from vision.geometry.plane import Plane, fit_plane
from vision.networks.finder import Finder
from vision.photo.pyramid import Pyramid

_MOST_LOOKS = 4  # each reaches a margin further, so these cover a full set's grid from one corner
_FITTING_SHARE, _GOOD_FIT = 0.85, 0.3  # the plane is right once this share of the tiles has no more misfit


@dataclass(frozen=True)
class KnownPlane:
    """The table's plane in one camera's photos. It holds for as long as the camera stays where it is."""

    plane: Plane
    landmarks: Floats  # frames of the tiles that showed it, which tell how finely to decode
    photo_size: tuple[int, int]


@dataclass(frozen=True)
class TableView:
    known: KnownPlane
    overhead: Overhead


def find_table(
    finder: Finder, examiner: TileExaminer, pyramid: Pyramid, from_above: Finder | None = None
) -> TableView | None:
    """Scout, then look from above and fit the plane again until it suits every tile. None if none shows."""
    scouted = scout(finder, examiner, pyramid)
    if scouted is None:
        return None
    plane, landmarks = scouted
    for _ in range(_MOST_LOOKS):
        pyramid.sharpen_for(landmarks)
        overhead = look_around(from_above or finder, pyramid, plane, landmarks)
        strong = overhead.frames[overhead.scores > REAL_HEAT]
        if not len(strong):
            break
        landmarks = strong
        if _fits(plane, landmarks) and not overhead.falls_short(landmarks):
            break
        plane = fit_plane(landmarks, np.ones(len(landmarks)))
    return TableView(KnownPlane(plane, landmarks, _size(pyramid)), overhead)


def view_known_table(finder: Finder, pyramid: Pyramid, known: KnownPlane) -> TableView:
    """One look from above, with no scouting."""
    if _size(pyramid) != known.photo_size:
        raise VisionError("other_camera", "This photo's size is not that of the one that showed the table.")
    pyramid.sharpen_for(known.landmarks)
    return TableView(known, look_everywhere(finder, pyramid, known.plane, known.landmarks))


def _fits(plane: Plane, frames: Floats) -> bool:
    return not np.quantile(plane.misfit(frames), _FITTING_SHARE) > _GOOD_FIT


def _size(pyramid: Pyramid) -> tuple[int, int]:
    width, height = pyramid.size.tolist()
    return width, height
