"""Which way up a group reads, by its letters' vote."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.find.tiles import Tiles
from vision.geometry.frames import turned
from vision.grid.lattice import Group
from vision.networks.alphabet import TURNS

_CAMERA_VOTE = 0.7  # settles ties, such as NO and ON, the way the photo was held
_DECISIVE = 2.5  # the lead in log likelihood, about twelve to one, that leaves no doubt
_COULD_BE_UPRIGHT = 0.3  # of a letter's likeliest turn: an O or an S agrees with more ways up than one
_TIDY = 0.002  # the odds of a sideways tile in a grid that shows no other
TWINS = {"N": "Z", "Z": "N", "M": "W", "W": "M"}  # each is the other, turned
_SURELY_TURNED, _NOT_UPRIGHT = 0.9, 0.02  # chances that show a letter to lie sideways
_CARELESSNESS = 4  # the odds of a turned tile grow with the square of their share, to even at about half
_MOSTLY_TIDY = 0.06  # the share of turned tiles below which one more is a surprise
_TWIN_SHARE = 0.2  # of such a sideways letter's chance, lent to its upright twin so as to raise a doubt
_NEVER_UPRIGHT = 0.01  # a letter with more chance than this of being upright needs no such loan


@dataclass(frozen=True)
class Upright:
    sure: bool
    agreement: float  # the share of letters that lie the way the group reads
    letters: dict[int, Floats]  # each member's chances over the alphabet


def set_upright(group: Group, tiles: Tiles) -> Upright:
    """Turn the group the way it reads, and read each letter knowing that."""
    tile, turn = next(iter(group.turns.items()))
    downward = np.array([turned(tiles.frames[tile], turn + extra)[1, 1] for extra in range(TURNS)])
    votes = group.votes(tiles) + _CAMERA_VOTE * (downward == downward.max())
    group.turn(int(votes.argmax()))
    chances = group.letter_chances(tiles)
    shares = chances.sum(axis=1)[~tiles.face_down[list(group.turns)]]
    agreement = float(np.mean(shares[:, 0] > _COULD_BE_UPRIGHT * shares.max(axis=1))) if len(shares) else 0.0
    letters = _in_context(chances, tiles.alphabet)
    letters /= letters.sum(axis=1, keepdims=True)
    runner_up, best = np.sort(votes)[-2:]
    return Upright(
        bool(best - runner_up > _DECISIVE), agreement, dict(zip(group.turns, letters, strict=True))
    )


def _in_context(chances: Floats, alphabet: str) -> Floats:
    """Weighs each turn by how often this grid's other tiles lie sideways."""
    twins = {
        alphabet.index(one): alphabet.index(other)
        for one, other in TWINS.items()
        if {one, other} <= set(alphabet)
    }
    telling = np.delete(chances, list(twins), axis=1).sum(axis=1)
    astray = (telling[:, 1:].sum(axis=1) > _SURELY_TURNED) & (telling[:, 0] < _NOT_UPRIGHT)
    share = astray.sum() / len(chances)
    sideways = np.clip(share / (TURNS - 1) + _CARELESSNESS * share**2, _TIDY, 1)
    letters = chances @ np.array([1, sideways, sideways, sideways])
    if share < _MOSTLY_TIDY:
        # In some fonts a turned Z is an N to the hair, so a rare sideways tile is never beyond doubt.
        for letter, twin in twins.items():
            only_turned = chances[:, letter, 1:].sum(axis=1) * (chances[:, letter, 0] < _NEVER_UPRIGHT)
            letters[:, twin] += _TWIN_SHARE * sideways * only_turned
    return np.asarray(letters)
