"""Straightened views of a picture, cut the same way in training and in use."""

import numpy as np

from vision.arrays import Floats, Pixels
from vision.engine import imaging
from vision.engine.interfaces import Size
from vision.geometry.frames import make_frames

CROP_PIXELS = 40
CROP_TILES = 1.5  # the margin shows whether there is an edge, a neighbour or a hole
VIEW_CHANNELS = 4

# An engine puts a pixel's centre at a whole number; frames put it at a half.
_TO_HALVES = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_FROM_HALVES = np.linalg.inv(_TO_HALVES)

# The networks were trained on pictures scaled by the numbers below. To change one is to retrain.
_CROP_MARGIN = CROP_PIXELS // 6  # pixels around the tile's face
# This floor under a crop's contrast keeps a blank face blank, where its noise would be raised to a letter.
_LEAST_CONTRAST_SHARE, _LEAST_CONTRAST_LEVELS = 0.06, 2
_MOST_DEVIATIONS = 4  # so that a glint or a black table does not swamp the letter
_LIGHT_CELL, _LIGHT_BLUR = 8, 2.5  # light is averaged over 8 × 2.5 pixels, the width of a tile
_LIGHT_FLOOR = 16  # keeps the noise of a black area from being amplified
_VIEW_GAIN, _VIEW_MIDDLE = 2, 1.75  # bring a pixel as bright as its surroundings to about 0
# The relief is fine detail over its own strength nearby, so an edge shows as well in glare or gloom.
_RELIEF_CELL, _RELIEF_GAIN = 4, 0.4
_CONTRAST_BLUR, _CONTRAST_FLOOR = 1.2, 0.8  # in cells of light, and in levels


def for_engine(view_to_source: Floats) -> Floats:
    """A 3×3 map between frames' coordinates, as a map between an engine's."""
    return np.asarray(_FROM_HALVES @ view_to_source @ _TO_HALVES)


def warp(pixels: Pixels, view_to_source: Floats, size: Size) -> Pixels:
    """A view through a 3×3 map."""
    return imaging().warp(pixels, for_engine(view_to_source), size)


def cut_crops(pixels: Pixels, frames: Floats, side: int = CROP_PIXELS, span: float = CROP_TILES) -> Pixels:
    """For each frame, a square of `side` pixels that is `span` tiles wide."""
    axes = frames[:, :, :2] * (span / side)
    first_pixels = frames[:, :, 2] - axes.sum(axis=2) * (side - 1) / 2 - 0.5
    return imaging().cut_squares(pixels, make_frames(axes, first_pixels), side)


def normalise_crops(crops: Pixels) -> Floats:
    """Crops as the network takes them, n×3×h×w, free of the light's colour and strength."""
    values = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    face = values[:, :, _CROP_MARGIN:-_CROP_MARGIN:2, _CROP_MARGIN:-_CROP_MARGIN:2]
    mean = face.mean(axis=(2, 3), keepdims=True)
    contrast = (face - mean).std(axis=(1, 2, 3), keepdims=True)
    values -= mean
    values /= contrast + _LEAST_CONTRAST_SHARE * mean.mean(axis=1, keepdims=True) + _LEAST_CONTRAST_LEVELS
    return np.clip(values, -_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=values)


def normalise_view(pixels: Pixels) -> Floats:
    """A picture as the finder takes it, 4×h×w: its colours relative to the light nearby, and its relief."""
    height, width = pixels.shape[:2]
    values = np.empty((VIEW_CHANNELS, height, width), np.float32)
    colours, relief = values[:3], values[3]
    colours[:] = pixels.transpose(2, 0, 1)
    np.add(colours[0], colours[1], out=relief)
    relief += colours[2]
    relief /= 3
    smooth = _block_means(relief, _RELIEF_CELL)
    light = imaging().blur(_block_means(smooth, _LIGHT_CELL // _RELIEF_CELL), _LIGHT_BLUR)
    colours *= imaging().resize(_VIEW_GAIN / (light + _LIGHT_FLOOR), (width, height))
    colours -= _VIEW_MIDDLE
    relief -= imaging().resize(smooth, (width, height))
    contrast = imaging().blur(_block_means(np.abs(relief), _LIGHT_CELL), _CONTRAST_BLUR)
    relief *= imaging().resize(_RELIEF_GAIN / (contrast + _CONTRAST_FLOOR), (width, height))
    return values


def _block_means(plane: Floats, side: int) -> Floats:
    rows = plane.reshape(-1, side, plane.shape[1]).sum(axis=1)
    return np.asarray(rows.reshape(len(rows), -1, side) @ np.full(side, side**-2, np.float32))
