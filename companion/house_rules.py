"""What the command line and the Python API may choose about words and tiles."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.errors import CompanionError
from companion.files import opened
from companion.rules.tileset import TILE_SETS, TileSet, named_set, parse_tile_set
from companion.text import decode_text
from companion.words.catalog import open_dictionary
from companion.words.lexicon import Lexicon

MAX_SET_FILE_BYTES = 100_000


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """Dictionaries are `english`, `enchant:TAG` or a word list's path. A tile set is `english`, `double`,
    a file's path or letter counts. Files are read when first needed, and once.
    """

    dictionary: str | Path = "english"
    second_opinions: Sequence[str | Path] = ()
    tile_set: str | Path | Mapping[str, int] | None = None
    min_length: int = 2
    drop_slurs: bool = False

    @cached_property
    def _opened(self) -> tuple[Lexicon, TileSet | None]:
        if self.min_length < 1:
            raise CompanionError("bad_min_length", "The shortest word must have at least one letter.")
        tile_set = None if self.tile_set is None else _open_tile_set(self.tile_set)
        lexicon = Lexicon(
            [open_dictionary(name) for name in (self.dictionary, *self.second_opinions)],
            min_length=max(self.min_length, 2),
            drop_slurs=self.drop_slurs,
            letters=tile_set.letters if tile_set else None,
        )
        return lexicon, tile_set


def open_rules(rules: HouseRules | None) -> tuple[Lexicon, TileSet | None]:
    return (rules or HouseRules())._opened


def _open_tile_set(source: str | Path | Mapping[str, int]) -> TileSet:
    if isinstance(source, Mapping):
        return TileSet.of(source)
    if isinstance(source, str) and source.lower() in TILE_SETS:
        return named_set(source)
    name = os.fspath(source)
    if not Path(name).exists():
        message = f"The tile set {name} is not {', '.join(TILE_SETS)} or a file that exists."
        raise CompanionError("unknown_set", message)
    with opened(name) as stream:
        data = stream.read(MAX_SET_FILE_BYTES + 1)
    if len(data) > MAX_SET_FILE_BYTES:
        raise CompanionError(
            "too_large", f"{name} is over a tile set's limit of {MAX_SET_FILE_BYTES:,} bytes."
        )
    return parse_tile_set(decode_text(data, name), Path(name).stem)
