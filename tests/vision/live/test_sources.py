import cv2
import numpy as np
import pytest

from vision.errors import VisionError
from vision.live import sources


def film(path, rate, seconds):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (160, 120))
    for number in range(rate * seconds):
        writer.write(np.random.default_rng(number).integers(255, size=(120, 160, 3), dtype=np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("rate", "step"), [(30, 0.2), (25, 0.2), (2, 0.5)])
def test_a_few_frames_a_second_come_with_their_times(tmp_path, rate, step):
    times = [at for at, _ in sources.frames(str(film(tmp_path / "a.avi", rate, 3)))]
    assert times == pytest.approx(np.arange(0, 2.99, step), abs=0.01)


def test_a_video_that_is_cut_short_gives_what_it_has_and_says_so(tmp_path):
    path, times = film(tmp_path / "a.avi", 10, 8), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(VisionError, match="damaged or cut short"):
        times.extend(at for at, _ in sources.frames(str(path)))
    assert 3 < times[-1] < 4.2


def test_an_unplugged_camera_is_named(tmp_path, monkeypatch):
    path, real = film(tmp_path / "a.avi", 10, 1), cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: real(str(path)))
    with pytest.raises(VisionError, match="camera 0: it is unplugged"):
        list(sources.frames("0"))
