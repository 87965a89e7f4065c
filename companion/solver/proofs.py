"""Shows that tiles make no grid at all."""

from collections.abc import Iterable, Mapping

from companion.rules.tile import WILD
from companion.solver.board import Board
from companion.solver.completion import completed
from companion.solver.effort import Effort
from companion.solver.vocabulary import Vocabulary
from companion.solver.word_index import LAST_TIER, TIERS


def commonest_tiers(tiles: Mapping[str, int], words: Vocabulary) -> dict[str, int | None]:
    """For each kind of tile, that of the commonest word with it that the tiles spell, if there is any."""
    found: dict[str, int | None] = dict.fromkeys(tile for tile in tiles if tile != WILD)
    for tier in TIERS:
        for length in range(2, min(sum(tiles.values()), words.index.longest) + 1):
            if not (waiting := [tile for tile, known in found.items() if known is None]):
                return found
            shelf = words.index.shelf(length)
            spelt = shelf.spelt_from(shelf.up_to[tier], tiles)
            for tile in waiting:
                if any(map(words.takes, shelf.listed(spelt & shelf.having(tile)))):
                    found[tile] = tier
    return found


def any_grid(tiles: Iterable[str], words: Vocabulary, effort: Effort) -> Board | None:
    """Every grid has the rarest tile somewhere, so it is enough to try all that can be laid around that."""
    board, shares = Board({}, tiles), words.index.shares
    rarest = min(board.rack, key=lambda tile: (tile == WILD, shares.get(tile, 0)))
    board.put(0, rarest, rarest)
    return completed(board, words, LAST_TIER, effort)
