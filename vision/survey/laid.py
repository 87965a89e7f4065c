"""The tiles of a whole table, placed on its plane. Lengths are in tiles."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Indices
from vision.find.tiles import EVEN, Tiles
from vision.geometry.frames import centres, corners, extents, projected, turned
from vision.geometry.plane import Plane
from vision.grid.lattice import link_tiles
from vision.grid.orientation import set_upright
from vision.networks.alphabet import Kind
from vision.overview import Hindrance, SeatView
from vision.survey.seats import Piece

_AMONG, _FEWEST_BACKS = 1.9, 2  # a letter with more backs than letters this near is one of the face-down heap
_MOSTLY_UPRIGHT = 0.7  # of a grid's letters; tiles that were only pushed together face every way
_OUTLINE_MARGIN = 1.5  # each tile is outlined as if it were this large
_OUTLINE_WAYS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(24) * np.pi / 12])


def distances(points: Floats, others: Floats) -> Floats:
    across, down = (points[:, None, axis] - others[:, axis] for axis in (0, 1))
    return np.asarray(np.sqrt(across * across + down * down))  # several times quicker than np.hypot


@dataclass(frozen=True)
class Laid:
    found: Tiles  # the possible ones too
    plane: Plane

    @cached_property
    def places(self) -> Floats:
        """Of all that were found."""
        return centres(projected(self.plane.to_table, self.found.frames))

    @cached_property
    def printed(self) -> Floats:
        """For each find, the chance that its face shows a print."""
        return self.found.chance_of(Kind.LETTER) + self.found.chance_of(Kind.FOREIGN)

    @cached_property
    def backs(self) -> Indices:
        return np.flatnonzero(self.found.likely & self.found.face_down)

    @cached_property
    def face_up(self) -> Indices:
        """The numbers of the finds that some seat holds."""
        letters = np.flatnonzero(self.found.likely & (self.printed > EVEN))
        points = self.places[letters]
        backs = (distances(points, self.places[self.backs]) < _AMONG).sum(axis=1)
        return np.asarray(
            letters[backs < np.maximum((distances(points, points) < _AMONG).sum(axis=1), _FEWEST_BACKS)]
        )

    @cached_property
    def tiles(self) -> Tiles:
        return self.found[self.face_up]

    @cached_property
    def points(self) -> Floats:
        return np.asarray(self.places[self.face_up])

    @cached_property
    def letters(self) -> Indices:
        return np.asarray(np.array(list(self.tiles.alphabet))[self.tiles.letters.sum(axis=2).argmax(axis=1)])

    @property
    def downwards(self) -> Floats:
        """The way down each face-up tile's letter."""
        upright = turned(self.tiles.frames, self.tiles.letters.sum(axis=1).argmax(axis=1))
        return projected(self.plane.to_table, upright)[:, :, 1]

    def pieces(self) -> list[Piece]:
        pieces = []
        for group in link_tiles(self.tiles).groups:
            facing = None
            if len(group.cells) > 1 and set_upright(group, self.tiles).agreement > _MOSTLY_UPRIGHT:
                frames = turned(self.tiles.frames[list(group.turns)], np.array(list(group.turns.values())))
                down = projected(self.plane.to_table, frames)[:, :, 1].mean(axis=0)
                facing = down / np.linalg.norm(down)
            pieces.append(Piece(list(group.cells), facing))
        return pieces

    def seat_view(self, members: Indices, hindrances: list[Hindrance]) -> SeatView:
        """Of some of `tiles`, at least one."""
        frames = self.tiles.frames[members]
        x, y = centres(frames).mean(axis=0).round(1).tolist()
        around = corners(frames * (_OUTLINE_MARGIN, _OUTLINE_MARGIN, 1)).reshape(-1, 2).round()
        outermost = dict.fromkeys((around @ _OUTLINE_WAYS.T).argmax(axis=0).tolist())
        outline = tuple((x, y) for x, y in around[list(outermost)].tolist())
        return SeatView(
            "".join(sorted(self.letters[members])),
            (x, y),
            outline,
            tuple(hindrances),
            tile_pixels=round(float(extents(frames).min()), 1),
        )
