"""The table's plane, worked out from how its tiles are sized and squashed."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.geometry.frames import centres, extents, projected, sizes, split_axes

_FLATNESS = 0.25  # the pull towards no perspective, which decides only when tiles are few
_TOLERANCE = 0.12  # a tile that fits worse than this counts for less
_OUTLIER_POWER = 0.75  # how fast it then loses its say
_USUAL_SIZE_RANGE = 0.4  # as a log: tiles this near the median size give the first guess
_REACH = 20  # tiles to a unit of the fit, which makes its five numbers about equally large
_MOST_STEPS = 6  # of Gauss-Newton, which bounds the time on tiles that fit no plane
_NUDGE = 1e-4  # by which each number is moved to find its slope
_DAMPING = 0.01  # keeps the equations solvable with a single tile
_NUDGES = np.vstack([np.zeros(5), _NUDGE * np.eye(5)])
_PULLS = np.vstack([_FLATNESS * np.eye(5)[3:], _DAMPING * np.eye(5)])
_LONGEST_STEP, _SETTLED_STEP = 0.3, 0.01  # a longer step overshoots, and a shorter one changes nothing
_LEAST_DEPTH = 0.1  # keeps a wild guess from putting a tile behind the camera
_HORIZON = 0.05  # the nearness below which nothing can lie on the table
_IMPOSSIBLE = 9  # the misfit of what lies there: past every limit


@dataclass(frozen=True)
class Plane:
    to_table: Floats  # the homography from photo pixels to tile widths

    @property
    def to_photo(self) -> Floats:
        return np.linalg.inv(self.to_table)

    def nearness(self, points: Floats) -> Floats:
        """About 1 among the tiles, less further away, and 0 on the horizon."""
        return np.asarray(points @ self.to_table[2, :2] + self.to_table[2, 2])

    def misfit(self, frames: Floats) -> Floats:
        """How far each frame is from a tile lying there, as the log of its worse stretch."""
        stretch = np.abs(np.log(extents(projected(self.to_table, frames)))).max(axis=1)
        return np.where(self.nearness(centres(frames)) > _HORIZON, stretch, _IMPOSSIBLE)


def fit_plane(frames: Floats, weights: Floats) -> Plane:
    """The plane in which the frames are most nearly unit squares."""
    widths = sizes(frames)
    size = _weighted_median(widths, weights)
    usual = np.abs(np.log(widths / size)) < _USUAL_SIZE_RANGE
    middle = np.average(centres(frames)[usual], axis=0, weights=weights[usual])
    reach = _REACH * size
    points, axes = (centres(frames) - middle) / reach, frames[:, :, :2] / size
    start = np.linalg.inv(np.median(split_axes(frames[usual])[0], axis=0) / size)
    # Three numbers for the squash, and two for how the table leans away.
    guess = np.array([start[0, 0], start[0, 1], start[1, 1], 0, 0])
    for _ in range(_MOST_STEPS):
        errors = _errors(guess + _NUDGES, points, axes)
        badness = np.linalg.norm(errors[0], axis=1) / _TOLERANCE / 2
        trust = np.sqrt(weights) / (1 + badness**2) ** _OUTLIER_POWER
        errors = (errors * trust[:, None]).reshape(len(errors), -1)
        slopes = np.concatenate([(errors[1:] - errors[0]).T / _NUDGE, _PULLS])
        wanted = np.concatenate([errors[0], _FLATNESS * guess[3:], np.zeros(5)])
        step = np.linalg.solve(slopes.T @ slopes, slopes.T @ wanted)
        guess -= np.clip(step, -_LONGEST_STEP, _LONGEST_STEP)
        if np.abs(step).max() < _SETTLED_STEP:
            break
    across, shear, down = _REACH * guess[:3]
    straighten = np.array([[across, shear, 0], [shear, down, 0], [*guess[3:], 1]])
    return Plane(straighten @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, reach]]) / reach)


def _errors(guesses: Floats, points: Floats, axes: Floats) -> Floats:
    """For each guess and tile, three numbers that are 0 where it makes the tile a unit square."""
    across, shear, down, lean_x, lean_y = guesses.T[..., None]
    x, y = points.T
    depth = np.maximum(1 + lean_x * x + lean_y * y, _LEAST_DEPTH)
    # Written out, because NumPy is slow on many small matrices. The first axis is that of a tile's two sides.
    sides_x, sides_y = axes.transpose(1, 2, 0)[:, :, None]
    receding = (lean_x * sides_x + lean_y * sides_y) / depth
    sides_x, sides_y = (sides_x - x * receding) / depth, (sides_y - y * receding) / depth
    flat_x, flat_y = across * sides_x + shear * sides_y, shear * sides_x + down * sides_y
    wide, tall, skew = (
        (one * other).sum(axis=0) for one, other in ((flat_x, flat_x), (flat_y, flat_y), (flat_x, flat_y))
    )
    return np.stack([np.log(wide) / 2, np.log(tall) / 2, skew / np.sqrt(wide * tall)], -1)


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    return float(values[order[np.searchsorted(np.cumsum(weights[order]), weights.sum() / 2)]])
