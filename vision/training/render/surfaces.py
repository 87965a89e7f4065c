"""Table tops, cloths and floors, as square textures."""

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Floats, Pixels
from vision.training.render.stage import Random, log_uniform

SIDE = 512
# Sample photographs that scikit-image ships.
_PHOTOGRAPHS = (
    "astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png "
    "motorcycle_left.png motorcycle_right.png page.png rocket.jpg text.png ihc.png"
)


def noise(rng: Random, across: int, down: int, size: tuple[int, int] = (SIDE, SIDE)) -> Floats:
    """Smooth noise with about that many bumps each way."""
    return cv2.resize(rng.standard_normal((down, across), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _clouds(rng: Random, roughness: float) -> Floats:
    return np.asarray(sum(roughness**octave * noise(rng, 3 << octave, 3 << octave) for octave in range(7)))


def any_colour(rng: Random) -> tuple[int, ...]:
    colour = rng.uniform(10, 250) + rng.normal(0, rng.choice([5, 25, 70]), 3)
    return tuple(int(channel) for channel in np.clip(colour, 0, 255))


def _tinted(colour: Floats | tuple[int, ...], shade: Floats) -> Floats:
    return np.asarray(np.asarray(colour, np.float32) * (1 + shade[..., None]))


def _plain(rng: Random, colour: Floats | tuple[int, ...] | None = None) -> Floats:
    shade = rng.uniform(0, 0.02) * _clouds(rng, 0.6) + log_uniform(rng, 0.003, 0.05) * noise(rng, 300, 300)
    return _tinted(any_colour(rng) if colour is None else colour, shade)


def _white(rng: Random) -> Floats:
    return _plain(rng, rng.uniform(200, 250) + rng.normal(0, 3, 3))


def _cream(rng: Random) -> Floats:
    return _plain(rng, np.array([236, 224, 192]) * rng.uniform(0.88, 1.04) + rng.normal(0, 4, 3))


def _wood(rng: Random) -> Floats:
    rows, cols = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    rings = rows / rng.uniform(2, 9) + rng.uniform(1, 6) * noise(rng, 4, 7)
    shade = rng.uniform(0.02, 0.12) * noise(rng, int(rng.integers(6, 110)), 300) + 0.06 * noise(rng, 3, 14)
    shade -= rng.uniform(0, 0.5) * np.maximum(noise(rng, int(rng.integers(15, 70)), 250) - 1.2, 0)  # pores
    for _ in range(rng.integers(7)):
        x, y, radius = *rng.uniform(0, SIDE, 2), rng.uniform(3, 14)
        away = np.hypot((cols - x) / rng.uniform(1, 2.2), rows - y) / radius
        rings += 14 * np.exp(-away / 2.5)
        shade -= rng.uniform(0.2, 0.7) * np.exp(-((away - rng.choice([0, 1])) ** 2) * 3)
    shade += rng.uniform(0.02, 0.14) * np.sin(rings) ** 3
    warmth = rng.uniform(0, 1.2)
    return _tinted(rng.uniform(45, 235) * np.array([1, 1 - 0.27 * warmth, 1 - 0.53 * warmth]), shade)


def _parquet(rng: Random) -> Floats:
    grain = _wood(rng)
    floor = grain.copy()
    width, planks = int(rng.integers(14, 60)), int(rng.integers(2, 6))
    block, seam = width * planks, rng.uniform(0.3, 0.9)
    for top in range(0, SIDE, block):
        for left in range(0, SIDE, block):
            square = floor[top : top + block, left : left + block]
            square = square.swapaxes(0, 1) if (top + left) // block % 2 else square
            for start in range(0, len(square), width):
                plank = square[start : start + width]
                y, x = rng.integers(SIDE - block, size=2)
                plank[:] = grain[y : y + plank.shape[0], x : x + plank.shape[1]] * rng.uniform(0.8, 1.15)
                plank[0] *= seam
                plank[:, 0] *= seam
    return floor


def scatter_shapes(rng: Random, canvas: Pixels, count: int, largest: float, colours: int = 7) -> None:
    palette = [any_colour(rng) for _ in range(colours)] + [(230, 220, 190), (25, 22, 25)]
    for radius in sorted((log_uniform(rng, 2, largest) for _ in range(count)), reverse=True):
        centre = rng.uniform(0, canvas.shape[1::-1])
        lobes, angles = rng.integers(2, 9), np.linspace(0, 2 * np.pi, rng.choice([4, 5, 30, 30]))
        reach = radius * (1 + rng.uniform(0, 0.5) * np.cos(lobes * angles))
        angles += rng.uniform(0, 7)
        outline = [
            (centre + np.column_stack([reach * np.cos(angles), reach * np.sin(angles)])).astype(np.int32)
        ]
        if rng.random() < 0.75:
            cv2.fillPoly(canvas, outline, palette[rng.integers(len(palette))], cv2.LINE_AA)
        if rng.random() < 0.5:
            colour, weight = palette[rng.integers(len(palette))], int(rng.integers(1, 4))
            cv2.polylines(canvas, outline, bool(rng.integers(2)), colour, weight, cv2.LINE_AA)


def _rug(rng: Random) -> Floats:
    rug = np.full((SIDE, SIDE, 3), any_colour(rng) if rng.random() < 0.5 else (205, 195, 160), np.uint8)
    scatter_shapes(rng, rug, int(log_uniform(rng, 150, 1800)), rng.uniform(10, 45))
    return np.asarray(rug * (1 + rng.uniform(0, 0.12) * noise(rng, 250, 250)[..., None]))


def _checked(rng: Random) -> Floats:
    """Gingham, a chessboard, dots or a tiled floor: squares that are not letter tiles."""
    rows, cols = np.mgrid[:SIDE, :SIDE] / rng.choice([16, 21.33, 32, 42.67, 64])
    line = rng.uniform(0.03, 0.14)
    share = [
        (rows.astype(int) % 2 + cols.astype(int) % 2) / 2,
        (rows.astype(int) + cols.astype(int)) % 2,
        np.hypot(rows % 1 - 0.5, cols % 1 - 0.5) < rng.uniform(0.1, 0.4),
        np.maximum(np.abs(rows % 1 - 0.5), np.abs(cols % 1 - 0.5)) > 0.5 - line / 2,
    ][rng.choice([0, 1, 2, 3, 3])].astype(np.float32)[..., None]
    ground = _white(rng) if rng.random() < 0.5 else _plain(rng)
    return np.asarray(ground * (1 - share) + np.array(any_colour(rng)) * share)


def _woven(rng: Random) -> Floats:
    threads = int(rng.integers(60, 300))
    weave = noise(rng, threads, 12) + noise(rng, 12, threads) + noise(rng, threads, threads)
    return _tinted(any_colour(rng), rng.uniform(0.02, 0.14) * weave)


def _scratched(rng: Random) -> Floats:
    top: Pixels = np.clip(_MAKERS[rng.choice(["wood", "plain", "white"])](rng), 0, 255).astype(np.uint8)
    scatter_shapes(rng, top, int(rng.integers(10, 90)), 9, colours=2)
    return top


def _photograph(rng: Random) -> Floats:
    with (files("skimage") / "data" / str(rng.choice(_PHOTOGRAPHS.split()))).open("rb") as file:
        whole = Image.open(file).convert("RGB")
    side = min(whole.size) * rng.uniform(0.4, 1)
    left, top = rng.uniform(0, np.array(whole.size) - side)
    photo = np.asarray(whole.resize((SIDE, SIDE), box=(left, top, left + side, top + side)), np.float32)
    return np.asarray(
        photo[..., rng.permutation(3) if rng.random() < 0.5 else [0, 1, 2]] * rng.uniform(0.7, 1.3, 3)
    )


def _pebbled(rng: Random) -> Floats:
    """Laminate or leather, whose fine relief sparkles in patches."""
    sparkle = np.clip(0.6 + 0.5 * noise(rng, 4, 4), 0, 2) * noise(rng, *rng.integers(120, 450, 2))
    return _tinted(rng.uniform(40, 235) + rng.normal(0, 4, 3), rng.uniform(0.02, 0.14) * sparkle)


def _crumpled(rng: Random) -> Floats:
    """Paper, a napkin or a plastic bag."""
    creases = np.abs(_clouds(rng, 0.5)) + np.abs(_clouds(rng, 0.55))
    relief = cv2.Sobel(creases, -1, 1, 0) * rng.uniform(0.03, 0.25)
    paper = _white(rng) if rng.random() < 0.6 else _plain(rng)
    return np.asarray(paper * (1 + np.minimum(relief, 0.08))[..., None])


def _backdrop(rng: Random) -> Floats:
    """The burnt-out white, or dead black, of a studio picture."""
    return np.full((SIDE, SIDE, 3), 255 if rng.random() < 0.75 else 8, np.float32)


def _striped(rng: Random) -> Floats:
    """Ticking, a deckchair's canvas or a bamboo mat."""
    stripes = np.repeat([any_colour(rng) for _ in range(4)], rng.integers(2, 40, 4), axis=0)
    return np.asarray(np.resize(stripes, (SIDE, 3)) * (1 + 0.05 * noise(rng, 300, 100)[..., None]))


def _scribbled(rng: Random) -> Floats:
    """Cracks, threads and pen lines, which wander and now and then close a loop."""
    ground = np.clip(_white(rng) if rng.random() < 0.6 else _plain(rng), 0, 255).astype(np.uint8)
    lines, bending = ground.copy(), rng.uniform(0.2, 0.9)
    for _ in range(rng.integers(15, 90)):
        headings = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.normal(0, 0.1), bending, 70))
        path = rng.uniform(0, SIDE, 2) + 3 * np.cumsum([np.cos(headings), np.sin(headings)], axis=1).T
        cv2.polylines(
            lines, [path.astype(np.int32)], False, (40, 40, 40), int(rng.integers(1, 4)), cv2.LINE_AA
        )
    depth = rng.uniform(0.2, 0.8)
    return np.asarray(depth * cv2.GaussianBlur(lines, (0, 0), rng.uniform(0.4, 1.5)) + (1 - depth) * ground)


