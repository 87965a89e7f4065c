"""The frames of a webcam or a video file, by OpenCV."""

import math
import os
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.errors import VisionError
from vision.photo.opening import Photo

_LOOKS_A_SECOND = 5  # about as many as a laptop can read
_FASTEST_RATE, _USUAL_RATE = 240, 25  # frames a second; some files claim thousands, and some none
_FULL_HD = (1920, 1080)  # a webcam's own default is too coarse for a large grid
_INDEX_DIGITS = 3  # a longer number is a file's name
_SILENT = 0  # OpenCV's LOG_LEVEL_SILENT
_STALE_FRAMES = 8  # the most that a webcam's driver keeps waiting
_FRESH_SECONDS = 0.008  # a frame that takes this long to come was not waiting
_WHOLE_SHARE, _SLACK_SECONDS = 0.97, 0.5  # how many frames a file claims is only an estimate


def is_camera(source: str) -> bool:
    return source.isascii() and source.isdigit() and len(source) <= _INDEX_DIGITS


def source_name(source: str) -> str:
    return f"camera {source}" if is_camera(source) else source


def frames(source: str) -> Generator[tuple[float, Photo], None, None]:
    """A few frames a second, each with its time in seconds. `source` is a camera's index or a video file."""
    capture, name = _open(source), source_name(source)
    try:
        for at in _live_grabs(capture, name) if is_camera(source) else _recorded_grabs(capture, name):
            decoded, frame = capture.retrieve()
            if decoded:
                yield at, Photo.from_array(np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), np.uint8), name)
    finally:
        capture.release()


def _live_grabs(capture: cv2.VideoCapture, name: str) -> Generator[float, None, None]:
    capture.set(
        cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
    )  # uncompressed, USB carries five a second
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _FULL_HD[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _FULL_HD[1])
    started = due = time.monotonic()
    while True:
        time.sleep(max(0, due - time.monotonic()))
        due = time.monotonic() + 1 / _LOOKS_A_SECOND
        for _ in range(_STALE_FRAMES):
            asked = time.monotonic()
            if not capture.grab():
                message = f"No more pictures come from {name}: it is unplugged, or another program took it."
                raise VisionError("no_camera", message)
            if time.monotonic() - asked > _FRESH_SECONDS:
                break
        yield time.monotonic() - started


def _recorded_grabs(capture: cv2.VideoCapture, name: str) -> Generator[float, None, None]:
    rate, claimed = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
    rate = rate if math.isfinite(rate) and 0 < rate <= _FASTEST_RATE else _USUAL_RATE
    grabbed, at, due = 0, 0.0, 0.0
    while capture.grab():
        # A phone's video varies its rate, so the file's own time is the better one, where it has any.
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        at = stamp if stamp > at or not grabbed else at + 1 / rate
        grabbed += 1
        if at + 0.5 / rate >= due:
            due = at + 1 / _LOOKS_A_SECOND
            yield at
    if not grabbed or (grabbed < _WHOLE_SHARE * claimed and at + _SLACK_SECONDS < claimed / rate):
        raise VisionError("damaged", f"{name} is damaged or cut short: it cannot be read past {at:.0f} s.")


def _silence_opencv() -> None:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # or FFmpeg prints its own complaints
    logging: Any = getattr(cv2.utils, "logging", cv2)  # it moved in 4.13, which older Macs cannot install
    logging.setLogLevel(_SILENT)


def _open(source: str) -> cv2.VideoCapture:
    # Only a file that exists is passed on, because OpenCV would fetch a URL.
    if not is_camera(source) and not Path(source).is_file():
        raise VisionError("no_camera", f"{source} is neither a camera's number nor a video file.")
    _silence_opencv()
    capture = cv2.VideoCapture(int(source) if is_camera(source) else str(Path(source).resolve()))
    if not capture.isOpened():
        cause = (
            "it is missing, in use or not permitted"
            if is_camera(source)
            else "it is not a video, or is damaged"
        )
        raise VisionError("no_camera", f"Cannot open {source_name(source)}: {cause}.")
    return capture
