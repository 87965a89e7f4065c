"""Reads WordNet's database files where they lie."""

from collections.abc import Iterator
from pathlib import Path

from companion.words.alphabet import is_roman_numeral
from companion.words.sorted_lines import SortedLines

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._index = {part: SortedLines(folder / f"index.{part}") for part in PARTS_OF_SPEECH}
        # Synsets are searched by their number, not sought by it: with CRLF it is no longer a byte offset.
        self._data = {part: SortedLines(folder / f"data.{part}") for part in PARTS_OF_SPEECH}
        self._irregular = {part: SortedLines(folder / f"{part}.exc") for part in PARTS_OF_SPEECH}

    @staticmethod
    def is_in(folder: Path) -> bool:
        names = (
            name for part in PARTS_OF_SPEECH for name in (f"index.{part}", f"data.{part}", f"{part}.exc")
        )
        return all((folder / name).is_file() for name in names)

    def irregular_bases(self, word: str, part: str) -> list[str]:
        return (self._irregular[part].get(word) or "").split()

    def usage(self, word: str, part: str) -> int:
        """How many of the word's senses were met in WordNet's sample of text."""
        fields = (self._index[part].get(word) or "").split()
        return int(fields[-int(fields[1]) - 1]) if fields else 0

    def definitions(self, word: str, part: str) -> Iterator[str]:
        """The senses that are written in lower case, commonest first: not China the country, nor XI, 11."""
        fields = (self._index[part].get(word) or "").split()
        for synset in fields[-int(fields[1]) :] if fields else ():
            head, _, gloss = (self._data[part].get(synset) or "").partition("|")
            entry = head.split()
            members = entry[3 : 3 + 2 * int(entry[2], 16) : 2] if entry else []
            is_numeral = is_roman_numeral(word) and any(map(str.isdigit, members))
            if not is_numeral and word in (member.partition("(")[0] for member in members):
                yield gloss.partition('; "')[0].partition(': "')[0].strip(" ;").replace("`", "'")
