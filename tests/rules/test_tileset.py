import pytest

from companion.errors import CompanionError
from companion.rules.tileset import DOUBLE, ENGLISH, TileSet, named_set, parse_tile_set


def test_the_shipped_sets():
    assert (ENGLISH.size, DOUBLE.size, len(ENGLISH.letters)) == (144, 288, 26)
    assert (ENGLISH.counts["E"], ENGLISH.counts["Z"], DOUBLE.counts["Q"]) == (18, 2, 4)
    assert named_set("Double") is DOUBLE


def test_a_name_is_never_a_path():
    with pytest.raises(CompanionError, match="english or double"):
        named_set("pyproject.toml")


@pytest.mark.parametrize(
    "text",
    [
        "A13 Ä2",
        "A-13, Ä - 2",
        "a 13\r\nä 2\r\nq 0",
        "# ours\nA: 13  # one is chipped\nA\u0308 = 2",
        "letter,count\nA,13.0\nÄ,2.0",
        '"A";"13"\n"Ä";"2"',
        '{"A": 13, "Ä": 2}',
        "13 A\n2 Ä",
    ],
)
def test_a_set_reads_the_same_however_it_was_written(text):
    assert parse_tile_set(text).counts == {"A": 13, "Ä": 2}


@pytest.mark.parametrize(
    "line",
    [
        "Total 13",
        "Set 2",
        "Bx3",
        "B? 3",
        "B,?",
        "B",
        "B,NaN",
        "B three",
        "B 1.5",
        "B -2",
        "B,-2",
        "B 3 4",
        "B 1,000",
    ],
)
def test_a_line_that_could_be_misread_is_named(line):
    with pytest.raises(CompanionError, match="Line 2"):
        parse_tile_set(f"letter,count\n{line}\nA 13")


def test_a_letter_given_twice_is_refused():
    with pytest.raises(CompanionError, match="gives A a second time"):
        parse_tile_set("A 13\na 2")


@pytest.mark.parametrize(
    "counts",
    [{}, {"A": -1, "B": 9}, {"CHAT": 2}, {"1": 2}, {"A": True, "B": 2}, {"a": 2, "A": 2}, {"A": 10**6}],
)
def test_impossible_counts_are_refused(counts):
    with pytest.raises(CompanionError) as refusal:
        TileSet.of(counts)
    assert refusal.value.code == "bad_tile_set"


@pytest.mark.parametrize(
    "text", ["A13 CH1 L·L1 ?6", "tile;count\na;13\nCh;1\nl·l;1\n?;6", "13 A, 1 CH, 1 ĿL, 6 ?"]
)
def test_wild_tiles_and_tiles_of_several_letters(text):
    tiles = parse_tile_set(text)
    assert (tiles.counts, tiles.letters) == ({"A": 13, "CH": 1, "L·L": 1, "?": 6}, set("ACHL"))


@pytest.mark.parametrize("text", ["A 13\nB 3\nSUM 16", "AX13 BX3", "? six\nA 13", "CH,one\nA,13"])
def test_what_only_looks_like_such_tiles_is_refused(text):
    with pytest.raises(CompanionError, match="tile set"):
        parse_tile_set(text)
