"""Training examples for the letter network: crops framed as badly as the finder might frame them."""

import cv2
import numpy as np

from vision.arrays import Floats, Indices
from vision.geometry.frames import (
    centres,
    composed,
    extents,
    inverted,
    make_frames,
    reaches,
    rotations,
    turned,
)
from vision.networks.alphabet import LETTERS, TURNS, Kind
from vision.networks.finder import Finder
from vision.photo.crops import cut_crops, normalise_crops
from vision.reading import PICTURE
from vision.training.fit.dataset import Store
from vision.training.fit.relighting import relit
from vision.training.fit.retries import Place
from vision.training.render.scenes import SIDE
from vision.training.render.stage import Random

_SHARES = {
    Kind.LETTER: 0.54,
    Kind.FACE_DOWN: 0.095,
    Kind.COVERED: 0.02,
    Kind.FOREIGN: 0.03,
    Kind.BURIED: 0.008,
}
_SAME_UPSIDE_DOWN = [LETTERS.index(letter) for letter in "HINOSXZØ"]
_OFF_TILE = 0.36  # a crop centred further than this from every tile shows no tile
_MOST_DECOYS = 12  # from one scene
_EMPTY_TRIES = 14  # for each scene, made in advance since they are slow to draw one by one


def mine_decoys(store: Store, finder: Finder, scenes: range) -> list[Place]:
    """Places where the finder saw a tile and there is none."""
    decoys = []
    for scene in scenes:
        frames = finder.find(np.ascontiguousarray(store.pictures[scene][..., :3])).frames
        decoys += [Place(scene, frame) for frame in _off_tiles(store, scene, frames)[:_MOST_DECOYS]]
    return decoys


class LetterBatches:
    size = 128

    def __init__(self, store: Store, decoys: list[Place], rng: Random) -> None:
        self._store, self._decoys = store, decoys
        # A scene holds many more small tiles than large ones, which would drown the sharp examples.
        tiles = np.repeat(
            np.arange(len(store.kinds)), np.clip(extents(store.frames)[:, 1] / 3.5 - 1, 0, 6).astype(int)
        )
        self._by_kind = {kind: tiles[store.kinds[tiles] == kind] for kind in _SHARES}
        self._empty = [
            place for scene in range(len(store.pictures)) for place in _no_tiles(rng, store, scene)
        ]

    def places(self, rng: Random, count: int) -> list[Place]:
        store = self._store
        places = [
            Place(int(store.scene_of[tile]), store.frames[tile], tile)
            for kind, share in _SHARES.items()
            for tile in rng.choice(self._by_kind[kind], round(count * share))
        ]
        while len(places) < count:
            stock = self._decoys if self._decoys and rng.random() < 0.45 else self._empty
            places.append(stock[rng.integers(len(stock))])
        return places

    def examples(self, rng: Random, places: list[Place]) -> tuple[Floats, Indices, Floats, Floats, Floats]:
        """Crops, then their kinds, letter chances (all 0 with no letter), corrections and raisedness."""
        store, size = self._store, len(places)
        tiles, frames = (
            np.array([place.tile for place in places]),
            np.array([place.frame for place in places]),
        )
        is_tile, turns, errors = tiles >= 0, rng.integers(TURNS, size=size), _framing_errors(rng, size)
        errors[~is_tile, :, 2] *= 0.4  # or the crop would slip onto a tile
        crops = [
            cv2.cvtColor(cut_crops(store.pictures[place.scene], frame[None])[0], cv2.COLOR_RGBA2RGB)
            for place, frame in zip(places, composed(turned(frames, -turns), errors), strict=True)
        ]
        letters = np.zeros((size, len(LETTERS), TURNS), np.float32)
        lettered = np.flatnonzero(is_tile & (store.letters[tiles] >= 0))
        letters[lettered, store.letters[tiles][lettered], turns[lettered]] = 1
        letters[:, _SAME_UPSIDE_DOWN] = (letters + np.roll(letters, 2, axis=2))[:, _SAME_UPSIDE_DOWN] / 2
        picture = LETTERS.index(PICTURE)  # which says nothing of the way up
        letters[:, picture] = letters[:, picture].mean(axis=1, keepdims=True)
        return (
            normalise_crops(np.stack([relit(rng, crop, 0.15) for crop in crops])),
            np.where(is_tile, store.kinds[tiles], Kind.NO_TILE),
            letters.reshape(size, -1),
            (inverted(errors) - np.eye(2, 3)).reshape(size, -1).astype(np.float32),
            store.raised[tiles].astype(np.float32),
        )


def _no_tiles(rng: Random, store: Store, scene: int) -> list[Place]:
    """Empty cells beside tiles, seams between two, and places anywhere."""
    tiles, count = store.frames[store.tiles_of(scene)], _EMPTY_TRIES
    frames = rng.choice(tiles if len(tiles) else store.frames, count)
    seams = np.column_stack([np.full(count, 0.5), rng.uniform(-0.5, 0.5, count)])
    steps = np.where(rng.random((count, 1)) < 0.85, (1, 0), seams)[..., None]
    frames[:, :, 2] += (frames[:, :, :2] @ rotations(rng.integers(TURNS, size=count) * np.pi / 2) @ steps)[
        ..., 0
    ]
    anywhere = rng.random(count) < (0.15 if len(tiles) else 1)
    frames[anywhere, :, 2] = rng.uniform(0, SIDE, (anywhere.sum(), 2))
    frames = frames[(np.abs(centres(frames) - SIDE / 2) < SIDE / 2).all(axis=1)]
    return [Place(scene, frame) for frame in _off_tiles(store, scene, frames)]


def _off_tiles(store: Store, scene: int, frames: Floats) -> Floats:
    reach = reaches(store.frames[store.tiles_of(scene)], centres(frames))
    return np.asarray(frames[(reach > _OFF_TILE).all(axis=0)])


def _framing_errors(rng: Random, count: int) -> Floats:
    spread = rng.choice([0.4, 1, 2.2], (count, 1, 1), p=[0.3, 0.45, 0.25])
    axes = np.exp(rng.normal(0, 0.05, (count, 1, 1)) * spread) * np.eye(2)
    axes = axes + np.clip(rng.normal(0, 0.04, (count, 2, 2)) * spread, -0.2, 0.2)
    angles = np.clip(rng.normal(0, 0.06, count) * spread[:, 0, 0] ** 1.5, -0.6, 0.6)
    shifts = np.clip(rng.normal(0, 0.045, (count, 2)) * spread[:, 0], -0.25, 0.25)
    return make_frames(axes @ rotations(angles), shifts)
