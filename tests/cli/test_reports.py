import click

from companion import judge_grid, judge_reading
from companion.cli.reports import reading_lines, ruling_lines
from tests.readings import grid, reading, unreadable


def text(lines):
    return click.unstyle("\n".join(lines))


def test_doubts_are_marked_even_outside_the_rows_and_each_has_its_remedy():
    photo = reading(grid("CAT", "..Q", doubts=[(1, 2), None], out_of_frame=[(0, -1)]), grid("AT"), loose="S")
    shown = text(ruling_lines(judge_reading(photo)))
    assert "    -1  0  1  2\n  0 (.) C  A (T)\n  1  .  .  . (Q)\n" in shown
    for flag in (
        "--correct 1,2=O",
        "--confirm doubt",
        "--confirm cut_off",
        "--others loose",
        "--callers 1",
        "--grid 0",
    ):
        assert flag in shown
    assert shown.splitlines()[-1].startswith("CHECK")


def test_a_photo_with_no_grid_says_so():
    assert "No grid was found" in text(ruling_lines(judge_reading(reading())))


def test_a_reading_shows_grids_doubts_and_loose_tiles():
    shown = text(reading_lines(reading(grid("CAT", "..O", doubts=[(1, 2)]), loose="SE")))
    assert shown.startswith("table.jpg: 1 grid, 2 loose tiles, 0 face down")
    assert "  1  .  . (O)\n(?) Row 1, column 2: O or Q" in shown
    assert "Loose: E S" in shown


def test_wild_tiles_and_tiles_of_several_letters_are_shown():
    shown = text(ruling_lines(judge_grid(["[CH],?,T", ",X"])))
    assert shown.startswith("     0   1   2\n  0  CH  ?   T\n  1  .   X   .\n")
    assert "Wild tiles: A (row 0, column 1)" in shown


def test_unreadable_tiles_get_one_tip_and_a_way_on():
    assert "=CH" in text(ruling_lines(judge_reading(unreadable("QAT", cell=(0, 0)))))
    shown = text(ruling_lines(judge_reading(unreadable("QQQ"))))
    assert (shown.count("Tip:"), "Type the grid" in shown) == (1, True)
    assert "Q" not in shown and "--confirm" not in shown
