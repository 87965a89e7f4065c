"""Most sets have no accented letter, so a speck above an A needs more to become one."""

import unicodedata
from dataclasses import replace

import numpy as np

from vision.find.tiles import Tiles
from vision.networks.alphabet import LETTERS

_BASES = np.array([LETTERS.index(unicodedata.normalize("NFD", letter)[0]) for letter in LETTERS])
_ACCENTED = np.flatnonzero(np.arange(len(LETTERS)) != _BASES)
_RARITY = 0.005  # the odds of an accent in a photo that shows no other
_CLEAR_ACCENT = 0.995  # two tiles with this chance of one show that the set has accents
_TINY = 1e-30  # in place of a zero divisor


def doubt_lone_accents(tiles: Tiles) -> Tiles:
    """Leans towards the plain letter, unless the photo shows clearly that this set has accents."""
    if (tiles.letters[:, _ACCENTED].sum(axis=(1, 2)) * tiles.presence > _CLEAR_ACCENT).sum() > 1:
        return tiles
    family = _BASES[:, None] == _BASES
    leaning = tiles.letters.copy()
    leaning[:, _ACCENTED] *= _RARITY
    # What an Ö loses goes to O, and never to Q.
    return replace(tiles, letters=leaning * (family @ tiles.letters) / (family @ leaning + _TINY))
