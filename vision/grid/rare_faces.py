"""Most sets have no accents and no pictures. One that clearly has some is likely to have more."""

import unicodedata
from dataclasses import replace

import numpy as np

from vision.find.tiles import Tiles
from vision.grid.unreadable import unreadable
from vision.networks.alphabet import LETTERS
from vision.reading import PICTURE

_BASES = np.array([LETTERS.index(unicodedata.normalize("NFD", letter)[0]) for letter in LETTERS])
_ACCENTED = np.flatnonzero(np.arange(len(LETTERS)) != _BASES)
_RARITY = 0.005  # the odds of an accent in a photo that shows no other
_CLEAR_ACCENT = 0.995  # two tiles with this chance of one show that the set has accents
_CLEAR_PICTURE = 0.95
_ANOTHER_PICTURE = 10  # pictures vary more than the network has seen, and then pass for letters
_TINY = 1e-30  # in place of a zero divisor


def weigh_rare_faces(tiles: Tiles) -> Tiles:
    return _doubt_lone_accents(_expect_more_pictures(tiles))


def _expect_more_pictures(tiles: Tiles) -> Tiles:
    odds = np.ones(len(tiles))
    if (tiles.picture * tiles.presence > _CLEAR_PICTURE).any():
        # What passes for an accented letter is the likelier to be one more.
        odds = _ANOTHER_PICTURE ** (1 + tiles.letters[:, _ACCENTED].sum(axis=(1, 2)))
    leaning = tiles.letters.copy()
    # The network never learnt which letter an unreadable tile is, and must not offer it as a picture.
    leaning[:, LETTERS.index(PICTURE)] *= np.where(unreadable(tiles), _TINY, odds)[:, None]
    return replace(tiles, letters=leaning / leaning.sum(axis=(1, 2), keepdims=True))


def _doubt_lone_accents(tiles: Tiles) -> Tiles:
    """Leans towards the plain letter, unless the photo shows clearly that this set has accents."""
    if (tiles.letters[:, _ACCENTED].sum(axis=(1, 2)) * tiles.presence > _CLEAR_ACCENT).sum() > 1:
        return tiles
    family = _BASES[:, None] == _BASES
    leaning = tiles.letters.copy()
    leaning[:, _ACCENTED] *= _RARITY
    # What an Ö loses goes to O, and never to Q.
    return replace(tiles, letters=leaning * (family @ tiles.letters) / (family @ leaning + _TINY))
