"""Follows a whole table through the frames of a camera that stands still."""

from collections import Counter
from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Indices
from vision.find.examiner import TileExaminer
from vision.find.overhead import look_everywhere
from vision.find.table import find_table
from vision.geometry.frames import centres, corners, project
from vision.live.alignment import Letters, alignment, lie_as_before
from vision.live.backs import BackCounter
from vision.live.rereading import Look, Rereader
from vision.live.seat_memory import SeatMemory
from vision.overview import Hindrance, SeatView, Sight
from vision.photo.opening import Photo
from vision.photo.pyramid import Pyramid
from vision.reader import Reader
from vision.reading import Corners, Reading
from vision.survey.laid import distances
from vision.survey.seats import clockwise, share_out

# Lengths are in tiles, and times in seconds.
_SEARCH_EVERY = 1  # for the table's plane, which costs as much as several frames
_CHECK_PLANE_EVERY = 4  # until the seats are found, for few tiles show it badly
_CHECK_SEATS_EVERY, _DISAGREEMENTS = 1.5, 3  # so many checks in a row must find other seats
_SEATS_APART = 7
_LOST_AFTER = 2.5
_FEW_LETTERS = 5  # so many may be misread backs, or lie at the frame's edge
_EVEN_ENOUGH = 0.45  # the smallest seat over the largest, with arms about
_NUDGE = 0.35  # of the way between two seats: moved no further, a seat is known by its place in the picture
_EDGE_ROOM, _FRAME_BORDER = 1, 6  # as `_inside` takes them: a tile that is at the edge, and one near it


