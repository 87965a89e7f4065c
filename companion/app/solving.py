"""Hints and anagrams. During a hand, a table gives them only if it allows them."""

from dataclasses import dataclass, replace

from companion.app import judging
from companion.app.application import Application
from companion.app.heavy_work import Upload
from companion.app.house_rules import referee_for, table_of
from companion.app.requests.judging import HouseRules
from companion.app.requests.solving import AnagramRequest, SolveOptions, SolveRequest
from companion.referee.puzzles import solve_hand, words_in_hand
from companion.referee.referee import Referee
from companion.rules.game.refusal import Refusal
from companion.solver.solution import Solution
from companion.text import counted


@dataclass(frozen=True)
class Anagrams:
    words: list[str]


def solve(app: Application, asked: SolveRequest) -> Solution:
    referee = _helping_referee(app, asked)
    rows = asked.rows if "".join(asked.rows or ()).strip() else None
    with app.solver_turns.take():
        solution = solve_hand(referee, asked.letters, rows, asked.aim())
    table = table_of(app, asked)
    if table and table.state.lost > 0 and not (asked.letters or rows):  # the books do not say which are lost
        note = f"This par is for the whole set, with the {counted(table.state.lost, 'lost tile')}."
        return replace(solution, notes=(*solution.notes, note))
    return solution


def solve_photo(app: Application, photo: Upload, asked: SolveOptions) -> Solution:
    referee = _helping_referee(app, asked)
    reading = judging.read(app, photo, asked)
    with app.solver_turns.take():
        return solve_hand(referee, asked.letters, reading, asked.aim())


def anagrams(app: Application, asked: AnagramRequest) -> Anagrams:
    referee = _helping_referee(app, asked)
    with app.solver_turns.take():
        return Anagrams(words_in_hand(referee, asked.letters, asked.most))


def _helping_referee(app: Application, asked: HouseRules) -> Referee:
    table = table_of(app, asked)
    if table and not table.state.gives_hints:
        raise Refusal("hints_off", "This table gives no hints during a hand; ask when it is over.")
    return referee_for(app, asked, table)
