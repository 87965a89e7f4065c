"""A solution in steps: whether it can be done, which tile to move, the word, and the whole grid."""

from collections import Counter
from collections.abc import Sequence

from companion.rules.tile import Tile
from companion.solver.arrangement import Arrangement
from companion.solver.search import Outcome
from companion.solver.solution import Hint, Move
from companion.text import counted, listed

_MOST_NAMED = 12  # tiles in one sentence


def hints_for(
    found: Arrangement, outcome: Outcome, hopeless: Sequence[Tile], *, has_grid: bool
) -> list[Hint]:
    moved = [move for move in found.moves if move.source]
    first = Hint("possible", _whether(found, outcome, hopeless, len(moved) if has_grid else None))
    placed = [move for move in found.moves if move.target]
    if not placed:
        return [first]
    move = placed[0] if placed[0].source else _first_to_lay(found, placed)
    word = max(
        (word for word, cells in found.words.items() if move.target in cells), key=lambda w: len(w.word)
    )
    if moved:
        tiles = _named([Tile(each.tile) for each in moved])
        which = Hint("tile", f"Take {tiles} out of the grid.", tuple(m.source for m in moved if m.source))
    else:
        which = Hint("tile", f"Start with {_named([Tile(move.tile)])}.")
    whole = f"This grid has {counted(len(found.words), 'word')}"
    rest = f", and leaves {_named(found.unused)}" if found.unused else ""
    return [first, which, Hint("word", f"Make the word {word.word}."), Hint("grid", f"{whole}{rest}.")]


def _whether(found: Arrangement, outcome: Outcome, hopeless: Sequence[Tile], moved: int | None) -> str:
    if outcome.is_impossible and hopeless:
        tiles = " or ".join(dict.fromkeys(tile.name for tile in hopeless))
        return f"It is impossible: these tiles make no word with {tiles}."
    if outcome.is_impossible:
        return "It is impossible: no grid uses all of these tiles."
    if found.unused:
        why = "No whole grid was found " + (
            "in time" if outcome.is_out_of_time else "with words that are offered"
        )
        return f"{why}. The best leaves {counted(len(found.unused), 'tile')}." if found.grid else f"{why}."
    if moved is None:
        return "It can be done."
    if not found.moves:
        return "It is done already: the grid is good."
    return (
        f"It can be done, by moving {counted(moved, 'tile')}."
        if moved
        else "It can be done, with the grid as it is."
    )


def _first_to_lay(found: Arrangement, placed: Sequence[Move]) -> Move:
    """One of a word that joins the tiles that stay or, with none, of the longest word."""
    targets = {move.target: move for move in placed}
    new = [cells for cells in found.words.values() if not targets.keys().isdisjoint(cells)]
    cells = max(new, key=lambda cells: (not targets.keys() >= set(cells), len(cells)))
    return next(targets[cell] for cell in cells if cell in targets)


def _named(tiles: Sequence[Tile]) -> str:
    if len(tiles) > _MOST_NAMED:
        return counted(len(tiles), "tile")
    kinds = Counter(tile.name for tile in tiles).items()
    return listed(f"the {name}" if count == 1 else f"{count} {name} tiles" for name, count in kinds)