class Tracker:
    """Give it the frames in order. It keeps none of them."""

    def __init__(self, reader: Reader, seats: int) -> None:
        self._reader, self._networks, self._count = reader, reader.networks(), seats
        self._rereader: Rereader | None = None
        self._seats: SeatMemory | None = None
        self._backs = BackCounter(self._networks)
        self._seating = 0
        self._disagreements = 0
        self._searched_at = self._followed_at = self._checked_at = -np.inf
        self._frames, self._owners = np.zeros((0, 2, 3)), np.zeros(0, int)
        self.has_seen_tiles = False

    def expect(self, seats: int) -> None:
        """From now on. If that is another number, the seats are found afresh."""
        if seats != self._count:
            self._count, self._seats, self._seating = seats, None, self._seating + 1

    def look(self, photo: Photo, at: float) -> Sight:
        pyramid, rereader = Pyramid(photo), self._rereader
        fits = rereader is not None and rereader.known.photo_size == (photo.width, photo.height)
        look = rereader.look(pyramid, at) if rereader and fits else None
        if look and self._seats and lie_as_before(self._seats.known, _letters(look)):
            self._check_the_seats(look, pyramid, at)
            return self._sight_of_seats(look, self._seats, pyramid, at)
        trusted = look is not None and not self._seats and look.laid.found.sure.sum() > _FEW_LETTERS
        if at - self._searched_at >= (_CHECK_PLANE_EVERY if trusted else _SEARCH_EVERY):
            self._searched_at = at
            if sight := self._search(pyramid, at):
                return sight
        elif look and not self._seats:
            return self._before_seats(look, pyramid, at)
        return self._without_the_table(at)

    def read_seat(self, photo: Photo, seat: int, reader: Reader) -> Reading:
        """The last frame, read whole and afresh, with the tiles of that seat alone."""
        assert self._rereader is not None
        reading = reader.read(photo, self._rereader.known)

        def is_its(outline: Corners) -> bool:
            nearest = distances(np.mean(outline, axis=0)[None], centres(self._frames)).argmin()
            return bool(self._owners[nearest] == seat)

        grids = tuple(grid for grid in reading.grids if is_its(grid.tiles[0].corners))
        loose = tuple(tile for tile in reading.loose if is_its(tile.corners))
        return replace(reading, grids=grids, loose=loose, advice=(), id="")

    def _search(self, pyramid: Pyramid, at: float) -> Sight | None:
        """Find the plane afresh, and the seats on it."""
        networks = self._networks
        table = find_table(networks.finder, TileExaminer(networks.letters, pyramid), pyramid, look_everywhere)
        if table is None:
            return None
        rereader = Rereader(networks, table.known, pyramid)
        look = rereader.look(pyramid, at)
        self.has_seen_tiles |= bool(look.laid.found.sure.sum() > _FEW_LETTERS)
        if self._seats is None:
            self._rereader = rereader
            return self._before_seats(look, pyramid, at)
        affine = alignment(self._seats.known, _letters(look))
        if affine is not None:
            self._seats.carry_over(affine)
        elif not self._seat_again(look, pyramid, at):
            return None
        self._rereader = rereader
        return self._sight_of_seats(look, self._seats, pyramid, at)

    def _before_seats(self, look: Look, pyramid: Pyramid, at: float) -> Sight:
        owners = self._shared_out(look, pyramid)
        if owners is not None:
            self._seats = SeatMemory(look.laid, owners, at)
            return self._sight_of_seats(look, self._seats, pyramid, at)
        if _inside(look.laid.tiles.frames, pyramid, _FRAME_BORDER).sum() > _FEW_LETTERS:
            return Sight(at, "looking", seating=self._seating)
        return replace(self._backs.sight(look, pyramid, at), seating=self._seating)

    def _shared_out(self, look: Look, pyramid: Pyramid) -> Indices | None:
        """Each face-up tile's seat, if there plainly are as many seats as there should be."""
        laid = look.laid
        if len(laid.points) <= _FEW_LETTERS * self._count:
            return None
        sharing = share_out(laid.points, laid.pieces(), self._count)
        if sharing.count != self._count or not sharing.plain or sharing.evenness < _EVEN_ENOUGH:
            return None
        places = np.array([laid.points[sharing.seats == n].mean(axis=0) for n in range(self._count)])
        if (distances(places, places) < _SEATS_APART).sum() > self._count:
            return None  # one player's tiles in two piles, while another's are still face down
        middles = np.array(
            [centres(laid.tiles.frames[sharing.seats == n]).mean(axis=0) for n in range(self._count)]
        )
        return np.asarray(np.argsort(clockwise(middles, pyramid.size))[sharing.seats])

    def _check_the_seats(self, look: Look, pyramid: Pyramid, at: float) -> None:
        """Now and then. They may have been found too early, or a player may have moved round the table."""
        if self._seats is None or at - self._checked_at < _CHECK_SEATS_EVERY:
            return
        self._checked_at = at
        owners = self._shared_out(look, pyramid)
        if owners is None:
            return
        before = self._seats.owners_of(look.laid.points)
        mostly = {
            Counter(before[owners == seat].tolist()).most_common(1)[0][0] for seat in range(self._count)
        }
        self._disagreements = 0 if mostly == set(range(self._count)) else self._disagreements + 1
        if self._disagreements >= _DISAGREEMENTS:
            self._seats, self._disagreements = SeatMemory(look.laid, owners, at), 0
            self._seating += 1

    def _seat_again(self, look: Look, pyramid: Pyramid, at: float) -> bool:
        """With no tile recognised: all are rebuilt or dealt anew, or the camera is somewhere else."""
        owners = self._shared_out(look, pyramid)
        if owners is None or self._seats is None or self._rereader is None:
            return False
        before = project(self._rereader.known.plane.to_photo, self._seats.anchors)
        self._seats = SeatMemory(look.laid, owners, at)
        moved = distances(project(look.laid.plane.to_photo, self._seats.anchors), before)
        apart = np.min(distances(before, before) + np.diag(np.full(len(before), pyramid.size.max())))
        if moved.min(axis=1).max() < _NUDGE * apart and len(set(moved.argmin(axis=1))) == self._count:
            self._seats = SeatMemory(look.laid, moved.argmin(axis=1)[owners], at)
        else:
            self._seating += 1
        return True

    def _sight_of_seats(self, look: Look, seats: SeatMemory, pyramid: Pyramid, at: float) -> Sight:
        laid = look.laid
        self._frames, self._owners = laid.tiles.frames, seats.update(laid, look.cover, at)
        self._followed_at = at
        views = []
        for seat, anchor in enumerate(project(laid.plane.to_photo, seats.anchors).round(1).tolist()):
            members = self._owners == seat
            hindrances: list[Hindrance] = ["hidden"] if seats.is_hidden(seat, look.cover) else []
            if not _inside(self._frames[members], pyramid, _EDGE_ROOM).all():
                hindrances.append("cut_off")
            empty = SeatView("", (anchor[0], anchor[1]), hindrances=tuple(hindrances))
            views.append(laid.seat_view(members, hindrances) if members.any() else empty)
        return Sight(at, "seats", tuple(views), seating=self._seating)

    def _without_the_table(self, at: float) -> Sight:
        is_lost = self._seats is not None and at - self._followed_at > _LOST_AFTER
        return Sight(at, "lost" if is_lost else "looking", seating=self._seating)


def _letters(look: Look) -> Letters:
    return Letters(look.laid.points, look.laid.letters)


def _inside(frames: Floats, pyramid: Pyramid, room: float) -> Indices:
    """Which tiles would lie within the frame if they were `room` tiles wider."""
    return np.asarray(pyramid.contains(corners(frames * (1 + room, 1 + room, 1))).all(axis=1))
