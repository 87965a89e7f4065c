"""The search's board as the player's own tiles, with where each came from."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from companion.rules.grid.layout import Cell, Grid
from companion.rules.grid.ruling import Wild
from companion.rules.tile import Tile
from companion.solver.board import Board, cell_of, spot_of
from companion.solver.puzzle import Puzzle, Spelling
from companion.solver.solution import LaidWord, Move


@dataclass(frozen=True)
class Arrangement:
    grid: Grid  # from row 0 and column 0
    moves: tuple[Move, ...]
    wilds: tuple[Wild, ...]
    words: dict[LaidWord, tuple[Cell, ...]]
    unused: tuple[Tile, ...]


def arranged(board: Board, puzzle: Puzzle, spelling: Spelling) -> Arrangement:
    cells = {spot: cell_of(spot) for spot in sorted(board.letters)}
    top, left = (min((cell[axis] for cell in cells.values()), default=0) for axis in (0, 1))
    cells = {spot: (row - top, col - left) for spot, (row, col) in cells.items()}
    shift = _best_shift(board, spelling.board)
    tiles: dict[Cell, Tile] = {}
    free: defaultdict[str, list[tuple[Tile, Cell | None]]] = defaultdict(list)
    for source, tile in sorted(puzzle.grid.tiles.items()):
        if board.tile_at(spot := spot_of(source) + shift) == spelling.of[tile]:
            tiles[cells[spot]] = tile
        else:
            free[spelling.of[tile]].append((tile, source))
    for tile in puzzle.leftovers:
        free[spelling.of[tile]].append((tile, None))
    moves = []
    for spot, cell in cells.items():
        if cell not in tiles:
            tiles[cell], came_from = free[board.tile_at(spot) or ""].pop(0)
            moves.append(Move(tiles[cell].face, came_from, cell))
    left_over = sorted((held for kind in free.values() for held in kind), key=lambda held: held[0].face)
    moves += [Move(tile.face, came_from, None) for tile, came_from in left_over if came_from]
    wilds = {cells[spot]: board.letters[spot] for spot in sorted(board.wilds)}
    grid = Grid(tiles)
    words = {
        LaidWord(
            "".join(wilds.get(c) or spelling.laid_as[tiles[c]] for c in run.cells),
            *run.cells[0],
            run.direction,
        ): run.cells
        for run in grid.runs()
    }
    return Arrangement(
        grid,
        tuple(sorted(moves, key=lambda move: move.source is None)),
        tuple(Wild(*cell, letter) for cell, letter in wilds.items()),
        words,
        tuple(tile for tile, _ in left_over),
    )


def _best_shift(board: Board, given: Board) -> int:
    """A grid that was built afresh may still have part of the player's, somewhere."""
    spots = defaultdict(list)
    for spot in board.letters:
        spots[board.tile_at(spot)].append(spot)
    votes = Counter(spot - home for home, tile in given.letters.items() for spot in spots[tile])
    return max(votes, key=lambda shift: (votes[shift], -abs(shift)), default=0)
