"""Tiles that bear small letters, several letters or another script."""

from vision.arrays import Indices
from vision.find.tiles import Tiles
from vision.networks.alphabet import Kind

_CLEARLY = 0.6  # over even odds, since an odd font looks a little foreign
# Many small letters look like their capitals, so a set of them shows in only some of its tiles.
_FEWEST_OF_A_SET, _SHARE_OF_A_SET = 2, 0.18


def unreadable(tiles: Tiles) -> Indices:
    return tiles.lettered & (tiles.chance_of(Kind.FOREIGN) > _CLEARLY)


def is_unreadable_set(tiles: Tiles) -> bool:
    """Whether so many are unreadable that the others cannot be trusted either."""
    return bool(unreadable(tiles).sum() >= max(_FEWEST_OF_A_SET, _SHARE_OF_A_SET * tiles.lettered.sum()))
