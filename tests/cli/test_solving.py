"""`bananas solve` and `bananas anagram`."""

import pytest


def test_the_json_and_the_exit_status(bananas):
    solved = bananas("solve", "bananagrams", "--json")
    assert (solved.status, solved.lines[0]["solved"], solved.lines[0]["unused"]) == (0, True, "")
    stuck = bananas("solve", "CATSQ", "--dictionary", "everyday", "--json")
    assert (stuck.status, stuck.lines[0]["solved"], stuck.lines[0]["unused"]) == (1, False, "Q")


def test_a_seed_gives_the_same_grid_however_the_letters_are_typed(bananas):
    assert bananas("solve", "bananagrams", "--seed", 4) == bananas("solve", *"SMARGANANAB", "--seed", 4)


def test_a_typed_grid_shows_which_tiles_move(bananas, saved):
    result = bananas("solve", saved("grid.txt", "CAT\n..Q\n"), "--letters", "UI", "--seed", 1)
    assert result.status == 0
    assert "Move Q from row 1, column 2 of your grid to" in result.out
    assert result.out.endswith("It can be done, by moving 1 tile.\n")


def test_a_photo(bananas, samples):
    (solution,) = bananas("solve", samples / "good.jpg", "--letters", "S", "--json").lines
    assert (solution["solved"], solution["moved"], solution["given"]["letters"]) == (True, 0, "S")


def test_a_hint_gives_no_more_away_than_was_asked(bananas):
    said = [bananas("solve", "ZOO", "--hint", n, "--seed", 1).out.splitlines() for n in (1, 2, 3)]
    assert said[2] == ["It can be done.", "Start with the Z.", "Make the word ZOO."]
    assert said[:2] == [said[2][:1], said[2][:2]]


def test_a_par(bananas):
    for flags in ([], ["--hint", 1]):
        assert bananas("solve", "SANANAB", "--fewest-words", *flags).out.endswith(
            "The par to beat is 1 word.\n"
        )


@pytest.mark.parametrize("arguments", [["grid.txt"], ["grid", "--letters", "S"], ["photos/today"]])
def test_a_mistyped_file_is_not_taken_for_letters(bananas, arguments):
    result = bananas("solve", *arguments)
    assert (result.status, result.out) == (2, "")
    assert arguments[0] in result.err


def test_anagrams(bananas):
    assert bananas("anagram", "o z o", "--min-length", 3, "--json").lines == [{"words": ["ZOO"]}]
    none = bananas("anagram", "QQ")
    assert (none.status, none.out) == (0, "These letters spell no word.\n")
    bad = bananas("anagram", "C4T", "--json")
    assert (bad.status, bad.lines[0]["error"]["code"]) == (2, "bad_letters")
