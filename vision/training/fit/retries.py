"""Most examples are easy and teach little, so those that went badly come up again."""

from collections import deque
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats
from vision.training.render.stage import Random

_RETRIED = 0.25  # of a batch
_KEPT = 0.15  # of a batch: the worst of its fresh examples, so that each comes up about twice more
_REMEMBERED_BATCHES = 1000  # long enough for the network to have moved on


class Place(NamedTuple):
    """What an example shows. Its framing and its light are drawn anew each time."""

    scene: int
    frame: Floats
    tile: int = -1  # in the store, if the place is a tile's


class Retries:
    def __init__(self, batch: int) -> None:
        self._retried, self._kept = round(batch * _RETRIED), round(batch * _KEPT)
        self._places: deque[Place] = deque(maxlen=self._kept * _REMEMBERED_BATCHES)

    def take(self, rng: Random) -> list[Place]:
        if not self._places:
            return []
        return [self._places[at] for at in rng.integers(len(self._places), size=self._retried)]

    def keep_worst(self, fresh: list[Place], wrongness: Floats) -> None:
        self._places.extend(fresh[at] for at in np.argsort(-wrongness)[: self._kept])