def _speckled(rng: Random) -> Floats:
    """Terrazzo, chipboard or a printed cloth, whose flecks must not pass for letters and pictures."""
    ground = _MAKERS[rng.choice(["plain", "plain", "cream", "wood"])](rng)
    for _ in range(rng.integers(1, 4)):
        flecks = noise(rng, *(log_uniform(rng, 25, 170) * rng.uniform(0.8, 1.25, 2)).astype(int))
        cover = np.clip((flecks - rng.uniform(0.2, 1.9)) * log_uniform(rng, 1, 8), 0, 1)[..., None]
        colour = ground * rng.uniform(0.1, 0.7) if rng.random() < 0.6 else np.array(any_colour(rng))
        ground = ground + cover * (colour - ground)
    return ground


def _cloth(rng: Random) -> Floats:
    """A pale weave, whose threads draw faint squares."""
    threads, length = int(rng.integers(80, 450)), int(rng.integers(4, 60))
    weave = rng.uniform(0.008, 0.04) * (noise(rng, threads, length) + noise(rng, length, threads))
    return _tinted(rng.uniform(170, 245) + rng.normal(0, 8, 3), weave + 0.02 * _clouds(rng, 0.4))


def _overlaid(rng: Random) -> Floats:
    """Two patterns across each other, for tables unlike any one of them."""
    one, other = (_MAKERS[name](rng) for name in rng.choice([*["striped"] * 5, "checked", "woven", "rug"], 2))
    share = rng.uniform(0.35, 0.65)
    return np.asarray(share * one + (1 - share) * other.swapaxes(0, 1))


