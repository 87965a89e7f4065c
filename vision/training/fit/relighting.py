"""Changes of light made afresh for each training example, so that one scene teaches many lessons."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.training.render.stage import Random, log_uniform


def relit(rng: Random, pixels: Pixels, shadow_chance: float) -> Pixels:
    """Now and then with a hard shadow's edge across it, glare, a strong colour cast, or no colour."""
    if rng.random() < shadow_chance:
        for _ in range(1 + len(pixels) // 100 * rng.integers(3)):
            pixels = _shadowed(rng, pixels)
    choice = rng.random()
    if choice < 0.05:
        return cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if choice < 0.2:
        cast = np.exp(rng.normal(0.05, 0.2) * np.array([1, 0, -1.5]))
        return cv2.transform(np.ascontiguousarray(pixels), np.diag(cast / cast.max()))
    if choice < 0.23:
        return _veiled(rng, pixels)
    return pixels


def _veiled(rng: Random, pixels: Pixels) -> Pixels:
    """Glare leaves little contrast, and the sensor's noise as it was."""
    veil = rng.uniform(0.2, 0.6)
    noise = rng.uniform(0.5, 3) * rng.standard_normal((*pixels.shape[:2], 1), np.float32)
    return np.clip(pixels * np.float32(1 - veil) + veil * rng.uniform(150, 255) + noise, 0, 255).astype(
        np.uint8
    )


def _shadowed(rng: Random, pixels: Pixels) -> Pixels:
    """A band of shade, as an arm, a bottle or a window frame throws."""
    side, angle = len(pixels), rng.uniform(0, 2 * np.pi)
    across = (
        _coordinates(side) @ np.array([np.cos(angle), np.sin(angle)], np.float32)
        - rng.uniform(-0.4, 0.3) * side
    )
    inside = np.minimum(across, log_uniform(rng, 14, 150) - across) / log_uniform(rng, 1, 8) + 0.5
    depth = rng.uniform(0.2, 0.62) * (1 + rng.normal(0.04, 0.1) * np.array([1, 0, -1.5]))
    light = 1 - np.clip(inside, 0, 1)[..., None] * np.clip(depth, 0, 0.8).astype(np.float32)
    return np.asarray((pixels * light).astype(np.uint8))


@cache
def _coordinates(side: int) -> Floats:
    return np.asarray(np.mgrid[:side, :side].transpose(1, 2, 0) - side / 2, np.float32)
