from dataclasses import replace

import numpy as np
import pytest

from tools.samples import STYLE
from vision.photo.opening import Photo
from vision.reader import Reader
from vision.training.render.shots import Shot, lay_rows, shoot


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def lay():
    """Tiles for a grid given as rows with spaces between; # is a face-down tile."""
    return lambda rows, untidiness=0.5: lay_rows(np.random.default_rng(1), rows.split(), untidiness)


@pytest.fixture(scope="session")
def photograph(training_fonts):
    """A rendered photo of some tiles. Keywords are those of Shot."""

    def take(tiles, style=STYLE, **conditions):
        pixels = shoot(np.random.default_rng(2), replace(Shot(), **conditions), tiles, style)
        return Photo.from_array(pixels, "render")

    return take
