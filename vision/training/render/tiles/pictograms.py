"""The pictures on picture tiles: animals, faces and things from symbol fonts, plain or coloured in."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from vision.arrays import Floats, Pixels
from vision.networks.alphabet import PLAIN_LETTERS, TURNS
from vision.training.render import fonts
from vision.training.render.stage import Random
from vision.training.render.surfaces import any_colour
from vision.training.render.tiles.styles import TileStyle

_THINGS = (
    "000 001 004 005 007 013 015 024 025 02d 030 043 06b 06c 06d 06e 072 07a 084 087 091 094 0a1 0ac 0b1 0c0 "
    "0c2 0c3 0c4 0d0 0d1 0e3 0e9 0eb 0f3 0f4 0f5 0f9 0fb 0fc 118 119 11b 11e 12e 134 135 13d 185 186 188 197 "
    "19d 1ae 1b0 1b9 1bb 1e2 1e3 1e5 1fc 1fd 206 207 21a 21c 238 256 25b"
)
_CODES = {
    "Symbola_hint.ttf": (*range(0x1F330, 0x1F4FE), *range(0x1F600, 0x1F650), *range(0x1F680, 0x1F6B0)),
    "MaterialIcons-Regular.ttf": (*range(0xE530, 0xE570), *range(0xEA20, 0xEA80), *range(0xEB3B, 0xEB4D)),
    # Things only: many of its other pictures are firms' initials.
    "FontAwesome.otf": tuple(0xF000 + int(code, 16) for code in _THINGS.split()),
}
_SIDE = 96
_LETTER_LIKE = 0.72  # the correlation with a capital at which a person could not tell them apart either
_THUMBNAIL = 14
_FEWEST_INKED = 0.12  # of its square: a dash or a dot is no picture
_LONGEST = 2  # its long way over its short way


def paint_picture(rng: Random, style: TileStyle, colour: Floats, ink: Floats) -> None:
    """Print a picture on a face, in place."""
    stock, side = _stock(str(rng.choice(style.pictograms))), len(colour)
    lines, filling = stock[rng.integers(len(stock))]
    size = round(side * rng.uniform(0.55, 0.85))
    top, left = ((side - size) * rng.uniform(0.35, 0.65, 2)).astype(int)
    part = colour[top : top + size, left : left + size]
    if rng.random() < 0.5:
        lines = cv2.dilate(lines, np.ones((3, 3), np.uint8))
    layers = [(lines, ink)]
    if rng.random() < 0.5:
        layers.insert(0, (filling, ink if rng.random() < 0.3 else np.array(any_colour(rng))))
    for shape, paint in layers:
        cover = cv2.resize(shape, (size, size), interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
        part += cover * (paint.astype(np.float32) - part)


@cache
def _stock(font: str) -> list[tuple[Pixels, Pixels]]:
    """Each usable picture's lines, and all that they enclose."""
    capitals = np.array(
        [
            _likeness(np.rot90(_trimmed(fonts.glyph(name, letter, 0)), turn))
            for name in fonts.LIKELY[:2]
            for letter in PLAIN_LETTERS
            for turn in range(TURNS)
        ]
    )
    drawn = {picture.tobytes(): picture for picture in (_drawn(font, code) for code in _CODES[font])}
    return [
        (picture, _filled(picture))
        for picture in drawn.values()
        if picture.mean() > 255 * _FEWEST_INKED and (capitals @ _likeness(picture)).max() < _LETTER_LIKE
    ]


def _drawn(font: str, code: int) -> Pixels:
    image = Image.new("L", (2 * _SIDE, 2 * _SIDE))
    ImageDraw.Draw(image).text((_SIDE, _SIDE), chr(code), 255, fonts.load_font(font, _SIDE), "mm")
    _, _, width, height = cv2.boundingRect(np.asarray(image))
    if max(width, height) >= _LONGEST * min(width, height):
        return np.zeros((_SIDE, _SIDE), np.uint8)
    return _trimmed(np.asarray(image))


def _trimmed(drawn: Pixels) -> Pixels:
    """The ink, as large as fits a square."""
    left, top, width, height = cv2.boundingRect(drawn)
    longer = max(width, height)
    square = cv2.getRectSubPix(drawn, (longer, longer), (left + (width - 1) / 2, top + (height - 1) / 2))
    return cv2.resize(square, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)


def _likeness(picture: Pixels) -> Floats:
    small = cv2.resize(np.ascontiguousarray(picture), (_THUMBNAIL, _THUMBNAIL), interpolation=cv2.INTER_AREA)
    values = small.ravel() - small.mean()
    return np.asarray(values / (np.linalg.norm(values) + 1))


def _filled(lines: Pixels) -> Pixels:
    outlines = cv2.findContours((lines > 127).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros_like(lines), outlines, -1, 255, cv2.FILLED)
