"""Shares face-up tiles among the seats around a table. Points are on the table, in tiles."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Indices

MOST_SEATS = 8

# A seat's loose tiles lie between its grid and its player, so a gap that way parts less than one sideways.
_OUTWARD_SHARE = 0.5
_CENTRES_SHARE = 0.25  # of the distance between two clusters' centres, which keeps a seat compact
_GRID_TILES = 6  # a seat seldom has two grids this large
_TWO_GRIDS, _FACING_APART = 1.5, 2.5  # how much more it costs to join two such, and two that face apart
_SAME_WAY = np.cos(np.radians(35))
_LONE_SEAT_GAP = 7  # stands in for the gap to the next seat, where there is only one
_FEWEST_AT_A_SEAT = 4
_UNEVENNESS_POWER = 1.5  # seats hold about equally many tiles
_LEAST_MERIT = 0.4  # with less, a number of seats that is asked for is not there
_PLAIN_LEAD = 1.15  # of the best sharing's merit over that of any other number of seats
_LEAST_PARTING = 1.1  # the cost of joining two seats, over the dearest join within one
_JUST_BEFORE = 0.4  # a seat this near the bottom middle, as a share of the next one's angle, is the first


@dataclass(frozen=True)
class Piece:
    """Tiles that are laid edge to edge, or one loose tile."""

    members: list[int]
    facing: Floats | None  # the way down its letters, if it is a grid


@dataclass(frozen=True)
class Sharing:
    seats: Indices  # for each tile, from 0 and in no order
    count: int
    evenness: float  # the smallest seat over the largest
    plain: bool


def gaps(points: Floats, others: Floats, middle: Floats) -> Floats:
    """From each point to each of the others, counting less along the line from the table's middle."""
    across, down = (points[:, None, axis] - others[:, axis] for axis in (0, 1))
    x, y = ((points[:, None, axis] + others[:, axis]) / 2 - middle[axis] for axis in (0, 1))
    outward = (across * x + down * y) ** 2 / (x**2 + y**2 + 1)
    return np.asarray(np.sqrt(across**2 + down**2 - (1 - _OUTWARD_SHARE**2) * outward))


def share_out(points: Floats, pieces: list[Piece], seats: int | None = None) -> Sharing:
    """Among so many seats, unless the tiles plainly lie at another number of them."""
    levels = _join_until_one(points, pieces)
    merits = {count: level.merit for count, level in levels.items()}
    best = max(merits, key=merits.__getitem__)
    if seats in levels and levels[seats].is_possible:
        level = levels[seats]
        return Sharing(level.seats, seats or best, level.evenness, level.parting > _LEAST_PARTING)
    plain = all(merit * _PLAIN_LEAD < merits[best] for count, merit in merits.items() if count != best)
    return Sharing(levels[best].seats, best, levels[best].evenness, plain and levels[best].is_possible)


def clockwise(centres: Floats, size: Floats) -> Indices:
    """The order of these points of a picture, from its bottom middle."""
    x, y = (centres - size / 2).T
    angles = np.arctan2(-x, y) % (2 * np.pi)
    order = np.argsort(angles)
    before = 2 * np.pi - angles[order[-1]]
    return np.roll(order, int(before < min(_JUST_BEFORE * angles[order[0]], np.pi / 4)))


def clusters(points: Floats, reach: float) -> Indices:
    """For each point, the lowest number of any that it joins by steps no longer than `reach`."""
    near = np.hypot(*(points[:, None] - points).T) < reach
    labels = np.arange(len(points))
    while ((lower := np.where(near, labels, len(points)).min(axis=1, initial=len(points))) < labels).any():
        labels = lower[lower]
    return labels


@dataclass(frozen=True)
class _Level:
    """The clusters that are left after some joins."""

    seats: Indices
    parting: float

    @property
    def evenness(self) -> float:
        sizes = np.bincount(self.seats)
        return float(sizes.min() / sizes.max())

    @property
    def is_possible(self) -> bool:
        return bool(np.bincount(self.seats).min() >= _FEWEST_AT_A_SEAT and self.merit > _LEAST_MERIT)

    @property
    def merit(self) -> float:
        return float(self.parting * self.evenness**_UNEVENNESS_POWER)


def _join_until_one(points: Floats, pieces: list[Piece]) -> dict[int, _Level]:
    """Join the cheapest two clusters again and again. Gives the last few levels, by their number of seats."""
    labels = np.zeros(len(points), int)
    for number, piece in enumerate(pieces):
        labels[piece.members] = number
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    between = gaps(points, points, middle)
    between = np.array([between[piece.members].min(axis=0) for piece in pieces])
    between = np.array([between[:, piece.members].min(axis=1) for piece in pieces])
    sizes = np.array([len(piece.members) for piece in pieces], float)
    centres = np.array([points[piece.members].mean(axis=0) for piece in pieces])
    rivalry = _rivalry(pieces)
    levels, dearest = {}, 1.0
    for count in range(len(pieces), 0, -1):
        left = np.flatnonzero(sizes)
        pairs, size = np.ix_(left, left), sizes[left]
        costs = between[pairs] + _CENTRES_SHARE * gaps(centres[left], centres[left], middle)
        costs *= rivalry[pairs] * np.sqrt(size[:, None] * size / (size[:, None] + size))
        np.fill_diagonal(costs, np.inf)
        cost = costs.min() if count > 1 else _LONE_SEAT_GAP * np.sqrt(len(points) / 2)
        if count <= MOST_SEATS:
            levels[count] = _Level(np.searchsorted(left, labels), float(cost / dearest))
        one, other = left[list(divmod(int(costs.argmin()), count))]
        dearest = max(dearest, cost)
        labels[labels == other] = one
        centres[one] = np.average(centres[[one, other]], axis=0, weights=sizes[[one, other]])
        sizes[one], sizes[other] = sizes[one] + sizes[other], 0
        between[one] = between[:, one] = np.minimum(between[one], between[other])
        rivalry[one] = rivalry[:, one] = np.maximum(rivalry[one], rivalry[other])
    return levels


def _rivalry(pieces: list[Piece]) -> Floats:
    is_grid = np.array([piece.facing is not None and len(piece.members) >= _GRID_TILES for piece in pieces])
    facings = np.array([np.zeros(2) if piece.facing is None else piece.facing for piece in pieces])
    rivalry = np.where(facings @ facings.T > _SAME_WAY, _TWO_GRIDS, _FACING_APART)
    return np.where(is_grid[:, None] & is_grid, rivalry, 1.0)
