"""Seeded test photos, in fonts, surfaces and lighting that training never sees.

Each is saved with a label file. Its `conditions:` line is what the benchmark groups results by.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from vision.arrays import Pixels
from vision.reading import EMPTY, PICTURE
from vision.training.render import clutter, fonts, layouts, surfaces
from vision.training.render.shots import Shot, lay_rows, shoot
from vision.training.render.stage import Random, Tile, log_uniform
from vision.training.render.tiles.styles import DIE_THICKNESS, TileStyle, random_make, style_of

_LETTERS = "EEEEEEAAAAIIIIOOOOTTTRRRNNNSSUUDDLLGBCFHMPVWYJKQXZ"
_CYRILLIC = "ОООЕЕЕААИИННТТССРВЛКМДПУЯЫЬГЗБЧЙХЖШЮЦЩЭФ"
_FULL_SET = 144
_DICE_TILT = (
    2 / 3
)  # of that for tiles, so up to 40°: from lower down, a die shows more of its side than its top
SIZES = {"grids": 500, "bunches": 100, "heaps": 40, "empty": 60, "cyrillic": 20, "other-bunches": 100}

Labelled = tuple[Pixels, list[str], dict[str, object]]


def save_scene(folder: Path, part: str, seed: int, number: int) -> None:
    rng = np.random.default_rng([1000 + seed, list(SIZES).index(part), number])
    pixels, label, conditions = _MAKERS[part](rng)
    stem = folder / part / f"{part}-{number:03}"
    stem.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(stem.with_suffix(".jpg"), quality=92)
    label.append("conditions: " + ", ".join(f"{name}={value}" for name, value in conditions.items()))
    stem.with_suffix(".txt").write_text("\n".join(label) + "\n", encoding="utf-8")


def _random_rows(rng: Random, count: int, letters: str = _LETTERS) -> list[str]:
    cells = np.array(layouts.crossword_cells(rng, count))
    cells -= cells.min(axis=0)
    rows = np.full(cells.max(axis=0) + 1, EMPTY)
    rows[cells[:, 0], cells[:, 1]] = rng.choice(list(letters), count)
    return ["".join(row) for row in rows]


def _style(rng: Random, make: str = "cream") -> TileStyle:
    style = style_of(rng, make, str(rng.choice(fonts.HELD_OUT)))
    thickness = style.thickness if make == "dice" else min(style.thickness, 0.4)
    return replace(style, thickness=thickness, pictograms=fonts.HELD_OUT_PICTOGRAMS)


def _random_shot(rng: Random, count: int) -> Shot:
    return Shot(
        surface=str(rng.choice(surfaces.HELD_OUT)),
        tilt=rng.uniform(0, 60),
        seat=rng.uniform(0, 360),
        roll=rng.choice([0, 90, 180, 270]) + rng.normal(0, 8),
        tile_pixels=log_uniform(rng, 12, max(40, 600 / count**0.6)),
        margin=rng.uniform(0.7, 3),
        lighting=str(rng.choice(["room", "shadow", "blinds", "lamp", "dim"])),
        glare=rng.uniform(0.4, 0.8) * (rng.random() < 0.3),
        blur=rng.uniform(0.025, 0.05) * (rng.random() < 0.3),
    )


def _conditions(shot: Shot, count: int) -> dict[str, object]:
    def band(value: float, *tops: int) -> str:
        return next(f"up to {top}" for top in tops if value <= top)

    return {
        "tilt": band(shot.tilt, 20, 40, 50, 60),
        "tile pixels": band(shot.tile_pixels, 16, 30, 60, 400),
        "tiles": band(count, 10, 40, 80, 144),
        "surface": shot.surface,
        "light": shot.lighting,
        "glare": "yes" if shot.glare else "no",
        "blur": "yes" if shot.blur else "no",
    }


def _grid(rng: Random) -> Labelled:
    table = rng.choice(["clear", "crowded", "from the seat"], p=[0.6, 0.3, 0.1])
    count = int(
        rng.choice([rng.integers(2, 11), rng.integers(11, 41), rng.integers(41, 81), rng.integers(81, 145)])
    )
    shot = _random_shot(rng, count)
    make = "cream" if table == "from the seat" else random_make(rng)
    style, pictures = _style(rng, make), rng.random() < 0.15
    if table == "from the seat":
        count, shot = _FULL_SET, replace(shot, tilt=60, seat=rng.normal(0, 10), tile_pixels=12, blur=0)
    elif style.thickness > DIE_THICKNESS:
        shot = replace(shot, tilt=shot.tilt * _DICE_TILT)
    rows = _random_rows(rng, count, _LETTERS + PICTURE * 3 * pictures)
    tiles, label = lay_rows(rng, rows, rng.uniform(0.2, 1)), list(rows)
    for tile in tiles:
        tile.angle += np.pi / 2 * rng.integers(1, 4) * (count > 10 and rng.random() < 0.02)
    layouts.narrowed(tiles, style.width, in_rows=True)
    if table != "clear":
        label += _crowd(rng, tiles, style.width)
        shot = replace(shot, things=tuple(rng.choice(clutter.THINGS, 4)))
    conditions = {"table": table, "make": make, "pictures": "yes" if PICTURE in "".join(rows) else "no"}
    return shoot(rng, shot, tiles, style), label, _conditions(shot, count) | conditions


def _crowd(rng: Random, tiles: list[Tile], width: float) -> list[str]:
    """Add an opponent's grid, upside down behind the first, and stray tiles. Gives their label lines."""
    rows = _random_rows(rng, int(rng.integers(8, 30)))
    theirs = layouts.narrowed(lay_rows(rng, rows), width, in_rows=True)
    layouts.moved(theirs, np.pi + rng.normal(0, 0.3), np.zeros(2))
    while len(layouts.clear_of(theirs, tiles, 2.2)) < len(theirs):
        layouts.moved(theirs, 0, np.array([0, -0.5]))
    tiles += theirs
    strays = ""
    for _ in range(6):
        near = tiles[rng.integers(len(tiles))]
        stray = Tile(
            near.x + rng.normal(0, 3),
            near.y + rng.normal(0, 3),
            rng.uniform(0, 7),
            rng.choice(list(_LETTERS)),
            width=width,
        )
        if layouts.clear_of([stray], tiles, 1.8):
            tiles.append(stray)
            strays += stray.letter
    return ["", *rows, "", f"loose: {strays}"]


