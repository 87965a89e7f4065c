"""One decoder for each form of photo."""

import importlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageFile
from PIL.ExifTags import Base as Tag

from vision.arrays import Pixels
from vision.engine.coding import (
    MID_GREY,
    MORE_SCAN,
    SMALLEST_DECODE,
    avif_bytes_per_pixel,
    checked_jpeg_layout,
    jpeg_end,
)
from vision.engine.interfaces import BACKDROP, Decoder, TooManyPixelsError

_PILLOW_BYTES_PER_PIXEL = 4.0
_STRIP_PIXELS = 1_000_000  # converted at a time: a few megabytes
_GREY_SAMPLE = (256, 256)  # enough pixels to tell how many bits a deep grey picture uses
_PILLOW_PLUGINS = {
    "JPEG": "Jpeg",
    "PNG": "Png",
    "TIFF": "Tiff",
    "GIF": "Gif",
    "BMP": "Bmp",
    "WebP": "WebP",
    "AVIF": "Avif",
}


def open_decoder(data: bytes, form: str) -> Decoder | None:
    """None if the form is not a photo's."""
    if form == "HEIC":
        return HeicDecoder(data)
    if form not in _PILLOW_PLUGINS:
        return None
    with _pillows_limit():
        return {"JPEG": JpegDecoder, "WebP": WebpDecoder}.get(form, PillowDecoder)(data, form)


@contextmanager
def _pillows_limit() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise TooManyPixelsError from error


class PillowDecoder:
    scalable = streamed = False

    def __init__(self, data: bytes, form: str) -> None:
        self._data, self._form = data, form
        image = self._open(data)
        self.size = image.size
        # Pillow turns a TIFF by itself.
        self.orientation = 1 if form == "TIFF" else _orientation(image)
        self.bytes_per_pixel = self._memory_per_pixel(image)

    def _memory_per_pixel(self, image: Image.Image) -> float:
        if self._form == "AVIF":
            return avif_bytes_per_pixel(self._data) + len(image.mode) + _PILLOW_BYTES_PER_PIXEL
        if self._form == "TIFF":
            return _tiff_bytes_per_pixel(image)
        return _PILLOW_BYTES_PER_PIXEL

    def _open(self, data: bytes) -> ImageFile.ImageFile:
        # Not Image.open, whose pixel limit is global to the process and lower than a phone's photo.
        name = _PILLOW_PLUGINS[self._form]
        plugin = importlib.import_module(f"PIL.{name}ImagePlugin")
        image: ImageFile.ImageFile = getattr(plugin, f"{name}ImageFile")(io.BytesIO(data))
        return image

    def decode(self, shrink: int) -> Pixels:
        with _pillows_limit():
            return _image_to_rgb(self._open(self._data), shrink)


