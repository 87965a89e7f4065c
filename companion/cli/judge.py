"""`bananas judge`."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli import options
from companion.cli.console import REFUSALS, complain, print_json, report
from companion.cli.pictures import check_destination
from companion.cli.reports import headline, marked_cells, ruling_lines
from companion.errors import CompanionError
from companion.files import opened
from companion.referee import PhotoRuling, Referee
from companion.rules.typed_grid import MAX_TYPED_LENGTH
from companion.sighting import CONFIRMABLE, Correction
from companion.text import decode_text
from vision.photo_sniffing import sniff
from vision.reading import Reading

if TYPE_CHECKING:
    from vision.photo import Photo

_STATUS = {"bananas": 0, "rotten": 1, "check": 3}
_IMAGE_SUFFIX = re.compile(r"\.(jpe?g|jfif|mpo|png|hei[cf]|avif|webp|tiff?|gif|bmp|jxl|dng)$", re.IGNORECASE)
_CORRECTION = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})=(.*)")


def _corrections(
    _context: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> list[Correction]:
    corrections = []
    for text in texts:
        if not (match := _CORRECTION.fullmatch(text)):
            raise click.BadParameter(f"{text!r} is not like 1,2=O, or 1,2=. for an empty cell")
        corrections.append(Correction(int(match[1]), int(match[2]), match[3] or None))
    return corrections


@click.command(short_help="Rule on a grid: a photo, a typed grid or a camera.")
@click.argument("file", required=False)
@click.option("--tiles", type=click.IntRange(min=0), metavar="N", help="The player should hold N tiles.")
@click.option("--grid", type=click.IntRange(min=0), metavar="N", help="Judge the photo's grid N, from 0.")
@click.option(
    "--correct",
    "corrections",
    metavar="ROW,COL=X",
    multiple=True,
    callback=_corrections,
    help="Say what a cell of the photo really holds: a letter, or . for no tile.",
)
@click.option(
    "--confirm",
    "confirmed",
    type=click.Choice(CONFIRMABLE),
    multiple=True,
    help="Say that you have checked this on the table, and all is well.",
)
@click.option("--camera", metavar="SOURCE", help="Instead of FILE, watch a camera (its index) or a video.")
@options.house_rules_options
@options.reader_option
@options.annotate_option
@options.json_option
def judge(
    file: str | None,
    tiles: int | None,
    grid: int | None,
    corrections: list[Correction],
    confirmed: tuple[str, ...],
    camera: str | None,
    reader: str,
    annotate: Path | None,
    as_json: bool,
    **house_rules: Any,
) -> int:
    """Rule on FILE: a photo, a typed grid, or - for standard input.

    Exits 0 for bananas, 1 for a rotten banana, 3 if a person must check something, and 2 on an error.
    """
    name = camera if file is None else file
    if name is None or (file is not None and camera is not None):
        raise click.UsageError("Give either a FILE or --camera")
    try:
        referee = Referee(*options.open_house_rules(**house_rules))
        if annotate:
            check_destination(annotate, [name])
        source = _watch(name, reader) if file is None else _load(name, reader)
        if isinstance(source, str):
            if annotate or grid or corrections or confirmed:
                message = "--annotate, --grid, --correct and --confirm are for a photo, not a typed grid."
                raise CompanionError("not_a_photo", message)
            ruling = referee.judge_typed(source, tiles=tiles)
        else:
            photo, reading = source
            ruling = referee.judge_reading(
                reading, tiles=tiles, grid=grid, corrections=corrections, confirmed=confirmed
            )
            if annotate:
                _draw(photo, ruling, annotate)
    except REFUSALS as error:
        return report(error, as_json, photo=name)
    if as_json:
        print_json(ruling.to_json())
    else:
        click.echo("\n".join(ruling_lines(ruling)))
    return _STATUS[ruling.verdict]


def _load(name: str, reader: str) -> "str | tuple[Photo, Reading]":
    """A typed grid's text, or a photo and its reading."""
    label = "Standard input" if name == "-" else name
    if name == "-" and sys.stdin.isatty():
        complain("Type the grid, with . for an empty cell, and end with Ctrl-D (Windows: Ctrl-Z, Enter).")
    with nullcontext(sys.stdin.buffer) if name == "-" else opened(name) as stream:
        data = stream.read(MAX_TYPED_LENGTH + 1)
        # A spreadsheet is a ZIP archive, and is better told to become CSV than a photo.
        if sniff(data) in (None, "ZIP") and not _IMAGE_SUFFIX.search(name):
            return _typed_text(data, label)

        from vision.photo import MAX_PHOTO_BYTES, open_photo
        from vision.reader import Reader

        photo = open_photo(data + stream.read(MAX_PHOTO_BYTES), label)
    return photo, Reader(reader).read(photo)


def _typed_text(data: bytes, label: str) -> str:
    if len(data) > MAX_TYPED_LENGTH:
        raise CompanionError("too_large", f"{label} is not an image, and is too large for a typed grid.")
    try:
        return decode_text(data, label)
    except CompanionError as error:
        if error.code == "not_text":
            raise CompanionError("not_an_image", f"{label} is neither an image nor a typed grid.") from None
        raise


def _watch(source: str, reader: str) -> "tuple[Photo, Reading]":
    from vision.camera import watch

    from vision.reader import Reader

    if sys.stderr.isatty():
        complain("Watching. Hold the whole grid still in view, or press Ctrl-C to stop.")
    return watch(source, Reader(reader))


def _draw(photo: "Photo", ruling: PhotoRuling, out: Path) -> None:
    from vision.annotate import Marks, draw_reading, save_picture

    marks = Marks(
        ruling.grid,
        *marked_cells(ruling),
        corrected={(fix.row, fix.col): fix.letter for fix in ruling.corrections},
        caption=headline(ruling),
    )
    save_picture(draw_reading(photo, ruling.reading, marks), out)
