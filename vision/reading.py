"""What the reader saw. `dataclasses.asdict` of these values is their JSON form."""

from dataclasses import dataclass

Cell = tuple[int, int]
Point = tuple[float, float]
# From the top left as the tile reads, then along its top, in pixels of the upright photo at full size.
Corners = tuple[Point, ...]

EMPTY = "."


@dataclass(frozen=True)
class GridTile:
    row: int
    col: int
    letter: str
    confidence: float
    corners: Corners


@dataclass(frozen=True)
class LooseTile:
    letter: str
    confidence: float
    corners: Corners


@dataclass(frozen=True)
class Doubt:
    """A cell that a person should look at or, with no row and column, a doubt about the whole grid."""

    row: int | None
    col: int | None
    kind: str
    reason: str
    options: tuple[str, ...] = ()  # likeliest first; EMPTY means no tile
    corners: Corners = ()


@dataclass(frozen=True)
class Grid:
    rows: tuple[str, ...]
    cut_off: bool
    tiles: tuple[GridTile, ...]
    doubts: tuple[Doubt, ...]
    # Cells beside a tile that the photo's edge hides, so that a word may go on there.
    out_of_frame: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Advice:
    """What to change for a better photo."""

    kind: str
    message: str


@dataclass(frozen=True)
class Reading:
    photo: str
    width: int
    height: int
    ms: int
    grids: tuple[Grid, ...]
    loose: tuple[LooseTile, ...]
    face_down: int
    advice: tuple[Advice, ...] = ()


@dataclass(frozen=True)
class CountedTile:
    face_up: bool
    corners: Corners


@dataclass(frozen=True)
class Count:
    face_down: int
    face_up: int
    sure: bool
    width: int
    height: int
    tiles: tuple[CountedTile, ...]
    advice: tuple[Advice, ...] = ()
