"""Label files: NAME.txt beside each photo. docs/figures.md gives the format."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from vision.reading import EMPTY, Cell


@dataclass(frozen=True)
class Label:
    photo: Path
    grids: list[list[str]]
    fields: dict[str, str]

    @property
    def letters(self) -> Counter[str]:
        return count_letters([self.fields.get("loose", ""), *(row for rows in self.grids for row in rows)])

    @property
    def conditions(self) -> list[str]:
        return [pair.replace("=", ": ") for pair in self.fields.get("conditions", "").split(", ") if pair]


def load_labels(folder: Path) -> list[Label]:
    photos = (path for path in sorted(folder.iterdir()) if path.suffix != ".txt")
    return [load_label(photo) for photo in photos if photo.with_suffix(".txt").exists()]


def load_label(photo: Path) -> Label:
    lines = photo.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    fields = {key: value.strip() for key, colon, value in (line.partition(":") for line in lines) if colon}
    blocks = "\n".join(line for line in lines if ":" not in line).split("\n\n")
    return Label(photo, [block.split() for block in blocks if block.strip()], fields)


def count_letters(texts: Iterable[str]) -> Counter[str]:
    """Accents are dropped, so that an English reader is not marked down for them."""
    return Counter(
        letter for letter in unicodedata.normalize("NFD", "".join(texts).upper()) if letter.isalpha()
    )


def cells_of(rows: Sequence[str]) -> dict[Cell, str]:
    return {
        (row, col): face for row, line in enumerate(rows) for col, face in enumerate(line) if face != EMPTY
    }