def _marble(rng: Random) -> Floats:
    veins = np.exp(-np.abs(_clouds(rng, 0.55)) * rng.uniform(5, 14))
    return _tinted(rng.uniform(150, 245) + rng.normal(0, 6, 3), -rng.uniform(0.2, 0.6) * veins)


def _granite(rng: Random) -> Floats:
    grains = int(rng.integers(50, 200))
    flecks = np.sign(noise(rng, grains, grains) - 0.6) + np.sign(noise(rng, grains, grains) + 0.8)
    return _tinted(any_colour(rng), rng.uniform(0.08, 0.25) * flecks)


def _tartan(rng: Random) -> Floats:
    threads = np.repeat([any_colour(rng) for _ in range(7)], rng.integers(2, 30, 7), axis=0)
    stripes = np.resize(np.concatenate([threads, threads[::-1]]), (SIDE, 3))
    return np.asarray((stripes[None] + stripes[:, None]) / 2 * (1 + 0.04 * noise(rng, 400, 400)[..., None]))


def _cork(rng: Random) -> Floats:
    return _tinted(
        np.array([200, 160, 115]) * rng.uniform(0.8, 1.15), -0.12 * np.abs(noise(rng, 140, 110)) ** 2
    )


def _linen(rng: Random) -> Floats:
    folds = np.abs(noise(rng, 5, 3)) * 0.05 + 0.015 * (noise(rng, 400, 30) + noise(rng, 30, 400))
    return _tinted(np.array([240, 230, 205]) if rng.random() < 0.5 else np.array([245, 245, 243]), -folds)


_MAKERS: dict[str, Callable[[Random], Floats]] = {
    maker.__name__[1:]: maker
    for maker in (
        *(_plain, _white, _cream, _wood, _parquet, _rug, _checked, _woven, _scratched, _photograph),
        *(_marble, _granite, _tartan, _cork, _linen, _pebbled, _crumpled, _backdrop),
        *(_striped, _scribbled, _overlaid, _speckled, _cloth),
    )
}
HELD_OUT = ("marble", "granite", "tartan", "cork", "linen")
# These come up more often.
_COMMONEST = ("wood", "parquet", "rug", "white", "cream", "checked", *("overlaid", "speckled") * 2)
TRAINED = (*(name for name in _MAKERS if name not in HELD_OUT), *_COMMONEST)


@lru_cache(maxsize=1500)
def surface(name: str, number: int) -> Pixels:
    rng = np.random.default_rng([list(_MAKERS).index(name), number])
    return np.clip(_MAKERS[name](rng), 0, 255).astype(np.uint8)
