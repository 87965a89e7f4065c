"""Shares face-up tiles among the seats around a table. Points are on the table, in tiles."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Indices

MOST_SEATS = 8

# A seat's loose tiles lie between its grid and its player, so a gap that way parts less than one sideways.
_OUTWARD_SHARE = 0.5
_CENTRES_SHARE = 0.25  # of the distance between two clusters' centres, which keeps a seat compact
_BELOW_SHARE = 0.35  # the same, where a grid shows which way that is
_CLEARLY_NEARER = 0.85
_BETWEEN_SEATS = 1.5  # a tile's gap to another seat over that to its own, where it could be either's
_GRID_TILES = 6  # a seat seldom has two grids this large
_TWO_GRIDS, _FACING_APART = 1.5, 2.5  # how much more it costs to join two such, and two that face apart
_SAME_WAY = np.cos(np.radians(35))
_LONE_SEAT_GAP = 7  # stands in for the gap to the next seat, where there is only one
_FEWEST_AT_A_SEAT = 4
_UNEVENNESS_POWER = 1.5  # seats hold about equally many tiles
_LEAST_MERIT = 0.4  # with less, a number of seats that is asked for is not there
_FULL_PARTING = 1.7  # more says no more: two rows of seats are far better parted than the seats in a row
_MORE_SEATS_POWER = 0.35  # so that a row is taken for its seats
_ODD_SHARE = 0.5
_BEHIND = np.cos(np.radians(18))  # two seats in nearly one direction from the table's middle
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
    if seats is not None and seats in levels and levels[seats].is_possible:
        is_rivalled = merits[best] > _PLAIN_LEAD * merits[seats]
        count, plain = seats, levels[seats].parting > _LEAST_PARTING and not is_rivalled
    else:
        leads = all(merit * _PLAIN_LEAD < merits[best] for count, merit in merits.items() if count != best)
        count, plain = best, leads and levels[best].is_possible
    return Sharing(
        _in_line_with_grids(points, pieces, levels[count].seats), count, levels[count].evenness, plain
    )


def _in_line_with_grids(points: Floats, pieces: list[Piece], seats: Indices) -> Indices:
    """A loose tile between two neighbours goes to the grid that it lies below."""
    grids = {int(seats[p.members[0]]): p for p in sorted(pieces, key=lambda p: len(p.members)) if _is_grid(p)}
    costs = np.full((len(points), seats.max() + 1), np.inf)
    for seat, grid in grids.items():
        assert grid.facing is not None
        turned = (points - points[grid.members].mean(axis=0)) @ np.column_stack(
            [grid.facing, grid.facing[::-1] * (1, -1)]
        )
        turned[:, 0] *= _BELOW_SHARE
        between = np.hypot(*(turned[:, None] - turned[grid.members]).T)
        costs[:, seat] = between.min(axis=0) + _CENTRES_SHARE * np.hypot(*turned.T)
    own = costs[np.arange(len(points)), seats]
    is_loose = np.zeros(len(points), bool)
    is_loose[[piece.members[0] for piece in pieces if len(piece.members) == 1]] = True
    moves = is_loose & np.isfinite(own) & (costs.min(axis=1) < _CLEARLY_NEARER * own)
    return np.where(moves, costs.argmin(axis=1), seats)


def evened(points: Floats, pieces: list[Piece], seats: Indices) -> Indices:
    """A seat that is one short of most others gets a loose tile that lies between it and a larger seat."""
    sizes = np.bincount(seats)
    usual = np.bincount(sizes).argmax()
    short = np.flatnonzero(sizes < usual)
    if (sizes == usual).sum() < max(len(sizes) / 2, 2) or sizes[short].tolist() != [usual - 1]:
        return seats
    between = gaps(points, points, (points.min(axis=0) + points.max(axis=0)) / 2)
    np.fill_diagonal(between, np.inf)
    farther = {
        tile: between[tile, seats == short[0]].min() / between[tile, seats == seats[tile]].min()
        for tile in (piece.members[0] for piece in pieces if len(piece.members) == 1)
        if sizes[seats[tile]] > usual
    }
    tile = min(farther, key=farther.__getitem__, default=None)
    if tile is None or farther[tile] > _BETWEEN_SEATS:
        return seats
    return np.where(np.arange(len(seats)) == tile, short[0], seats)


def _is_grid(piece: Piece) -> bool:
    return piece.facing is not None and len(piece.members) >= _GRID_TILES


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
    parting: float  # the cost of the next join, over that of the dearest so far
    is_odd: bool  # some seat has two grids, or lies behind another

    @property
    def evenness(self) -> float:
        sizes = np.bincount(self.seats)
        return float(sizes.min() / sizes.max())

    @property
    def is_possible(self) -> bool:
        return bool(np.bincount(self.seats).min() >= _FEWEST_AT_A_SEAT and self.merit > _LEAST_MERIT)

    @property
    def merit(self) -> float:
        parting = min(self.parting, _FULL_PARTING) * (self.seats.max() + 1) ** _MORE_SEATS_POWER
        return float(parting * self.evenness**_UNEVENNESS_POWER * (_ODD_SHARE if self.is_odd else 1))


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
    levels, dearest, has_two_grids = {}, 1.0, False
    for count in range(len(pieces), 0, -1):
        left = np.flatnonzero(sizes)
        pairs, size = np.ix_(left, left), sizes[left]
        costs = between[pairs] + _CENTRES_SHARE * gaps(centres[left], centres[left], middle)
        costs *= rivalry[pairs] * np.sqrt(size[:, None] * size / (size[:, None] + size))
        np.fill_diagonal(costs, np.inf)
        cost = costs.min() if count > 1 else _LONE_SEAT_GAP * np.sqrt(len(points) / 2)
        if count <= MOST_SEATS:
            is_odd = has_two_grids or _one_is_behind(centres[left] - middle)
            levels[count] = _Level(np.searchsorted(left, labels), float(cost / dearest), is_odd)
        one, other = left[list(divmod(int(costs.argmin()), count))]
        dearest, has_two_grids = max(dearest, cost), has_two_grids or rivalry[one, other] > 1
        labels[labels == other] = one
        centres[one] = np.average(centres[[one, other]], axis=0, weights=sizes[[one, other]])
        sizes[one], sizes[other] = sizes[one] + sizes[other], 0
        between[one] = between[:, one] = np.minimum(between[one], between[other])
        rivalry[one] = rivalry[:, one] = np.maximum(rivalry[one], rivalry[other])
    return levels


def _one_is_behind(offsets: Floats) -> bool:
    ways = offsets / np.maximum(np.hypot(*offsets.T), 1)[:, None]
    return bool((np.triu(ways @ ways.T, 1) > _BEHIND).any())


def _rivalry(pieces: list[Piece]) -> Floats:
    is_grid = np.array([_is_grid(piece) for piece in pieces])
    facings = np.array([np.zeros(2) if piece.facing is None else piece.facing for piece in pieces])
    rivalry = np.where(facings @ facings.T > _SAME_WAY, _TWO_GRIDS, _FACING_APART)
    return np.where(is_grid[:, None] & is_grid, rivalry, 1.0)
