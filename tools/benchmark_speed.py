"""A warm ruling over HTTP against one pass of Tesseract, and the time for a camera's frame with no tiles.

python -m tools.benchmark_speed PHOTO...
"""

import argparse
import io
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from PIL import Image

from tools.benchmark_reader.contenders import PEERS, open_reader
from tools.benchmark_server import serving, timed
from vision.photo.opening import Photo
from vision.reader import Reader
from vision.training.render import clutter, fonts, surfaces
from vision.training.render.shots import Shot, shoot
from vision.training.render.tiles import styles

_RULINGS, _PEER_RUNS = 9, 3  # of each photo; the median counts
_FRAME = (1920, 1080)


def _ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def _decode_quarter(data: bytes) -> None:
    image = Image.open(io.BytesIO(data))
    image.draft("RGB", (image.width // 4, image.height // 4))
    image.load()


def _ruling_ms(url: str, data: bytes) -> float:
    took, response = timed("POST", f"{url}/api/judge", files={"photo": data})
    response.raise_for_status()
    return took


def _report_rulings(photos: list[Path]) -> None:
    tesseract, rows = open_reader(PEERS[0]), []
    print("| photo | ruling ms | Tesseract ms | times faster | quarter-size decode ms |\n" + "|---" * 5 + "|")
    with serving() as (url, _):
        timed("GET", f"{url}/api/health")[1].raise_for_status()
        for photo in photos:
            data = photo.read_bytes()
            ruling = median(_ruling_ms(url, data) for _ in range(_RULINGS))
            peer = _ms(partial(tesseract, photo), _PEER_RUNS)
            rows.append((ruling, peer, peer / ruling, _ms(partial(_decode_quarter, data), _RULINGS)))
            print(f"| {photo.name} | {' | '.join(f'{value:.1f}' for value in rows[-1])} |")
    print(f"| median | {' | '.join(f'{value:.1f}' for value in np.median(rows, axis=0))} |")


def _report_empty_frames() -> None:
    reader, times = Reader(), []
    for number, surface in enumerate(sorted({*surfaces.TRAINED, *surfaces.HELD_OUT})):
        rng = np.random.default_rng(number)
        shot = Shot(surface, margin=12, tile_pixels=55, things=tuple(rng.choice(clutter.THINGS, number % 3)))
        whole = shoot(rng, shot, [], styles.random_style(rng, fonts.LIKELY[0]))
        frame = cv2.resize(whole[: whole.shape[1] * _FRAME[1] // _FRAME[0]], _FRAME)
        times.append(median(_ms(partial(reader.read, Photo.from_array(frame, surface)), 1) for _ in range(3)))
    print(f"\n{len(times)} rendered 1080p frames with no tiles:", end=" ")
    print(f"median {median(times):.0f} ms, {max(times):.0f} ms at worst")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", nargs="*", type=Path)
    if photos := parser.parse_args().photos:
        _report_rulings(photos)
    _report_empty_frames()


if __name__ == "__main__":
    main()
