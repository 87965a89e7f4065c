"""The readers that are compared. Each runs in a process of its own, so that its memory is its own."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps
from tqdm import tqdm

from vision.photo.opening import load_photo
from vision.reader import Reader
from vision.reading import Reading

PEERS = ("whole-photo Tesseract", "RapidOCR")
_PEER_PIXELS = 1600


@dataclass(frozen=True)
class Run:
    answers: list[Reading | str]
    seconds: list[float]
    peak_megabytes: float | None


def run(name: str, photos: list[Path]) -> Run:
    """Times are warm, from the file to the answer."""
    read = open_reader(name)
    read(photos[0])
    answers, seconds = [], []
    for photo in tqdm(photos, name, leave=False, disable=None):
        started = time.perf_counter()
        answers.append(read(photo))
        seconds.append(time.perf_counter() - started)
    return Run(answers, seconds, _peak_megabytes())


def open_reader(name: str) -> Callable[[Path], Reading | str]:
    if name == PEERS[0]:
        import pytesseract

        pytesseract.get_tesseract_version()
        return lambda photo: str(pytesseract.image_to_string(_for_peers(photo), config="--psm 11"))
    if name == PEERS[1]:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports to its maker otherwise
        from rapidocr import RapidOCR

        engine = RapidOCR(params={"Global.log_level": "critical"})
        return lambda photo: "".join(getattr(engine(_for_peers(photo)), "txts", None) or ())
    reader = Reader(name)
    return lambda photo: reader.read(load_photo(photo))


def _for_peers(photo: Path) -> Image.Image:
    image = Image.open(photo)
    image.thumbnail((_PEER_PIXELS, _PEER_PIXELS), reducing_gap=1)
    return ImageOps.exif_transpose(image).convert("RGB")


def _peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
