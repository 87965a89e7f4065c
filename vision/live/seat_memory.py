"""Remembers whose tiles lie where, under arms too, so that a tile that moves stays with its seat."""

import numpy as np

from vision.arrays import Floats, Indices
from vision.live.alignment import Letters
from vision.survey.cover import Cover
from vision.survey.laid import Laid, distances
from vision.survey.seats import gaps

NOBODY = -1

# Lengths are in tiles, and times in seconds.
_SAME_PLACE = 0.5
_LINGERING = 3  # for which a place that a tile has left still speaks for its seat
_ANCHOR_SHARE = 0.5  # of the gap to a seat's middle, which keeps a seat from creeping into the next
_ANCHOR_SECONDS = 20  # over which that middle follows the tiles
_OUT_OF_REACH = 8
_ARM_REACH = 1.5  # an arm this near a tile may hide its neighbour


class SeatMemory:
    def __init__(self, laid: Laid, owners: Indices, at: float) -> None:
        self.count = int(owners.max()) + 1
        self.anchors = np.array([laid.points[owners == seat].mean(axis=0) for seat in range(self.count)])
        self.known = Letters(laid.points, laid.letters)
        self._owners, self._seen_at, self._at = owners, np.full(len(owners), at), at

    def carry_over(self, affine: Floats) -> None:
        """To a new plane."""
        self.anchors = self.anchors @ affine[:2] + affine[2]
        self.known = Letters(self.known.points @ affine[:2] + affine[2], self.known.letters)

    def owners_of(self, points: Floats) -> Indices:
        """The seat of a tile at each point."""
        owners, between = self._nearest_seats(points), distances(points, self.known.points)
        stayed = between.min(axis=1, initial=np.inf) < _SAME_PLACE
        if stayed.any():
            owners[stayed] = self._owners[between[stayed].argmin(axis=1)]
        return owners

    def update(self, laid: Laid, cover: Cover, at: float) -> Indices:
        """Gives the seat of each face-up tile."""
        points, owners = self.known.points, self.owners_of(laid.points)
        between = distances(laid.points, points)
        self._seen_at[cover.hides(points)] = at
        kept = (between.min(axis=0, initial=np.inf) > _SAME_PLACE) & (at - self._seen_at < _LINGERING)
        owned = owners != NOBODY
        self.known = Letters(
            np.concatenate([laid.points[owned], points[kept]]),
            np.append(laid.letters[owned], self.known.letters[kept]),
        )
        self._owners = np.append(owners[owned], self._owners[kept])
        self._seen_at = np.append(np.full(owned.sum(), at), self._seen_at[kept])
        self._move_anchors(at)
        return owners

    def is_hidden(self, seat: int, cover: Cover) -> bool:
        points = self.known.points[self._owners == seat]
        return cover.is_near(points if len(points) else self.anchors[[seat]], _ARM_REACH)

    def _nearest_seats(self, points: Floats) -> Indices:
        middle = self.anchors.mean(axis=0)
        to_tiles, to_anchors = gaps(points, self.known.points, middle), gaps(points, self.anchors, middle)
        nearest = np.column_stack(
            [to_tiles[:, self._owners == seat].min(axis=1, initial=np.inf) for seat in range(self.count)]
        )
        nearest = np.minimum(nearest, to_anchors)
        seats = (nearest + _ANCHOR_SHARE * to_anchors).argmin(axis=1)
        return np.where(nearest.min(axis=1) < _OUT_OF_REACH, seats, NOBODY)

    def _move_anchors(self, at: float) -> None:
        share, self._at = min((at - self._at) / _ANCHOR_SECONDS, 1), at
        for seat in set(self._owners.tolist()):
            self.anchors[seat] += share * (
                self.known.points[self._owners == seat].mean(axis=0) - self.anchors[seat]
            )
