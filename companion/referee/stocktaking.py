"""The tiles of a whole set in a photo, and how a set differs from what it should hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.rules.tile import Tile
from companion.rules.tileset import TileSet
from companion.text import counted, listed, titled
from vision.reading import SURE_LETTER, Corners, Reading

_ON_GRIDS = ("unjoined", "face_down", "cut_off")  # advice that asks for a grid
_TWINS = (("N", "Z"), ("M", "W"))  # each is the other, turned


@dataclass(frozen=True)
class StockTile:
    letter: str
    sure: bool
    corners: Corners


@dataclass(frozen=True)
class Stock:
    tiles: tuple[StockTile, ...]
    notes: tuple[str, ...]
    width: int
    height: int


@dataclass(frozen=True)
class Comparison:
    letters: dict[str, int]
    tiles: int
    lost: dict[str, int]
    extra: dict[str, int]
    message: str


def stock_in(reading: Reading) -> Stock:
    tiles = [StockTile(tile.letter, tile.confidence >= SURE_LETTER, tile.corners) for tile in reading.loose]
    for grid in reading.grids:
        tiles += [StockTile(tile.letter, tile.confidence >= SURE_LETTER, tile.corners) for tile in grid.tiles]
    if not tiles:
        advice = (
            " Turn every tile face up." if reading.face_down else "".join(f" {a}" for a in _advice(reading))
        )
        raise CompanionError("no_tiles", f"No face-up tiles were found in the photo.{advice}")
    return Stock(tuple(tiles), tuple(_notes(reading, tiles)), reading.width, reading.height)


def compared(own: TileSet, whole: TileSet) -> Comparison:
    lost, extra = Counter(whole.counts) - Counter(own.counts), Counter(own.counts) - Counter(whole.counts)
    differences = [f"{verb} {_in_words(tiles)}" for verb, tiles in (("lacks", lost), ("has", extra)) if tiles]
    name = titled(whole.name)
    if not differences:
        message = f"That is the whole {name} set."
    else:
        message = f"Beside the {name} set, it {', and '.join(differences)}{' too many' if extra else ''}."
    for one, other in _TWINS:
        if (lost[one] and extra[other]) or (lost[other] and extra[one]):
            message += f" A turned {one} looks like a {other}, so check those."
    return Comparison(own.counts, own.size, dict(lost), dict(extra), message)


def _notes(reading: Reading, tiles: list[StockTile]) -> Iterator[str]:
    if unsure := sum(not tile.sure for tile in tiles):
        yield f"Check the {counted(unsure, 'tile')} with a question mark."
    if reading.face_down:
        yield f"{counted(reading.face_down, 'face-down tile')} had to be left out."
    if any(grid.cut_off for grid in reading.grids):
        yield "Tiles reach the photo's edge, so some may be outside it."
    yield from _advice(reading)


def _advice(reading: Reading) -> list[str]:
    return [piece.message for piece in reading.advice if piece.kind not in _ON_GRIDS]


def _in_words(tiles: Counter[str]) -> str:
    return listed(f"{count} {Tile(face).name}" for face, count in sorted(tiles.items()))
