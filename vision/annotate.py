"""Drawing a reading or a count on its photo."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import dist
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from vision.errors import VisionError
from vision.overview import Overview
from vision.photo.opening import Photo
from vision.reading import EMPTY, Cell, Corners, Count, Grid, Reading

_SEAT_LABEL = 24  # pixels high
_LONGEST_SIDE = 1600
_GREEN, _RED, _AMBER, _BLUE, _GREY = (0, 125, 60), (205, 20, 30), (190, 105, 0), (20, 90, 210), (95, 95, 95)
# Pillow's own font is the last resort, since it draws a box for most letters beyond A to Z.
_FONTS = ("DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf")


@dataclass(frozen=True)
class Marks:
    """What to point out in one grid of a reading, in place of its doubts."""

    grid: int | None
    wrong: frozenset[Cell] = frozenset()
    unsure: frozenset[Cell] = frozenset()
    corrected: Mapping[Cell, str | None] = field(default_factory=dict)
    caption: str = ""


def draw_reading(photo: Photo, reading: Reading, marks: Marks | None = None) -> Image.Image:
    """Each tile outlined and labelled. A wrong cell also has a "!", and an unsure one a "?"."""
    canvas = _Canvas(photo)
    for tile in reading.loose:
        canvas.mark(tile.corners, tile.letter, _BLUE)
    for index, grid in enumerate(reading.grids):
        if marks and marks.grid == index:
            _draw_grid(canvas, grid, marks, _GREEN)
        else:
            doubted = frozenset(
                (d.row, d.col) for d in grid.doubts if d.row is not None and d.col is not None
            )
            _draw_grid(canvas, grid, Marks(index, unsure=doubted), _GREY if marks else _GREEN)
    return canvas.finished(marks.caption if marks else "")


def draw_count(photo: Photo, count: Count) -> Image.Image:
    """Each counted tile outlined and numbered, so that a missed one stands out."""
    canvas = _Canvas(photo)
    for number, tile in enumerate(
        sorted(count.tiles, key=lambda tile: min(y for _, y in tile.corners)), start=1
    ):
        canvas.mark(tile.corners, str(number), _BLUE if tile.face_up else _GREEN)
    hedge = "" if count.sure else "Not sure: "
    return canvas.finished(f"{hedge}{count.face_down} face down, {count.face_up} face up")


def draw_overview(photo: Photo, overview: Overview, caption: str) -> Image.Image:
    """Each seat outlined and numbered. One that may have other tiles too has a "?"."""
    canvas = _Canvas(photo)
    for number, seat in enumerate(overview.seats):
        label = f"seat {number}: {len(seat.letters)}{'' if seat.clear else '?'}"
        canvas.encircle(seat.outline, label, _GREEN if seat.clear else _AMBER)
    return canvas.finished(caption)


def save_picture(picture: Image.Image, path: Path) -> None:
    try:
        picture.save(path, quality=90, compress_level=1)
    except OSError as error:
        raise VisionError(
            "unwritable_file", f"{path} cannot be written: {error.strerror or error}."
        ) from None


def _draw_grid(canvas: "_Canvas", grid: Grid, marks: Marks, colour: tuple[int, int, int]) -> None:
    letters = {(tile.row, tile.col): tile.letter for tile in grid.tiles}
    letters |= {cell: (letter or EMPTY).upper() for cell, letter in marks.corrected.items()}
    for cell in sorted(letters.keys() | marks.wrong | marks.unsure):
        letter, corners = letters.get(cell, EMPTY).strip(EMPTY), _corners_of(grid, cell)
        if cell in marks.wrong:
            canvas.mark(corners, f"{letter}!", _RED, shaded=True)
        elif cell in marks.unsure:
            canvas.mark(corners, f"{letter}?", _AMBER, shaded=True)
        elif letter:
            canvas.mark(corners, letter, colour)


def _corners_of(grid: Grid, cell: Cell) -> Corners:
    """Where a cell lies: as seen or, for an empty one, stepped out from the nearest tile."""
    seen = {(doubt.row, doubt.col): doubt.corners for doubt in grid.doubts if doubt.corners}
    seen |= {(tile.row, tile.col): tile.corners for tile in grid.tiles}
    if cell in seen or not grid.tiles:
        return seen.get(cell, ())
    nearest = min(grid.tiles, key=lambda tile: dist((tile.row, tile.col), cell))
    top_left, top_right, _, bottom_left = (complex(*corner) for corner in nearest.corners)
    step = (cell[0] - nearest.row) * (bottom_left - top_left) + (cell[1] - nearest.col) * (
        top_right - top_left
    )
    return tuple((x + step.real, y + step.imag) for x, y in nearest.corners)


class _Canvas:
    def __init__(self, photo: Photo) -> None:
        self._scale = _LONGEST_SIDE / max(photo.width, photo.height)
        size = max(1, round(photo.width * self._scale)), max(1, round(photo.height * self._scale))
        self._image = Image.fromarray(photo.pixels(_LONGEST_SIDE)).resize(size, Image.Resampling.BICUBIC)
        self._draw = ImageDraw.Draw(self._image, "RGBA")
        self._labels: list[tuple[tuple[float, float], str, tuple[int, int, int], int]] = []

    def mark(self, corners: Corners, label: str, colour: tuple[int, int, int], shaded: bool = False) -> None:
        if not corners:
            return
        points = [(x * self._scale, y * self._scale) for x, y in corners]
        side = max(dist(points[0], points[1]), dist(points[1], points[2]))
        if shaded:
            self._draw.polygon(points, fill=(*colour, 70))
        width = max(2, round(side / (12 if shaded else 28)))
        self._draw.line([*points, *points[:2]], fill=colour, width=width, joint="curve")
        # In the tile's top left corner as the viewer sees it, clear of the printed letter.
        x, y = min(points, key=sum)
        inward_x, inward_y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
        anchor = x + (inward_x - x) / 4, y + (inward_y - y) / 4
        self._labels.append((anchor, label, colour, max(11, round(side * 0.26))))

    def encircle(self, outline: Corners, label: str, colour: tuple[int, int, int]) -> None:
        points = [(x * self._scale, y * self._scale) for x, y in outline]
        self._draw.line([*points, *points[:2]], fill=colour, width=4, joint="curve")
        left, top = (sum(x for x, _ in points) / len(points), min(y for _, y in points))
        self._labels.append(
            ((left, max(top - _SEAT_LABEL * 0.7, _SEAT_LABEL * 0.7)), label, colour, _SEAT_LABEL)
        )

    def finished(self, caption: str) -> Image.Image:
        """The labels go on last, so that no neighbour's outline crosses them."""
        for anchor, label, colour, size in self._labels:
            left, top, right, bottom = self._draw.textbbox(anchor, label, _font(size), anchor="mm")
            pad = size / 5
            self._draw.rounded_rectangle((left - pad, top - pad, right + pad, bottom + pad), pad, fill=colour)
            self._draw.text(anchor, label, "white", _font(size), anchor="mm")
        return _with_caption(self._image, caption) if caption else self._image


def _with_caption(image: Image.Image, caption: str) -> Image.Image:
    """The caption goes below the photo, where it hides no tile."""
    strip, size = 80, 40
    size = max(10, min(size, int(size * 0.95 * image.width / _font(size).getlength(caption))))
    framed = Image.new("RGB", (image.width, image.height + strip), (25, 25, 25))
    framed.paste(image)
    middle = image.width / 2, image.height + strip / 2
    ImageDraw.Draw(framed).text(middle, caption, "white", _font(size), anchor="mm")
    return framed


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
