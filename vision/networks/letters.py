"""The second network: what a straightened crop shows, and how its frame should be corrected."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Pixels
from vision.engine.interfaces import Network
from vision.networks.alphabet import LETTERS, TURNS, Kind
from vision.photo.crops import normalise_crops

# Its outputs.
KIND = slice(0, len(Kind))
CORRECTION = slice(KIND.stop, KIND.stop + 6)
LETTER = slice(CORRECTION.stop, CORRECTION.stop + len(LETTERS) * TURNS)
RAISED = LETTER.stop
OUTPUTS = RAISED + 1
CORRECTION_UNIT = 0.1  # in tiles, so that the outputs are about 1

_BATCH = 48  # crops a run: more would take memory, and gain no speed
_MOST_CORRECTION = 0.35  # in tiles; a larger one would move the frame onto a neighbour
_TEMPERATURE = 0.85  # it learnt mostly from hard examples, and is less sure than it may be


@dataclass(frozen=True)
class Opinions:
    kinds: Floats  # n×Kind, chances
    letters: Floats  # n×LETTERS×TURNS, chances; the frame turned that often has the letter upright
    corrections: Floats  # n×2×3, the tile's true frame as seen from the frame given
    raised: Floats  # the chance that it lies on another tile


class LetterNetwork:
    def __init__(self, network: Network) -> None:
        self._network = network

    def look(self, crops: Pixels) -> Opinions:
        outputs = np.zeros((len(crops), OUTPUTS))
        for start in range(0, len(crops), _BATCH):
            outputs[start : start + _BATCH] = self._network.run(
                normalise_crops(crops[start : start + _BATCH])
            )
        corrections = np.clip(outputs[:, CORRECTION] * CORRECTION_UNIT, -_MOST_CORRECTION, _MOST_CORRECTION)
        return Opinions(
            _softmax(outputs[:, KIND]),
            _softmax(outputs[:, LETTER] / _TEMPERATURE).reshape(-1, len(LETTERS), TURNS),
            np.eye(2, 3) + corrections.reshape(-1, 2, 3),
            (1 + np.tanh(outputs[:, RAISED] / 2)) / 2,
        )


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
