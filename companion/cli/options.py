"""Flags that several commands share."""

from pathlib import Path

import click

from companion.house_rules import HouseRules

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line for each result.")
dictionary_option = click.option(
    "--dictionary",
    "dictionaries",
    metavar="NAME",
    multiple=True,
    help="english (default), enchant:TAG or a word list's path. Repeat it for second opinions.",
)
drop_slurs_option = click.option(
    "--no-slurs", "drop_slurs", is_flag=True, help="Drop slurs from the English dictionary."
)
set_option = click.option(
    "--set", "tile_set", metavar="NAME", help="The tile set: english, double or a file of letter counts."
)
min_length_option = click.option(
    "--min-length", type=click.IntRange(min=1), default=2, metavar="N", help="The shortest word (default 2)."
)
reader_option = click.option(
    "--reader", default="net", metavar="NAME", help="net (default), tesseract or tesseract:LANG."
)
annotate_option = click.option(
    "--annotate", type=click.Path(path_type=Path), metavar="OUT.png", help="Draw the result on the photo."
)


def house_rules(
    dictionaries: tuple[str, ...], tile_set: str | None, min_length: int, drop_slurs: bool
) -> HouseRules:
    first, *others = dictionaries or ("english",)
    return HouseRules(
        dictionary=first,
        second_opinions=others,
        tile_set=tile_set,
        min_length=min_length,
        drop_slurs=drop_slurs,
    )