def _bunch(rng: Random, make: str = "cream") -> Labelled:
    count = int(rng.integers(1, _FULL_SET + 1))
    in_rows = rng.random() < 0.2
    if in_rows:
        tiles = layouts.lay_cells(rng, layouts.block_cells(rng, count), rng.random())
    else:
        tiles = layouts.jumble(rng, count, rng.choice([0.01, 0.05, 0.2, 0.6]))
    shot = _random_shot(rng, count)
    shot, style = (
        replace(shot, tilt=shot.tilt * 0.75, tile_pixels=max(shot.tile_pixels, 20)),
        _style(rng, make),
    )
    layouts.narrowed(tiles, style.width, in_rows=in_rows)
    return shoot(rng, shot, tiles, style), [f"face_down: {count}"], _conditions(shot, count) | {"make": make}


def _other_bunch(rng: Random) -> Labelled:
    """Dice have no blank side."""
    return _bunch(rng, str(rng.choice(["wood", "wood", "plastic", "dark", "coloured"])))


def _heap(rng: Random) -> Labelled:
    tiles = layouts.heaped(rng, layouts.jumble(rng, int(rng.integers(8, 60)), 0.02), int(rng.integers(3, 30)))
    shot = _random_shot(rng, len(tiles))
    shot = replace(shot, tilt=shot.tilt * 0.75, tile_pixels=max(shot.tile_pixels, 20))
    return shoot(rng, shot, tiles, _style(rng)), ["face_down: heap"], {}


def _empty(rng: Random) -> Labelled:
    subject = str(rng.choice(["keyboard", "page", "puzzle", "tiled floor", "clutter"]))
    shot = replace(_random_shot(rng, 20), margin=3)
    if subject == "tiled floor":
        shot = replace(shot, surface="checked")
    else:
        shot = replace(
            shot, things=tuple(rng.choice(clutter.THINGS, 3)) if subject == "clutter" else (subject,)
        )
    return shoot(rng, shot, [], _style(rng)), [], {"subject": subject}


def _cyrillic(rng: Random) -> Labelled:
    rows = _random_rows(rng, int(rng.integers(15, 50)), _CYRILLIC)
    shot = Shot(
        str(rng.choice(surfaces.HELD_OUT)), tilt=rng.uniform(0, 35), seat=rng.normal(0, 15), tile_pixels=50
    )
    style = replace(
        _style(rng), font=str(rng.choice(["Lato-Semibold.ttf", "PTS55F.ttf", "Manrope-SemiBold.ttf"]))
    )
    return shoot(rng, shot, lay_rows(rng, rows), style), rows, {}


_MAKERS = dict(zip(SIZES, (_grid, _bunch, _heap, _empty, _cyrillic, _other_bunch), strict=True))
