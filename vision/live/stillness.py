"""When a grid has held still for long enough to be judged, for the command's camera and the page's."""

from dataclasses import dataclass
from math import dist

from vision.reading import Point, Reading

STILL_LOOKS = 3  # the fewest frames of which two can outvote one
_LOOKS_WITH_ADVICE = 8  # where a person is shown the advice: time to act on it
_STILL_WITHIN = 0.5  # how far a tile may move from where it first lay, in tiles


@dataclass(frozen=True)
class Stillness:
    """Where the largest grid's tiles have lain, and for how many looks."""

    tiles: tuple[tuple[int, int, float, float], ...] = ()  # row, column, x and y
    looks: int = 0

    def after(self, reading: Reading) -> "Stillness":
        if not reading.grids:
            return Stillness()
        seen = reading.grids[0].tiles
        tiles = tuple((tile.row, tile.col, *_centre(tile.corners)) for tile in seen)
        within = _STILL_WITHIN * sum(dist(*tile.corners[:2]) for tile in seen) / len(seen)
        stayed = len(tiles) == len(self.tiles) and all(
            now[:2] == then[:2] and dist(now[2:], then[2:]) < within
            for now, then in zip(tiles, self.tiles, strict=True)
        )
        return Stillness(self.tiles, self.looks + 1) if stayed else Stillness(tiles, 1)

    def is_enough(self, *, advice_is_shown: bool = False) -> bool:
        return self.looks >= (_LOOKS_WITH_ADVICE if advice_is_shown else STILL_LOOKS)


def _centre(corners: tuple[Point, ...]) -> Point:
    x, y = (round(sum(axis) / len(corners), 1) for axis in zip(*corners, strict=True))
    return x, y
