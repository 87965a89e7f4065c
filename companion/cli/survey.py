"""`bananas survey`."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli import options
from companion.cli.console import print_json, report
from companion.cli.file_names import one_file
from companion.cli.pictures import check_destination
from companion.referee.house_rules import HouseRules, game_for
from companion.referee.survey import Survey, survey_of
from companion.text import counted


@click.command(short_help="Count every hand and the bunch in a photo of the whole table.")
@click.argument("name", metavar="PHOTO")
@options.players_option
@options.set_option
@options.annotate_option
@options.json_option
def survey(name: str, players: int | None, tile_set: str | None, annotate: Path | None, as_json: bool) -> int:
    """Count the face-up tiles at each seat in PHOTO. The bunch is what is left of the set.

    Seats count from 0, clockwise from the bottom middle of the photo.
    """
    from vision.photo.opening import load_photo
    from vision.reader import Reader

    try:
        name = one_file(name)
        game = game_for(HouseRules(tile_set=tile_set))
        if annotate:
            check_destination(annotate, [name])
        photo = load_photo(name)
        seen = Reader("net").survey(photo, players)
        found = survey_of(seen, game, players=players)
        if annotate:
            from vision.annotate import draw_overview, save_picture

            save_picture(draw_overview(photo, seen, _headline(found)), annotate)
    except Exception as error:
        return report(error, as_json, photo=name)
    if as_json:
        print_json(found.to_json())
    else:
        click.echo("\n".join(_lines(found)))
    return 0


def _headline(found: Survey) -> str:
    if not found.seats:
        return "No hand shows."
    return f"{'' if found.sure else 'Not sure: '}{counted(found.bunch, 'tile')} in the bunch."


def _lines(found: Survey) -> Iterator[str]:
    for number, seat in enumerate(found.seats):
        yield f"Seat {number}: {counted(seat.tiles, 'tile')}, {seat.unused} unused."
    yield click.style(_headline(found), bold=True)
    yield from (advice.message for advice in found.advice)
