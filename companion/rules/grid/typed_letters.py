"""Loose tiles as people type them."""

import re
from collections.abc import Collection, Iterable

from companion.errors import CompanionError
from companion.rules.grid.layout import MAX_GRID_TILES
from companion.rules.tile import Tile
from companion.text import tidy
from companion.words.alphabet import Alphabet

_LONGEST_TEXT = 10 * MAX_GRID_TILES
_BETWEEN_TILES = re.compile(r"[\s,;]+")
_A_TILE = re.compile(r"\[([^\[\]]+)\]|(.)")


def parse_letters(text: str, alphabet: Alphabet | None = None, faces: Collection[str] = ()) -> list[Tile]:
    """A character is a tile. One of several letters is in brackets, or stands apart and is in `faces`."""
    if len(text) > _LONGEST_TEXT:
        raise CompanionError("too_many_letters", "That is far more letters than any set has.")
    chunks = _BETWEEN_TILES.split(tidy(text).strip())
    tiles = []
    for chunk in filter(None, chunks):
        if chunks[1:] and (whole := Tile.bearing(chunk)) and whole.face in faces:
            tiles.append(whole)
        else:
            tiles += [_tile(whole, single, alphabet) for whole, single in _A_TILE.findall(chunk)]
    return tiles


def clean_letters(tiles: Iterable[Tile]) -> str:
    """As they are best typed."""
    return "".join(f"[{tile.face}]" if tile.has_several_letters else tile.face for tile in tiles)


def _tile(in_brackets: str, character: str, alphabet: Alphabet | None) -> Tile:
    typed = in_brackets or character
    if (tile := Tile.bearing(typed)) is None:
        message = (
            f"{typed[:20]!r} is no tile: type letters, ? for a wild tile, or [CH] for one of several letters."
        )
        raise CompanionError("bad_letters", message)
    laid = alphabet.fold(character) if alphabet and character else tile.face
    if character and len(laid) > 1:
        raise CompanionError("bad_letters", f"This set lays {character!r} as {laid}; type each tile.")
    return Tile(laid)
