"""Use an installed copy as a new user would. Run by that copy's Python, outside the checkout."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import cv2
import pillow_heif
from PIL import Image

import companion

BANANAS = Path(sys.executable).with_name("bananas")
NO_SYSTEM_PROGRAMS = {"PATH": str(BANANAS.parent)}


def fetch(url: str, body: bytes | None = None, content_type: str = "") -> bytes:
    request = Request(url, body, {"Content-Type": content_type} if body else {})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return bytes(response.read())


def check_commands(samples: Path) -> None:
    for arguments, status, expected in (
        (["judge", str(samples / "good.jpg")], 0, '"verdict": "bananas"'),
        (["survey", str(samples / "whole-table.jpg")], 0, '"bunch": 42'),
        (["judge", str(samples / "rotten.jpg")], 1, '"verdict": "rotten"'),
        (["word", "geese"], 0, "plural of GOOSE"),
        (["word", "London"], 1, '"reason": "proper_noun"'),
    ):
        done = subprocess.run(
            [BANANAS, *arguments, "--json"], env=NO_SYSTEM_PROGRAMS, capture_output=True, text=True
        )
        assert done.returncode == status and expected in done.stdout, done


def check_other_forms(samples: Path, folder: Path) -> None:
    """Each of these has a decoder of its own, in a library whose releases differ."""
    picture = Image.open(samples / "good.jpg").reduce(2)
    pillow_heif.from_pillow(picture).save(folder / "a.heic", quality=90, enc_params={"preset": "ultrafast"})
    picture.save(folder / "a.avif", speed=10)
    picture.save(folder / "a.webp")
    for name in ("a.heic", "a.avif", "a.webp"):
        assert companion.judge_reading(companion.read_photo(folder / name)).verdict == "bananas", name
    frame = cv2.imread(str(folder / "a.webp"))
    assert frame is not None
    video = cv2.VideoWriter(str(folder / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, picture.size)
    for _ in range(3):
        video.write(frame)
    video.release()
    watch = ["judge", "--camera", str(folder / "a.avi"), "--annotate", str(folder / "a.png")]
    done = subprocess.run([BANANAS, *watch], env=NO_SYSTEM_PROGRAMS, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done


def check_server(samples: Path, data: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    with subprocess.Popen(
        [BANANAS, "serve", "--port", str(port), "--data", data], env=NO_SYSTEM_PROGRAMS
    ) as server:
        try:
            wait_for_health(site, server)
            page = fetch(site).decode()
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
            assert files, "the home page links to no script or style"
            for path in files:
                assert fetch(site + path), path
            head = b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="good.jpg"\r\n\r\n'
            form = head + (samples / "good.jpg").read_bytes() + b"\r\n--edge--\r\n"
            ruling = json.loads(fetch(f"{site}/api/judge", form, "multipart/form-data; boundary=edge"))
            assert ruling["verdict"] == "bananas", ruling["problems"]
            table = json.loads(fetch(f"{site}/api/tables", b'{"players": ["A", "B"]}', "application/json"))
            assert table["bunch"] == 102, table
        finally:
            server.terminate()


def wait_for_health(site: str, server: subprocess.Popen[bytes]) -> None:
    give_up = time.monotonic() + 60
    while True:
        try:
            fetch(f"{site}/api/health")
            return
        except OSError:
            if server.poll() is not None or time.monotonic() > give_up:
                raise
            time.sleep(0.2)


def check_no_system_library(samples: Path) -> None:
    """A machine that has these libraries would hide a need for them."""
    companion.judge_reading(companion.read_photo(samples / "good.jpg"))
    assert not re.findall(r"libGL\.|libenchant|libtesseract", Path("/proc/self/maps").read_text())


if __name__ == "__main__":
    assert Path(companion.__file__).is_relative_to(sys.prefix), "the checkout was imported, not the install"
    folder = Path(sys.argv[1])
    check_commands(folder)
    check_no_system_library(folder)
    with tempfile.TemporaryDirectory() as data_folder:
        check_other_forms(folder, Path(data_folder))
        check_server(folder, data_folder)
    print("The installed copy judges photos and serves the page.")
