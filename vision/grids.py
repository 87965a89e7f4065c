"""Turns found tiles into the grids and loose tiles of a reading."""

import numpy as np

from vision.arrays import Floats
from vision.doubts import find_doubts
from vision.frames import as_corners, place, rotations, turned
from vision.lattice import FIRM, Group, find_links, form_groups
from vision.orientation import Upright, set_upright
from vision.overhead import Overhead
from vision.pyramid import Pyramid
from vision.reading import EMPTY, Cell, Doubt, Grid, GridTile, LooseTile
from vision.tiles import Tiles

_FAINT = 0.12
# Points of the cell beside a tile, nearest strip first, for each of the tile's sides.
_STRIPS = np.array([[(depth, lateral) for lateral in (-0.25, 0, 0.25)] for depth in (0.7, 0.9, 1.1)])
_BESIDE = np.array([_STRIPS.reshape(-1, 2) @ rotations(side * np.pi / 2).T for side in range(4)])


def assemble(tiles: Tiles, overhead: Overhead, pyramid: Pyramid) -> tuple[list[Grid], list[LooseTile]]:
    """The grids, largest first, and the face-up tiles outside them."""
    links, face_down = find_links(tiles.frames), tiles.face_down
    grids, loose = [], []
    for group in form_groups(tiles, links):
        lettered = [tile for tile in group.cells if not face_down[tile]]
        if len(lettered) > 1:
            upright = set_upright(group, tiles)
            if not _is_jumble(group, upright):
                group.shift(*(-np.min([group.cells[tile] for tile in lettered], axis=0)).tolist())
                doubts = find_doubts(
                    tiles, group, upright, links, glare=_washed_out(tiles.frames[lettered], pyramid)
                )
                grids.append(
                    _grid(tiles, group, upright, doubts, _out_of_frame(tiles, group, overhead, pyramid))
                )
                continue
        loose += [_loose_tile(tiles, tile) for tile in lettered]
    return sorted(grids, key=lambda grid: -len(grid.tiles)), loose


def _is_jumble(group: Group, upright: Upright) -> bool:
    """Tiles that were pushed together face every way and meet badly. A grid does at most one of those."""
    strains = [link.strain for link in group.links]
    if len(strains) == 1 and strains[0] > FIRM:
        return True
    return bool(upright.agreement < 0.7 and np.mean(strains) > 0.35)


def _grid(
    tiles: Tiles, group: Group, upright: Upright, doubts: list[Doubt], hidden: tuple[Cell, ...]
) -> Grid:
    presence, face_down = tiles.presence, tiles.face_down
    placed = [
        GridTile(
            *cell,
            *_best_letter(tiles, upright.letters[tile], presence[tile]),
            as_corners(turned(tiles.frames[tile], group.turns[tile])),
        )
        for tile, cell in sorted(group.cells.items(), key=lambda item: item[1])
        if not face_down[tile]
    ]
    letters = {(tile.row, tile.col): tile.letter for tile in placed}
    height, width = np.max(list(letters), axis=0) + 1
    rows = tuple("".join(letters.get((row, col), EMPTY) for col in range(width)) for row in range(height))
    return Grid(rows, bool(hidden), tuple(placed), tuple(doubts), hidden)


def _loose_tile(tiles: Tiles, tile: int) -> LooseTile:
    chances = tiles.letters[tile]
    letter, confidence = _best_letter(tiles, chances.sum(axis=1), tiles.presence[tile])
    turn = int(chances[tiles.alphabet.index(letter)].argmax())
    return LooseTile(letter, confidence, as_corners(turned(tiles.frames[tile], turn)))


def _best_letter(tiles: Tiles, chances: Floats, presence: float) -> tuple[str, float]:
    return tiles.alphabet[int(chances.argmax())], round(float(chances.max() * presence), 4)


def _washed_out(frames: Floats, pyramid: Pyramid) -> bool:
    """Whether glare leaves some letters so faint that their neighbours may not show at all."""
    grey = pyramid.crops(frames, 16, 0.8).mean(axis=3).reshape(len(frames), -1)
    ink, paper = np.quantile(grey, (0.03, 0.7), axis=1)
    contrast = 1 - ink / np.maximum(paper, 1)
    return bool(contrast.min() < min(_FAINT, np.quantile(contrast, 0.75) / 3))


def _out_of_frame(tiles: Tiles, group: Group, overhead: Overhead, pyramid: Pyramid) -> tuple[Cell, ...]:
    """Cells beside the grid that the photo's edge cuts, unless a strip of bare table shows in them."""
    members = list(group.cells)
    points = place(tiles.frames[members][:, None], _BESIDE)
    shown = pyramid.contains(points)
    tile_shows = (overhead.face_chance(points) * shown).sum(axis=2) > 0.5 * shown.sum(axis=2)
    hidden = ~shown.all(axis=2) & (tile_shows | (shown[..., :3].sum(axis=2) < 2))
    cells = {group.beside(members[at], side) for at, side in np.argwhere(hidden)}
    return tuple(sorted(cells - set(group.cells.values())))
