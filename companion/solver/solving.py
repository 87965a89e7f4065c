"""From a player's tiles to a solution."""

import random
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.rules.grid.typed import clean_rows
from companion.rules.grid.typed_letters import clean_letters
from companion.solver.arrangement import arranged
from companion.solver.hints import hints_for
from companion.solver.puzzle import Puzzle, Spelling
from companion.solver.search import search
from companion.solver.solution import Given, Solution
from companion.words.lexicon import Lexicon

USUAL_SECONDS = 3
MAX_SECONDS = 3600
_SEEDS = 1_000_000  # few enough to type


@dataclass(frozen=True)
class Aim:
    seconds: float = USUAL_SECONDS
    seed: int | None = None
    fewest_words: bool = False  # and never mind where the tiles lie now


def solve(puzzle: Puzzle, lexicon: Lexicon, aim: Aim) -> Solution:
    if not 0 < aim.seconds <= MAX_SECONDS:
        raise CompanionError(
            "bad_request", f"The time limit is above 0, and at most {MAX_SECONDS:,} seconds."
        )
    seed = random.randrange(_SEEDS) if aim.seed is None else aim.seed
    spelling = Spelling(puzzle, lexicon)
    outcome = search(
        spelling.board, spelling.rules, fewest_words=aim.fewest_words, seed=seed, seconds=aim.seconds
    )
    found = arranged(outcome.board, puzzle, spelling)
    hopeless = [tile for tile in puzzle.tiles if spelling.of[tile] in outcome.hopeless]
    leftovers = sorted(puzzle.leftovers, key=lambda tile: tile.face)
    return Solution(
        solved=not found.unused,
        rows=found.grid.rows,
        unused=clean_letters(found.unused),
        impossible=outcome.is_impossible,
        cells=found.grid.faces,
        wilds=found.wilds,
        words=tuple(found.words),
        moves=found.moves,
        moved=sum(move.source is not None for move in found.moves),
        fewest_moves=outcome.is_fewest,
        hints=tuple(hints_for(found, outcome, hopeless, has_grid=bool(puzzle.grid))),
        given=Given(
            clean_rows(puzzle.grid),
            clean_letters(leftovers),
            puzzle.grid.faces,
            tuple(tile.face for tile in leftovers),
        ),
        seed=seed,
        notes=tuple(
            f"This dictionary has no {tile.face} tile, so it counts as {letters}."
            for tile, letters in spelling.laid_as.items()
            if tile.face != letters
        ),
    )
