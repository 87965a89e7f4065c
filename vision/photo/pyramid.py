"""One photo at every size, decoded no larger than its tiles need."""

import numpy as np

from vision.arrays import Floats, Indices, Pixels
from vision.engine import imaging
from vision.geometry.frames import extents, projected
from vision.photo.crops import CROP_PIXELS, CROP_TILES, cut_crops, warp
from vision.photo.opening import Photo

_FIRST_DECODE = 960  # pixels along the longer side: enough for most grids, and a quarter of a phone's photo
_ENOUGH_PIXELS = 14  # across a tile's short way; below it, a larger decode is worth its time
_LEAST_DETAIL = 0.85  # source pixels for each pixel drawn: a slight enlargement is better than aliasing
_MOST_HALVINGS = 5  # by then even a tile that fills the photo fits a crop
_BLOCK = 32  # a view chooses its level anew for each square of this many pixels


class Pyramid:
    def __init__(self, photo: Photo) -> None:
        self._photo = photo
        self.size = np.array([photo.width, photo.height])
        self._finest = self._scale_of(photo.pixels(_FIRST_DECODE))

    def contains(self, points: Floats) -> Indices:
        return np.asarray(((points >= 0) & (points <= self.size)).all(axis=-1))

    def finest(self) -> Pixels:
        """The largest decode so far."""
        return self._level(self._finest)

    def colours_at(self, points: Floats) -> Pixels:
        """Beyond the photo's edge, the colour at the edge."""
        pixels = self._level(self._finest)
        height, width = pixels.shape[:2]
        x = (points[..., 0] * (width / self.size[0])).clip(0, width - 1).astype(int)
        y = (points[..., 1] * (height / self.size[1])).clip(0, height - 1).astype(int)
        return np.asarray(pixels.reshape(-1, 3).take(y * width + x, axis=0))

    def resized(self, longest: int) -> Pixels:
        pixels = self._photo.pixels(longest)
        self._finest = max(self._finest, self._scale_of(pixels))
        width, height = np.maximum(np.round(self.size * longest / self.size.max()), 1).astype(int).tolist()
        return imaging().resize(pixels, (width, height))

    def sharpen_for(self, frames: Floats, pixels_across: float = _ENOUGH_PIXELS) -> None:
        """Decode again, larger, if these tiles are too small so far."""
        if len(frames):
            self.sharpen_to(pixels_across / extents(frames)[:, 1].min())

    def sharpen_to(self, scale: float) -> None:
        """Decode again if the largest decode so far has less than this share of the full size."""
        if scale > self._finest:
            self._finest = max(self._finest, self._scale_of(self._level(scale)))

    def crops(self, frames: Floats, side: int = CROP_PIXELS, span: float = CROP_TILES) -> Pixels:
        crops = np.zeros((len(frames), side, side, 3), np.uint8)
        scales = self._scales(frames, _LEAST_DETAIL * side / span)
        for scale in set(scales.tolist()):
            level = self._level(scale)
            shrunk = frames * (np.array(level.shape[1::-1]) / self.size)[:, None]
            crops[scales == scale] = cut_crops(level, shrunk[scales == scale], side, span)
        return crops

    def view(self, to_photo: Floats, size: tuple[int, int]) -> Pixels:
        """The photo through a homography, each part drawn from a level that neither blurs nor aliases."""
        columns, rows = (-(-length // _BLOCK) for length in size)
        blocks = np.tile(np.eye(2, 3), (rows * columns, 1, 1))
        blocks[:, :, 2] = (np.mgrid[:rows, :columns][::-1].reshape(2, -1).T + 0.5) * _BLOCK
        scales = self._scales(projected(to_photo, blocks), _LEAST_DETAIL).reshape(rows, columns)
        view = np.zeros((size[1], size[0], 3), np.uint8)
        for scale in np.unique(scales):
            self._draw_blocks(view, np.argwhere(scales == scale), self._level(scale), to_photo)
        return view

    def _draw_blocks(self, view: Pixels, blocks: Indices, level: Pixels, to_photo: Floats) -> None:
        """Fill these blocks of the view (row and column) from one level, with one warp around them all."""
        top, left = blocks.min(axis=0) * _BLOCK
        bottom, right = (blocks.max(axis=0) + 1) * _BLOCK
        part = view[top:bottom, left:right]
        shrink = np.diag([*(np.array(level.shape[1::-1]) / self.size), 1])
        shift = np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
        warped = warp(level, shrink @ to_photo @ shift, (part.shape[1], part.shape[0]))
        for y, x in (blocks * _BLOCK - (top, left)).tolist():
            block = np.s_[y : y + _BLOCK, x : x + _BLOCK]
            part[block] = warped[block]

    def _scales(self, frames: Floats, pixels_across: float) -> Floats:
        """For each frame, the smallest decoded level at which its long way has that many pixels."""
        halvings = np.floor(np.log2(extents(frames)[:, 0] * self._finest / pixels_across))
        return np.asarray(self._finest / 2 ** np.clip(halvings, 0, _MOST_HALVINGS))

    def _level(self, scale: float) -> Pixels:
        return self._photo.pixels(int(self.size.max() * scale) - 1)

    def _scale_of(self, pixels: Pixels) -> float:
        return float(max(pixels.shape[:2]) / self.size.max())
