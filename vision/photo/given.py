"""A photo as a program hands it over: a path, bytes, an open file, a Pillow image or a NumPy frame."""

import io
import os
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from vision.engine.interfaces import BACKDROP
from vision.errors import VisionError
from vision.photo.opening import MAX_MEGAPIXELS, MAX_PHOTO_BYTES, MAX_SIDE, Photo, load_photo, open_photo

_NAME = "photo"
_RGB, _RGBA = 3, 4  # channels


def photo_of(source: object) -> Photo:
    if isinstance(source, str | os.PathLike):
        return load_photo(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return open_photo(bytes(source), _NAME)
    if isinstance(source, Image.Image):
        return _of_image(source)
    if isinstance(source, np.ndarray):
        return _of_frame(source)
    if callable(getattr(source, "read", None)):
        return _of_file(source)
    forms = "a path, bytes, an open file, a Pillow image or a NumPy frame"
    raise VisionError("not_an_image", f"A photo is {forms}, not {type(source).__name__}.")


def _of_file(file: Any) -> Photo:
    name = file.name if isinstance(getattr(file, "name", None), str) else _NAME
    if isinstance(file, io.TextIOBase):
        raise VisionError("unreadable_file", f'{name} is open as text; open it with mode "rb".')
    data = bytearray()
    try:
        while len(data) <= MAX_PHOTO_BYTES and (more := file.read(MAX_PHOTO_BYTES + 1 - len(data))):
            data += more  # a pipe gives a little at a time
    except (OSError, ValueError) as error:
        raise VisionError("unreadable_file", f"{name} cannot be read: {error}.") from None
    if not data:
        raise VisionError("empty_file", f"{name} is empty, or has been read to its end already.")
    return open_photo(bytes(data), name)


def _of_frame(frame: Any) -> Photo:
    frame = frame[..., 0] if frame.shape[2:] == (1,) else frame
    if (
        frame.dtype != np.uint8
        or frame.shape[2:] not in ((), (_RGB,), (_RGBA,))
        or frame.ndim < 2
        or not frame.size
    ):
        wanted = "8-bit grey, RGB or RGBA, of shape (height, width, channels)"
        raise VisionError("not_an_image", f"A frame is {wanted}, not {frame.dtype} of shape {frame.shape}.")
    _check_size(*frame.shape[1::-1])
    return Photo.from_array(frame, _NAME) if frame.shape[2:] == (_RGB,) else _of_image(Image.fromarray(frame))


def _of_image(image: Image.Image) -> Photo:
    _check_size(*image.size)
    try:
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith(("I", "F")):  # Pillow would clip these deeper greys to white
            levels = np.asarray(image, np.float32)
            image = Image.fromarray((levels * 255 / max(levels.max(initial=0), 1)).clip(0).astype(np.uint8))
        if image.has_transparency_data:
            image = Image.alpha_composite(Image.new("RGBA", image.size, BACKDROP), image.convert("RGBA"))
        return Photo.from_array(np.asarray(image.convert("RGB")), _NAME)
    except (OSError, ValueError) as error:
        raise VisionError("damaged", f"The image cannot be decoded: {error}.") from None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1_000_000 or max(width, height) > MAX_SIDE:
        limit = f"the limit is {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} pixels a side"
        raise VisionError(
            "too_many_pixels", f"The picture is too large at {width} x {height} pixels: {limit}."
        )
