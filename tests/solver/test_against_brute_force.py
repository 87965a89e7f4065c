"""What the solver says that it has proved, against every way to lay a few tiles."""

from collections import Counter
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import HouseRules, anagram, solve

LETTERS = "ABCDE"
# Nonsense with few short words, so that many hands are impossible, or need a block of parallel words.
WORDS = {"AB", "BA", "CD", "AC", "BD", "ABC", "DAD", "BED", "EEC", "CAB", "ABBA", "DECA", "ABCDE", "BEDDA"}
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "nonsense.txt"
    path.write_text("\n".join(sorted(WORDS)), encoding="utf-8")
    return HouseRules(dictionary=str(path))


@cache
def shapes(size):
    if size == 1:
        return {((0, 0),)}
    grown = set()
    for shape in shapes(size - 1):
        for beside in {(r + dr, c + dc) for r, c in shape for dr, dc in STEPS} - set(shape):
            cells = sorted([*shape, beside])
            grown.add(tuple((r - cells[0][0], c - cells[0][1]) for r, c in cells))
    return grown


@cache
def runs(shape):
    """Each as the places of its cells in the shape."""
    found = []
    for r, c in shape:
        for dr, dc in STEPS[:2]:
            run = []
            while (cell := (r + dr * len(run), c + dc * len(run))) in shape:
                run.append(shape.index(cell))
            if len(run) > 1 and (r - dr, c - dc) not in shape:
                found.append(run)
    return found


def good_grids(tiles):
    if "?" in tiles:
        fillings = [
            (order, "".join(order).replace("?", letter))
            for order in set(permutations(tiles))
            for letter in LETTERS
        ]
    else:
        fillings = [(order, order) for order in set(permutations(tiles))]
    return [
        dict(zip(shape, order, strict=True))
        for shape in shapes(len(tiles))
        for order, spelt in fillings
        if all("".join(spelt[at] for at in run) in WORDS for run in runs(shape))
    ]


def most_kept(before, after):
    shifts = Counter(
        (r - row, c - col)
        for (row, col), old in before.items()
        for (r, c), new in after.items()
        if old == new
    )
    return max(shifts.values())


@settings(max_examples=120)
@given(st.text(LETTERS, min_size=2, max_size=5), st.sampled_from(["", "", "E", "A"]))
def test_a_hand_is_solved_or_proved_impossible_as_it_truly_is(rules, letters, more):
    can_be_done = bool(good_grids(letters + more))
    solution = solve(letters + more, rules=rules, seed=1, seconds=60)
    assert (solution.solved, solution.impossible) == (can_be_done, not can_be_done)


@settings(max_examples=40)
@given(st.text(LETTERS, min_size=1, max_size=4))
def test_the_same_with_a_wild_tile(rules, letters):
    can_be_done = bool(good_grids(letters + "?"))
    solution = solve(letters + "?", rules=rules, seed=1, seconds=60)
    assert (solution.solved, solution.impossible) == (can_be_done, not can_be_done)


@settings(max_examples=120)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 2), st.integers(0, 3)), st.sampled_from("AABBCDDE"), min_size=2, max_size=4
    ),
    st.text(LETTERS, max_size=2),
)
def test_no_grid_moves_fewer_tiles(rules, before, leftovers):
    grids = good_grids("".join(before.values()) + leftovers)
    rows = ["".join(before.get((r, c), ".") for c in range(4)) for r in range(3)]
    solution = solve(leftovers, grid=rows, rules=rules, seed=1, seconds=60)
    assert (solution.solved, solution.impossible) == (bool(grids), not grids)
    if grids:
        fewest = len(before) - max(most_kept(before, grid) for grid in grids)
        assert (solution.moved, solution.fewest_moves) == (fewest, True)


@given(st.text(LETTERS + "?", min_size=1, max_size=7))
def test_anagrams_are_all_the_words_that_the_tiles_spell(rules, letters):
    spelt = {word for word in WORDS if (Counter(word) - Counter(letters)).total() <= letters.count("?")}
    found = anagram(letters, rules=rules)
    assert sorted(found) == sorted(spelt)
    assert list(map(len, found)) == sorted(map(len, found), reverse=True)
