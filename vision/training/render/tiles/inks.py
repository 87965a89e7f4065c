"""The letter and the score that are printed on a face."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.render import fonts
from vision.training.render.stage import Random, Tile
from vision.training.render.surfaces import noise
from vision.training.render.tiles.styles import TileStyle

_SCORES = ("1", "1", "1", "1", "2", "3", "4", "4", "5", "8", "10")
_GLYPH_POINTS = np.mgrid[: fonts.GLYPH_PIXELS, : fonts.GLYPH_PIXELS].astype(np.float32)


def letter_ink(rng: Random, style: TileStyle, tile: Tile, side: int) -> Floats:
    """How much ink each pixel of the face has, from 0 to 1."""
    ink = _ink(style, tile.letter, side)
    size = np.array(ink.shape[::-1])
    scale = np.ones(2)
    shift = rng.normal(0, 0.014 * side, 2) + np.array(style.letter_shift) * side
    if tile.letter in "ÄÖÜÅÑ":  # makers shrink these, or set them low, to fit the accent in
        scale *= rng.uniform(0.78, 1) * min(1, 0.58 / style.cap_height)
        scale[0] *= rng.uniform(1, 1.15)
        shift[1] += rng.uniform(-0.04, 0.06) * side
    matrix = np.column_stack([np.diag(scale), (side - 1) / 2 - scale * (size - 1) / 2 + shift])
    placed = cv2.warpAffine(ink, matrix, (side, side))
    if style.score_height:
        placed = np.maximum(placed, _score_ink(rng, style, side))
    if tile.mirrored:
        placed = cv2.flip(placed, 1)
    if rng.random() < 0.06:  # worn paint, or a speck of dirt
        spot = tuple(int(value) for value in rng.uniform(0.15, 0.85, 2) * side)
        cv2.circle(placed, spot, max(1, side // 40), rng.uniform(0, 0.6), -1)
    return placed


@lru_cache(maxsize=128)
def _ink(style: TileStyle, letter: str, side: int) -> Floats:
    height = max(2, round(side * style.cap_height * fonts.GLYPH_PIXELS / fonts.GLYPH_CAP_HEIGHT))
    drawn = fonts.glyph(style.font, letter, style.extra_weight)
    if style.wobble:
        drawn = _bent(drawn, style.wobble, np.random.default_rng([int(1e6 * style.wobble), ord(letter[0])]))
    if letter in ("Ä", "Ö", "Ü", "Ñ"):
        cap_line = (fonts.GLYPH_PIXELS - fonts.GLYPH_CAP_HEIGHT) // 2 - 3
        accent, drawn = drawn[:cap_line], np.vstack([0 * drawn[:cap_line], drawn[cap_line:]])
        squeeze = np.array(
            [[style.accent_width, 0, (1 - style.accent_width) * fonts.GLYPH_PIXELS / 2], [0, 1, 0]]
        )
        drawn[style.accent_drop :][:cap_line] |= cv2.warpAffine(accent, squeeze, accent.shape[::-1]).astype(
            np.uint8
        )
    inked = np.flatnonzero(drawn.any(axis=0))
    room = 0.68 if style.score_height else 0.8
    fits = room * side / (height * (inked[-1] - inked[0] + 1) / fonts.GLYPH_PIXELS)
    width = round(height * min(style.letter_width / style.width, fits))
    return cv2.resize(drawn, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _bent(drawn: Pixels, amount: float, rng: Random) -> Pixels:
    """Other proportions for the same letter, as another typeface would have them."""
    rows, cols = (points + amount * noise(rng, 4, 4, drawn.shape[::-1]) for points in _GLYPH_POINTS)
    return cv2.remap(drawn, cols, rows, cv2.INTER_LINEAR)


def _score_ink(rng: Random, style: TileStyle, side: int) -> Floats:
    digits = _digits(style, _SCORES[rng.integers(len(_SCORES))], side)
    corner = (0.5 + np.array(style.score_place)) * side - len(digits) / 2
    return cv2.warpAffine(digits, np.column_stack([np.eye(2), corner]), (side, side))


@lru_cache(maxsize=32)
def _digits(style: TileStyle, score: str, side: int) -> Floats:
    size = max(2, round(side * style.score_height * fonts.GLYPH_PIXELS / fonts.GLYPH_CAP_HEIGHT))
    drawn = fonts.glyph(style.font, score, style.extra_weight)
    return cv2.resize(drawn, (size, size), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
