"""The table straightened, as from above, with every tile at the size that the finder reads best."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.engine import imaging
from vision.find.scouting import REAL_HEAT
from vision.geometry.frames import UNIT_CORNERS, centres, project, projected
from vision.geometry.plane import Plane
from vision.networks.finder import BLOCK, STRIDE, USUAL_SIZE, Finder
from vision.photo.pyramid import Pyramid

_WHOLE_TABLE = 1500  # up to this area, in tiles, all that the photo shows is searched
_MARGIN = 7  # otherwise, this many tiles around those known
_CLEARANCE = 3  # tiles between the outermost find and the border, past which no grid goes on unseen
_WIDEST = 70  # tiles from the middle: half of the longest row that a set can make
_FARTHEST = 0.3  # nearness, beyond which tiles are specks
_PHOTO_POINTS = np.mgrid[:25, :25].reshape(2, -1).T / 24  # over the photo, to see what of the table it shows
_RIM = 0.3  # tiles beyond the photo's edge, so that a tile on the edge is seen against something
_MOST_MISFIT_IF_HOT, _MOST_MISFIT = 0.8, 0.45  # a strong find may be badly framed, and still be a tile
_CLEAR_FACE = 0.5  # the chance at which a point likely shows a tile's top
_TILE_REACH = 1.15  # a tile accounts for a little more than its frame, since the map of tops is blurred


@dataclass(frozen=True)
class Overhead:
    frames: Floats  # in the photo
    scores: Floats
    faces: Floats  # the finder's map of tile tops
    to_faces: Floats  # the homography from the photo to that map
    plane: Plane
    box: Floats  # the searched part of the table: low and high corner
    table: Floats  # the same for all that the photo shows

    def face_chance(self, points: Floats) -> Floats:
        """The chance that a tile's top shows at each point of the photo."""
        if not points.size:
            return np.zeros(points.shape[:-1])
        x, y = np.moveaxis(np.round(project(self.to_faces, points) - 0.5).astype(int), -1, 0)
        rows, columns = self.faces.shape
        inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        return np.asarray(self.faces[np.clip(y, 0, rows - 1), np.clip(x, 0, columns - 1)] * inside)

    def falls_short(self, frames: Floats) -> bool:
        """Whether these tiles come so near the searched part's border that more may lie beyond it."""
        points = project(self.plane.to_table, centres(frames))
        low, high = (
            np.maximum(points.min(axis=0) - _CLEARANCE, self.table[0]),
            np.minimum(points.max(axis=0) + _CLEARANCE, self.table[1]),
        )
        return bool((low < self.box[0]).any() or (high > self.box[1]).any())

    def unexplained_area(self, frames: Floats) -> float:
        """The largest patch of tile top that none of the frames accounts for, in tiles."""
        reach = _TILE_REACH * UNIT_CORNERS @ frames[:, :, :2].swapaxes(1, 2)
        outlines = project(self.to_faces, frames[:, None, :, 2] + reach) - 0.5
        return imaging().largest_patch(self.faces > _CLEAR_FACE, outlines) * (STRIDE / USUAL_SIZE) ** 2


def look_around(finder: Finder, pyramid: Pyramid, plane: Plane, known: Floats) -> Overhead:
    """Search the table around these tiles, or all of it if that costs little more."""
    table = box = table_shown(pyramid, plane, known)
    if np.prod(table[1] - table[0]) > _WHOLE_TABLE:
        points = project(plane.to_table, centres(known))
        box = np.clip([points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN], table[0], table[1])
    return look_within(finder, pyramid, plane, box, table)


def look_everywhere(finder: Finder, pyramid: Pyramid, plane: Plane, known: Floats) -> Overhead:
    """Search all of the table that the photo shows, for tiles may have come since these were seen."""
    table = table_shown(pyramid, plane, known)
    return look_within(finder, pyramid, plane, table, table)


def table_shown(pyramid: Pyramid, plane: Plane, known: Floats) -> Floats:
    """The low and the high corner of all the table that the photo shows."""
    points = _PHOTO_POINTS * pyramid.size
    shown = project(plane.to_table, np.vstack([points[plane.nearness(points) > _FARTHEST], centres(known)]))
    return np.asarray(np.clip([shown.min(axis=0) - _RIM, shown.max(axis=0) + _RIM], -_WIDEST, _WIDEST))


def look_within(finder: Finder, pyramid: Pyramid, plane: Plane, box: Floats, table: Floats) -> Overhead:
    width, height = np.maximum(np.ceil((box[1] - box[0]) * USUAL_SIZE), BLOCK).astype(int)
    to_photo = plane.to_photo @ np.array(
        [[1 / USUAL_SIZE, 0, box[0, 0]], [0, 1 / USUAL_SIZE, box[0, 1]], [0, 0, 1]]
    )
    found = finder.find(pyramid.view(to_photo, (width, height)))
    frames = projected(to_photo, found.frames)
    most_misfit = np.where(found.scores > REAL_HEAT, _MOST_MISFIT_IF_HOT, _MOST_MISFIT)
    real = pyramid.contains(centres(frames)) & (plane.misfit(frames) < most_misfit)
    to_faces = np.diag([1 / STRIDE, 1 / STRIDE, 1]) @ np.linalg.inv(to_photo)
    return Overhead(frames[real], found.scores[real], found.faces, to_faces, plane, box, table)