class JpegDecoder(PillowDecoder):
    def __init__(self, data: bytes, form: str) -> None:
        layout = checked_jpeg_layout(data)
        super().__init__(data, form)
        self.scalable = layout.scalable
        self.streamed = layout.one_scan
        self._layout = layout
        if layout.one_scan:
            self.bytes_per_pixel = 0.0

    def _memory_per_pixel(self, image: Image.Image) -> float:
        return 8.0  # two bytes a coefficient, in up to four colours

    def decode(self, shrink: int) -> Pixels:
        image = self._load(self._data, shrink)
        if self.streamed and _ends_in_mid_grey(image) and self._scan_stops_short():
            raise ValueError("truncated scan")
        return _image_to_rgb(image, shrink // image.decoderconfig[0] if self.scalable else shrink)

    def _load(self, data: bytes, shrink: int) -> ImageFile.ImageFile:
        image = self._open(data)
        if self.scalable:
            image.draft("RGB", (max(1, image.width // shrink), max(1, image.height // shrink)))
        image.decodermaxblock = len(data)  # one call, during which other threads run
        image.load()
        return image

    def _scan_stops_short(self) -> bool:
        """libjpeg paints what is missing before an end mark grey, and Pillow hides its warning.

        More bytes at the scan's end make no difference to a whole picture, but go on one that was cut.
        """
        end = jpeg_end(self._data, self._layout)
        longer = b"".join((memoryview(self._data)[:end], MORE_SCAN, b"\xff\xd9"))
        with_more, as_given = (self._load(data, SMALLEST_DECODE) for data in (longer, self._data))
        return with_more.tobytes() != as_given.tobytes()


class WebpDecoder(PillowDecoder):
    """OpenCV decodes WebP into one buffer, where Pillow needs four."""

    def _memory_per_pixel(self, image: Image.Image) -> float:
        return 8.0  # the picture, and a lossless file's own copy of it

    def decode(self, shrink: int) -> Pixels:
        stored: Any = cv2.imdecode(np.frombuffer(self._data, np.uint8), cv2.IMREAD_UNCHANGED)
        if stored is None:
            raise ValueError("undecodable WebP")
        to_rgb = cv2.COLOR_BGRA2RGBA if stored.shape[2] == 4 else cv2.COLOR_BGR2RGB
        return _by_strips(
            self.size, shrink, lambda top, end: Image.fromarray(cv2.cvtColor(stored[top:end], to_rgb))
        )


class HeicDecoder:
    scalable = streamed = False
    orientation = 1  # libheif turns the pixels, and the EXIF tag only repeats that turn

    def __init__(self, data: bytes) -> None:
        self._data = data
        header = self._open()
        self.size: tuple[int, int] = header.size
        planes = (1.5 if header.info.get("chroma") == 420 else 3) + header.has_alpha
        planes *= 2 if header.info.get("bit_depth", 8) > 8 else 1
        self.bytes_per_pixel: float = 2 * planes + len(header.mode)  # turning copies the planes

    def _open(self) -> Any:
        import pillow_heif  # slow to load, and most photos are JPEG

        return pillow_heif.open_heif(io.BytesIO(self._data), convert_hdr_to_8bit=True)

    def decode(self, shrink: int) -> Pixels:
        stored = np.asarray(self._open())
        size = stored.shape[1], stored.shape[0]
        return _by_strips(size, shrink, lambda top, end: Image.fromarray(stored[top:end]))


def _orientation(image: Image.Image) -> int:
    try:
        # PNG's own getexif decodes the whole picture in search of a late tag.
        tag = Image.Image.getexif(image).get(Tag.Orientation)
    except Exception:  # broken metadata does not spoil the pixels
        return 1
    return tag if isinstance(tag, int) and 1 <= tag <= 8 else 1


def _ends_in_mid_grey(image: Image.Image) -> bool:
    last_pixel = image.crop((image.width - 1, image.height - 1, *image.size)).tobytes()
    return set(last_pixel) <= MID_GREY


def _tiff_bytes_per_pixel(image: Any) -> float:
    """Besides the picture, Pillow holds one strip or tile, which may be all of it, and a turned copy."""
    tags, pixels = image.tag_v2, image.width * image.height
    strip = min(pixels, tags[Tag.ImageWidth] * tags.get(Tag.RowsPerStrip, pixels))
    piece = tags.get(Tag.TileWidth, 0) * tags.get(Tag.TileLength, 0) or strip
    depth = max(tags.get(Tag.BitsPerSample, (8,))) * tags.get(Tag.SamplesPerPixel, 1) / 8
    pictures = 1 if _orientation(image) == 1 else 2
    return float(pictures * _PILLOW_BYTES_PER_PIXEL + max(depth, 4) * piece / pixels)


def _image_to_rgb(image: Image.Image, shrink: int) -> Pixels:
    image.load()
    if image.mode == "RGB" and not image.has_transparency_data:
        return np.asarray(image.reduce(shrink) if shrink > 1 else image)

    def strip(top: int, end: int) -> Image.Image:
        return image.crop((0, top, image.width, end))

    if not image.mode.startswith(("I", "F")):
        return _by_strips(image.size, shrink, strip)

    # Deep grey, which Pillow's convert would clip. It may use 10 or 12 of its bits, or run from 0 to 1.
    sample = np.asarray(image.resize(_GREY_SAMPLE, Image.Resampling.NEAREST))
    white = 2 ** max(1, int(np.nan_to_num(sample).max())).bit_length() - 1

    def grey_strip(top: int, end: int) -> Image.Image:
        levels = np.nan_to_num(np.asarray(strip(top, end), np.float32)) * (255 / white)
        return Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))

    return _by_strips(image.size, shrink, grey_strip)


def _by_strips(size: tuple[int, int], shrink: int, strip: Callable[[int, int], Image.Image]) -> Pixels:
    """Convert and shrink a few rows at a time, so that no second full-size picture is ever held."""
    width, height = size
    rgb = np.empty((-(-height // shrink), -(-width // shrink), 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // (width * shrink)) * shrink
    for top in range(0, height, rows):
        small = _opaque(strip(top, min(top + rows, height))).reduce(shrink)
        rgb[top // shrink : top // shrink + small.height] = np.asarray(small)
    return rgb


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    front = image.convert("RGBA")
    backdrop = Image.new("RGB", image.size, BACKDROP)
    backdrop.paste(front, mask=front)
    return backdrop
