"""Notices a photo that a selfie camera mirrored without saying so."""

import numpy as np

from vision.find.examiner import TileExaminer
from vision.grid.lattice import LinkedTiles, link_tiles
from vision.grid.orientation import set_upright
from vision.grid.rare_faces import weigh_rare_faces
from vision.grid.unreadable import is_unreadable_set
from vision.networks.alphabet import Kind

_SUSPICIOUS = 0.1  # the share of letters that look foreign or lie against their grid
_DECISIVE = 3.0  # log likelihood: the mirror must explain the letters twenty times better
_FOREIGN_ANYWAY = 0.01  # the chance that a true letter looks wholly foreign
_LAID_AS_A_GRID = 0.4  # the mean strain below which a group's letters should lie one way
_AGAINST_COST = 3.5  # the log likelihood lost for each letter that lies against its grid
_MOST_AGAINST = 0.3  # beyond this share the group is a jumble, whose letters lie every way in any case
_MIRROR = (-1, 1, 1)  # reverses a frame's first axis


def unmirrored(linked: LinkedTiles, examiner: TileExaminer) -> LinkedTiles | None:
    """The tiles as read in a mirror, if they make clearly more sense that way."""
    oddness, cost = _oddness(linked)
    if oddness < _SUSPICIOUS:
        return None
    flipped = link_tiles(
        weigh_rare_faces(examiner.study(linked.tiles.frames * _MIRROR, linked.tiles.support))
    )
    clearer = cost - _oddness(flipped)[1] > _DECISIVE
    return flipped if clearer and not is_unreadable_set(flipped.tiles) else None


def _oddness(linked: LinkedTiles) -> tuple[float, float]:
    """The share of odd letters, and how unlikely they all are together."""
    tiles = linked.tiles
    foreign = tiles.chance_of(Kind.FOREIGN)[tiles.lettered]
    odd, cost = foreign.sum(), -np.log(1 + _FOREIGN_ANYWAY - foreign).sum()
    for group in linked.groups:
        if len(group.cells) > 1 and np.mean([link.strain for link in group.links]) < _LAID_AS_A_GRID:
            against = 1 - set_upright(group, tiles).agreement
            odd += against * len(group.cells)
            cost += _AGAINST_COST * min(against, _MOST_AGAINST) * len(group.cells)
    return float(odd / max(1, len(foreign))), float(cost)
