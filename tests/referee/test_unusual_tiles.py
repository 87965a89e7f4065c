"""Tiles of several letters, and tiles that the reader cannot read."""

import pytest

from companion import CompanionError, Correction, HouseRules, judge_grid, judge_reading
from companion.referee.referee import Referee
from companion.rules.tileset import parse_tile_set
from companion.words.own_list import WordList
from tests.readings import grid, reading, unreadable

OWN = HouseRules(tile_set={"CH": 1, "LL": 1, "L·L": 1, "A": 3, "T": 3, "E": 3, "C": 1, "H": 1})
ORDINARY = HouseRules(tile_set="english")


def problems(ruling):
    return [(problem.kind, problem.certain) for problem in ruling.problems]


@pytest.mark.parametrize(
    "text", ["CH,A,T\n,LL,", "ch;a;t\n.;Ll", '"CH"\t"A"\tT\n\tLL', "[CH],A,T,\n.,[ll],.,"]
)
def test_a_tile_of_several_letters_fills_one_cell(text):
    ruling = judge_grid(text, tiles=4, rules=OWN)
    assert (ruling.verdict, [word.word for word in ruling.words]) == ("bananas", ["CHAT", "ALL"])
    assert (ruling.rows, ruling.cells) == (("CAT", ".L."), (("CH", "A", "T"), (".", "LL", ".")))


def test_one_such_tile_alone_is_no_word():
    assert problems(judge_grid("[AT],")) == [("no_grid", True)]
    assert [word.word for word in judge_grid("E,\nT,\nCH,", rules=OWN).words] == ["ETCH"]


@pytest.mark.parametrize(
    ("text", "rules", "remedy"),
    [
        ("CH,A,T", None, r"typed as \[CH\]"),
        ("TH,E", OWN, r"typed as \[TH\]"),
        ("CH A T", OWN, "comma"),
        ("E\nT\nCH", OWN, "comma"),
        ("CEL·LA", OWN, "comma"),
        ("[CH]AT", None, "comma"),
        ("[CHAT],S", None, "each holds one tile"),
    ],
)
def test_letters_that_may_or_may_not_be_one_tile_are_refused(text, rules, remedy):
    with pytest.raises(CompanionError, match=remedy):
        judge_grid(text, rules=rules)


def test_such_tiles_are_counted_only_by_a_set_that_has_some():
    assert problems(judge_grid("[TH],E", rules=OWN)) == [("not_in_set", True)]
    assert judge_grid("[TH],E", rules=ORDINARY).verdict == "bananas"


def test_the_catalan_tile():
    words = WordList.from_bytes("català", "cel·la\ncasa\ngat\n".encode())
    referee = Referee.of([words], parse_tile_set("C1 E1 A1 L2 l·l 1 ?1"))
    assert [referee.judge_typed(row).verdict for row in ("C,E,l·l,A", "C,?,L·L,A", "CELLA")] == [
        "bananas",
        "bananas",
        "rotten",
    ]


def test_a_missing_tile_of_several_letters_may_mend_a_word():
    assert judge_reading(reading(grid("EATE")), tiles=6, rules=OWN).verdict == "check"  # CH,EATE,R


@pytest.mark.parametrize(("face", "word"), [("ch", "CHAT"), ("c", "CAT"), ("?", None)])
def test_an_unreadable_tile_is_entered_at_an_ordinary_table(face, word):
    photo = unreadable("QAT", cell=(0, 0))
    assert problems(judge_reading(photo, tiles=3, rules=ORDINARY)) == [("doubt", False)]
    ruling = judge_reading(photo, tiles=3, rules=ORDINARY, corrections=[Correction(0, 0, face)])
    assert (ruling.verdict, ruling.cells[0][0]) == ("bananas", face.upper())
    assert word in (None, ruling.words[0].word)


@pytest.mark.parametrize("guess", ["CAT", "QQQ"])
def test_nothing_is_decided_on_a_grid_of_guesses(guess):
    photo = unreadable(guess)
    fixes = [Correction(0, col, letter) for col, letter in enumerate("DOG")]
    for said in ({}, {"confirmed": ["doubt", "cut_off"], "grid": 0}, {"corrections": fixes[:2]}):
        ruling = judge_reading(photo, tiles=3, rules=ORDINARY, **said)
        assert (problems(ruling), ruling.words, ruling.rows) == ([("unreadable", False)], (), ())
    assert judge_reading(photo, corrections=fixes).verdict == "bananas"
