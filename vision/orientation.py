"""Which way up a group reads, by its letters' vote."""

from dataclasses import dataclass

import numpy as np

from vision.alphabet import TURNS
from vision.arrays import Floats
from vision.frames import turned
from vision.lattice import SIDEWAYS_SHARE, Group
from vision.tiles import Tiles

_CAMERA_VOTE = 0.7  # settles ties, such as NO and ON, the way the photo was held
_DECISIVE = 2.5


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
    agreement = float(np.mean(shares[:, 0] > 0.3 * shares.max(axis=1))) if len(shares) else 0.0
    # Where many tiles lie sideways, the group says little about an M or a W.
    sideways = min(1, max(SIDEWAYS_SHARE / 2, (1 - agreement) ** 2 * 2))
    letters = chances @ np.array([1, sideways, sideways, sideways])
    letters /= letters.sum(axis=1, keepdims=True)
    runner_up, best = np.sort(votes)[-2:]
    return Upright(
        bool(best - runner_up > _DECISIVE), agreement, dict(zip(group.turns, letters, strict=True))
    )
