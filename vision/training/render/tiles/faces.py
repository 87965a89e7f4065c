"""The top face of one tile: its material, its bevel, and its print or the hollow of its back."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.geometry.frames import rotations
from vision.reading import PICTURE
from vision.training.render.stage import Random, Tile, log_uniform
from vision.training.render.surfaces import noise
from vision.training.render.tiles.inks import letter_ink
from vision.training.render.tiles.pictograms import paint_picture
from vision.training.render.tiles.styles import TileStyle

_GRAIN_PIXELS, _GRAINS = 96, 400


def body_colour(rng: Random, style: TileStyle) -> Floats:
    """Of one tile of the set."""
    body = np.array(style.palette[rng.integers(len(style.palette))] if style.palette else style.body)
    if style.variety:  # darker wood is also redder
        body = body * np.exp(style.variety * (rng.normal() + rng.normal(0, 0.5) * np.array([0, 0.5, 1])))
    return np.asarray(np.minimum(body, 255))


def paint_face(rng: Random, style: TileStyle, tile: Tile, body: Floats, side: int) -> Pixels:
    """The tile from straight above, as RGBA, its letter upright."""
    opacity, slope, facing = _blank(style, side)
    light = style.light_angle - tile.angle
    lit = facing[0] * np.float32(np.cos(light)) + facing[1] * np.float32(np.sin(light))
    shade = (1 - style.rim_shade * slope + style.relief * lit) * rng.normal(1, 0.015)
    if style.grain:
        grain = cv2.resize(_grain(int(rng.integers(_GRAINS))), (side, side), interpolation=cv2.INTER_AREA)
        shade += np.float32(style.grain * rng.uniform(0.3, 1.2)) * grain
    if style.hollow and not tile.letter:
        shade += _hollow(style, side, light)
    colour = style.tint(shade[..., None]) * (body + rng.normal(0, 1.5, 3)).astype(np.float32)
    if style.mottle:
        bumps = int(rng.integers(2, 11))
        blotches = noise(rng, bumps, bumps, (side, side)) * (1 - slope) * style.mottle
        colour *= 1 + blotches[..., None] * rng.normal(1, 0.5, 3).astype(np.float32)
    if tile.letter:
        _print(rng, style, tile, colour, light)
    if style.gloss:
        colour += (255 - colour) * (style.gloss * np.maximum(lit, 0) ** 2 * (slope < 0.8))[..., None]
    if style.sheen:
        colour += (250 - colour) * np.float32(style.sheen * rng.random() ** 2)
    return np.dstack([np.clip(colour, 0, 255), opacity * 255]).astype(np.uint8)


def _print(rng: Random, style: TileStyle, tile: Tile, colour: Floats, light: float) -> None:
    paint = np.array(style.inks[rng.integers(len(style.inks))] if style.inks else style.ink, np.float32)
    if tile.letter == PICTURE:
        paint_picture(rng, style, colour, paint)
        return
    side = len(colour)
    ink = letter_ink(rng, style, tile, side)
    if style.gloss:
        step = side * 0.025 * np.array([[np.cos(light)], [np.sin(light)]])
        groove = ink * (1 - cv2.warpAffine(ink, np.hstack([np.eye(2), step]), (side, side)))
        ink = ink - cv2.blur(ink, (3, 3)) * groove * style.gloss * rng.uniform(0.3, 1)
    colour += ink[..., None] * (paint - colour)


@lru_cache(maxsize=32)
def _points(side: int) -> Floats:
    return np.asarray((np.mgrid[:side, :side][::-1].astype(np.float32) + 0.5) / side - 0.5)


@lru_cache(maxsize=16)
def _blank(style: TileStyle, side: int) -> tuple[Floats, Floats, Floats]:
    """A face's opacity, how far each point is down the bevel, and which way it slopes there."""
    beyond = np.abs(_points(side)) - (0.5 - style.rounding)
    outward = np.maximum(beyond, 0)
    depth = style.rounding - np.hypot(*outward) - np.minimum(beyond.max(axis=0), 0)
    slope = np.clip(1 - depth / style.bevel, 0, 1)
    down, across = np.gradient(-depth * side)
    return np.clip(depth * side + 0.5, 0, 1), slope, np.stack([across, down]) * np.sqrt(slope)


@lru_cache(maxsize=_GRAINS)
def _grain(number: int) -> Floats:
    """Stripes, or the arcs of a piece that was cut near the heart of the tree."""
    rng, size = np.random.default_rng([13, number]), (_GRAIN_PIXELS, _GRAIN_PIXELS)
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, rng.choice([0.08, 0.8]))
    along, across = np.tensordot(rotations(angle), _points(_GRAIN_PIXELS), 1)
    radius = np.hypot(along, across + log_uniform(rng, 0.4, 30)) + 0.02 * noise(rng, 3, 3, size)
    rings = np.abs(np.sin(radius * log_uniform(rng, 8, 50))) ** rng.uniform(1, 6)
    streaks = np.interp(radius % 1, np.linspace(0, 1, 40), rng.standard_normal(40))
    return np.asarray(rng.uniform(0.3, 2.2) * (0.4 - rings) + 0.5 * streaks, np.float32)


def _hollow(style: TileStyle, side: int, light: float) -> Floats:
    """The shading of a dent: its wall is dark towards the lamp, and its floor a little dull."""
    x, y = _points(side)
    radius = (np.abs(x) ** style.hollow_roundness + np.abs(y) ** style.hollow_roundness) ** (
        1 / style.hollow_roundness
    )
    wall = np.exp(-(((radius - style.hollow) / (0.012 + style.bevel / 2)) ** 2))
    towards_lamp = (x * np.cos(light) + y * np.sin(light)) / style.hollow
    floor = (radius < style.hollow) * (0.15 + style.relief * 2 * towards_lamp)
    shade = wall * (0.6 + 4 * style.relief * towards_lamp) + floor
    return np.asarray(-style.hollow_shade * shade, np.float32)
