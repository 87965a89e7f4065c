"""Where a command gets its grid: a file, standard input or a camera."""

import re
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, BinaryIO

from companion.cli.console import complain, is_terminal
from companion.errors import CompanionError
from companion.referee.files import opened
from companion.rules.grid.typed import MAX_TYPED_LENGTH
from companion.text import decode_text
from vision.photo.sniffing import sniff
from vision.reading import Reading

if TYPE_CHECKING:
    from vision.photo.opening import Photo

_IMAGE_SUFFIX = re.compile(r"\.(jpe?g|jfif|mpo|png|hei[cf]|avif|webp|tiff?|gif|bmp|jxl|dng)$", re.IGNORECASE)


def from_file(name: str, reader: str) -> "str | tuple[Photo, Reading]":
    """A typed grid's text, or a photo and its reading."""
    label = "Standard input" if name == "-" else name
    with _standard_input() if name == "-" else opened(name) as stream:
        data = stream.read(MAX_TYPED_LENGTH + 1)
        # A spreadsheet is a ZIP archive, and is better told to become CSV than a photo.
        if sniff(data) in (None, "ZIP") and not _IMAGE_SUFFIX.search(name):
            return _typed_text(data, label)

        from vision.photo.opening import MAX_PHOTO_BYTES, open_photo
        from vision.reader import Reader

        photo = open_photo(data + stream.read(MAX_PHOTO_BYTES), label)
    return photo, Reader(reader).read(photo)


def from_camera(source: str, reader: str) -> "tuple[Photo, Reading]":
    from vision.live.camera import watch
    from vision.reader import Reader

    if is_terminal(sys.stderr):
        complain("Watching. Hold the whole grid still in view, or press Ctrl-C to stop.")
    return watch(source, Reader(reader))


def _standard_input() -> AbstractContextManager[BinaryIO]:
    if sys.stdin is None:
        raise CompanionError("unreadable_file", "Standard input is closed.")
    if is_terminal(sys.stdin):
        complain("Type the grid, with . for an empty cell, and end with Ctrl-D (Windows: Ctrl-Z, Enter).")
    return nullcontext(sys.stdin.buffer)


def _typed_text(data: bytes, label: str) -> str:
    if len(data) > MAX_TYPED_LENGTH:
        raise CompanionError("too_large", f"{label} is not an image, and is too large for a typed grid.")
    try:
        return decode_text(data, label)
    except CompanionError as error:
        if error.code == "not_text":
            raise CompanionError("not_an_image", f"{label} is neither an image nor a typed grid.") from None
        raise
