"""Times the solver on seeded random hands, with the judge checking every grid.

python -m tools.benchmark_solver --hands 500 --seed 1
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median, quantiles

from companion import HouseRules, Solution, judge_grid, solve
from companion.rules.tileset import ENGLISH

_SET = list(Counter(ENGLISH.counts).elements())
_HAND = 21
_SECONDS = 1
_HANDS_FOR_A_WHOLE_SET = 10  # a whole set takes about as long as so many hands


def _row(name: str, cases: int, rules: HouseRules, solving: Callable[[int], Solution]) -> str:
    solving(-1)  # so that the dictionary is loaded
    times, found = [], []
    for number in range(cases):
        started = time.perf_counter()
        found.append(solving(number))
        times.append(1000 * (time.perf_counter() - started))
    solved = [solution for solution in found if solution.solved]
    assert all(judge_grid(solution.rows, rules=rules).verdict == "bananas" for solution in solved)
    moves = Counter(solution.moved for solution in solved)
    remark = f"{median(len(solution.words) for solution in solved):g} words"
    if found[0].given.rows:
        remark = ", ".join(f"{moves[moved]} move {moved}" for moved in sorted(moves))
        remark += f"; {sum(solution.fewest_moves for solution in solved)} proved fewest"
    impossible = sum(solution.impossible for solution in found)
    timing = f"{median(times):.1f} ms | {quantiles(times, n=20)[-1]:.0f} ms"
    return f"| {name} | {len(solved)} of {cases} | {impossible} | {timing} | {remark} |"


def rows(hands: int, seed: int, dictionary: str) -> Iterator[str]:
    rules = HouseRules(dictionary=dictionary)

    def drawn(number: int, tiles: int) -> str:
        return "".join(random.Random(f"{seed} {number}").sample(_SET, tiles))

    def afresh(tiles: int, *, fewest_words: bool = False) -> Callable[[int], Solution]:
        return lambda n: solve(
            drawn(n, tiles), rules=rules, seconds=_SECONDS, seed=n, fewest_words=fewest_words
        )

    grids = [
        (found.rows, drawn(n, _HAND + 1)[-1]) for n in range(hands) if (found := afresh(_HAND)(n)).solved
    ]

    def peeled(number: int) -> Solution:
        grid, tile = grids[number]
        return solve(tile, grid=grid, rules=rules, seconds=_SECONDS, seed=number)

    sets = max(hands // _HANDS_FOR_A_WHOLE_SET, 2)
    yield "| | solved in 1 s | proved impossible | median | 95th percentile | |"
    yield "|---|---|---|---|---|---|"
    yield _row("21 tiles", hands, rules, afresh(_HAND))
    yield _row("All 144", sets, rules, afresh(len(_SET)))
    yield _row("One peeled tile, added to a good grid of 21", len(grids), rules, peeled)
    yield _row("All 144, in the fewest words", sets, rules, afresh(len(_SET), fewest_words=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--dictionary", default="everyday")
    args = parser.parse_args()
    for row in rows(args.hands, args.seed, args.dictionary):
        print(row, flush=True)


if __name__ == "__main__":
    main()
