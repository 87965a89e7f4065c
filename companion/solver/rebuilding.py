"""Builds, takes the last words back and builds again, keeping the best grid so far."""

import random
from collections.abc import Iterator, Mapping

from companion.rules.tile import WILD
from companion.solver.board import AROUND, Board, Spot
from companion.solver.completion import completed
from companion.solver.effort import Effort
from companion.solver.laying import Layer, Style
from companion.solver.vocabulary import Vocabulary
from companion.solver.word_index import LAST_TIER

_LAST_FEW = 3  # so few tiles are tried in every place, on the ends of words and beside them too
_STEPS_FOR_THE_LAST_FEW = 150
_RETRIES = 4  # and one more for each word, before it starts afresh
_TAKING_BACK_ANOTHER = 0.55


def attempts(
    start: Board, words: Vocabulary, style: Style, rng: random.Random, effort: Effort
) -> Iterator[Board]:
    """Good grids that keep the tiles of `start`. A board changes once the next is asked for."""
    board, laid, retries = start.copy(), list[list[Spot]](), 0
    layer = Layer(board, words, style, rng, effort)
    yield board
    while retries <= _RETRIES + len(laid):
        while board.unused and (spots := layer.lay_a_word()):
            laid.append(spots)
            yield board
        if board.letters and 0 < board.unused <= _LAST_FEW:
            finished = None
            with effort.at_most(_STEPS_FOR_THE_LAST_FEW + 2 * len(board.letters)):
                finished = completed(board, words, max([style.tier, *_needed(board, style.awkward)]), effort)
            if finished:
                yield finished
        if not laid:
            return
        board.lift(laid.pop())
        while laid and rng.random() < _TAKING_BACK_ANOTHER:
            board.lift(laid.pop())
        retries += 1


def loosened(board: Board, words: Vocabulary, tiles: int, rng: random.Random) -> Board:
    """A good grid, or a bare table, within this one: its faults are lifted, and then about so many tiles."""
    board = board.copy()
    _lift_faults(board, words, rng)
    keeping = len(board.letters) - tiles
    for _ in range(tiles):
        if len(board.letters) > max(keeping, 0):
            trial = _without_an_end(board, words, rng)
            board = trial if len(trial.letters) >= keeping else board
    return board


def _without_an_end(board: Board, words: Vocabulary, rng: random.Random) -> Board:
    board = board.copy()
    board.lift([_outermost(board, list(board.letters), rng)])
    _lift_faults(board, words, rng)
    return board


def _lift_faults(board: Board, words: Vocabulary, rng: random.Random) -> None:
    while bad := [run for run in board.runs() if not words.is_good(board.word_on(run), LAST_TIER)]:
        board.lift([_outermost(board, list(rng.choice(bad)), rng)])
    groups = board.groups()
    for group in groups[1:]:
        board.lift(group)
    board.lift([spot for spot, letter in board.letters.items() if letter == WILD])  # it lay alone


def _outermost(board: Board, spots: list[Spot], rng: random.Random) -> Spot:
    return min(spots, key=lambda spot: sum(spot + way in board.letters for way in AROUND) + rng.random())


def _needed(board: Board, awkward: Mapping[str, int]) -> list[int]:
    return [tier for letter, tier in awkward.items() if letter in board.rack]
