"""Tile sets: how many tiles there are of each letter."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.rules.tile import MAX_TILE_LETTERS, Tile
from companion.text import capitals, tidy

MAX_SET_TILES = 10_000

_FACE = r"(\?|[Ll]·[Ll]|[^\W\d_]+)"
_LETTER_THEN_COUNT = re.compile(
    r"(?<![^\W\d_])" + _FACE + r"(?:-|[\s:=,;|×]*(?:-\s+)?)([0-9]{1,9})(?:\.0{1,2})?(?![0-9])"
)
_COUNT_THEN_LETTER = re.compile(r"([0-9]{1,9})[\s:=,;|×-]*" + _FACE)
_BETWEEN_ENTRIES = " \t\xa0,;|{}"


@dataclass(frozen=True)
class TileSet:
    name: str
    entries: tuple[tuple[str, int], ...]  # sorted by letter; every count is positive

    @classmethod
    def of(cls, counts: Mapping[str, int], name: str = "own") -> "TileSet":
        """A set with a table's own letter counts."""
        checked: dict[str, int] = {}
        for key, count in counts.items():
            if (tile := Tile.bearing(key)) is None:
                raise _bad_set(
                    f"A tile bears 1 to {MAX_TILE_LETTERS} letters, or ? if it is wild, not {key[:20]!r}."
                )
            letter = tile.face
            if letter in checked:
                raise _bad_set(f"The tile set gives {letter} twice.")
            if type(count) is not int or count < 0:
                raise _bad_set(f"The number of {letter} tiles must be a whole number, 0 or more.")
            checked[letter] = count
        if not 2 <= sum(checked.values()) <= MAX_SET_TILES:
            raise _bad_set(f"A tile set has from 2 to {MAX_SET_TILES:,} tiles.")
        return cls(name, tuple(sorted((letter, count) for letter, count in checked.items() if count)))

    @property
    def counts(self) -> dict[str, int]:
        return dict(self.entries)

    @property
    def size(self) -> int:
        return sum(count for _, count in self.entries)

    @property
    def faces(self) -> frozenset[str]:
        return frozenset(self.counts)

    @property
    def letters(self) -> frozenset[str]:
        """The single letters on the tiles."""
        return frozenset(filter(str.isalpha, "".join(self.counts)))

    def overdrawn(self, tiles: Iterable[Tile]) -> list[tuple[Tile, int, int]]:
        """(tile, used, in the set) for each tile that is used more often than the set allows."""
        counts = self.counts
        tally = sorted(Counter(tile.face for tile in tiles).items())
        return [(Tile(face), used, counts.get(face, 0)) for face, used in tally if used > counts.get(face, 0)]


def parse_tile_set(text: str, name: str = "own") -> TileSet:
    """Read entries such as `A: 13`, `13 A`, `CH1` or `?6`, any number to a line. `#` starts a comment."""
    counts: dict[str, int] = {}
    for number, raw in enumerate(tidy(text).split("\n"), start=1):
        line = re.sub("[\"'“”‘’]", "", raw.partition("#")[0]).strip(_BETWEEN_ENTRIES)
        if not line or (not counts and _is_heading(line)):
            continue
        count_first = line[0].isdigit()
        pattern = _COUNT_THEN_LETTER if count_first else _LETTER_THEN_COUNT
        entries = [found[::-1] if count_first else found for found in pattern.findall(line)]
        if pattern.sub("", line).strip(_BETWEEN_ENTRIES) or not all(_is_face(face) for face, _ in entries):
            raise _bad_set(f"Line {number} of the tile set is not letters with their counts, such as A 13.")
        for face, count in entries:
            letter = capitals(face)
            if letter in counts:
                raise _bad_set(f"Line {number} of the tile set gives {letter} a second time.")
            counts[letter] = int(count)
    if not any(len(face) == 1 for face in counts):  # AX13 BX3 is no set of two-letter tiles
        raise _bad_set("The tile set lists no letters with their counts, such as A 13.")
    for face, count in counts.items():
        if len(face) == MAX_TILE_LETTERS and face.isalpha() and 2 * count >= sum(counts.values()):
            raise _bad_set(f"{face} {count} looks like the tile set's total; leave that line out.")
    return TileSet.of(counts, name)


def named_set(name: str) -> TileSet:
    """One of the shipped sets. Never a path, so the name may come from anywhere."""
    try:
        return TILE_SETS[name.strip().lower()]
    except KeyError:
        message = f"There is no tile set called {name[:40]!r}; choose {' or '.join(TILE_SETS)}."
        raise CompanionError("unknown_set", message) from None


def _is_face(text: str) -> bool:
    """Not a word, as in `Set 2`, nor a letter with a sign for times, as in `Ax13`."""
    if len(text) > 2 and text.isalpha():
        return len(text) <= MAX_TILE_LETTERS and text.isupper()
    return len(text) == 1 or "x" not in text


def _is_heading(line: str) -> bool:
    """A title or a spreadsheet's header: words, with no count or lone tile among them."""
    return not re.search(r"\d|\b[^\W\d_]\b|^\?|^[A-Z]{2}[,;\t]", line) and bool(
        re.search(r"[^\W\d_]{3}", line)
    )


def _bad_set(message: str) -> CompanionError:
    return CompanionError("bad_tile_set", message)


ENGLISH = parse_tile_set(
    "A13 B3 C3 D6 E18 F3 G4 H3 I12 J2 K2 L5 M3 N8 O11 P3 Q2 R9 S6 T9 U6 V3 W3 X2 Y3 Z2", "english"
)
DOUBLE = TileSet.of({letter: 2 * count for letter, count in ENGLISH.entries}, "double")
TILE_SETS = {tile_set.name: tile_set for tile_set in (ENGLISH, DOUBLE)}
