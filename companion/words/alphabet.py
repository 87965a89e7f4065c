"""How a written word is laid with the tiles of a set."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from companion.text import capitals, spelled_out

DOTTED_LL = "L·L"  # Catalan's, which has a tile of its own

# Letters that Unicode does not take apart into a base and an accent.
_SPELLED_OUT = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"}
# Hebrew writes five letters differently at a word's end, and lays both forms with one tile.
_FINAL_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
_ROMAN_NUMERAL = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


def _base(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", _FINAL_FORMS.get(letter, letter))
    return "".join(_SPELLED_OUT.get(part, part) for part in parts if not unicodedata.combining(part))


def skeleton(word: str) -> str:
    """The word in capitals with no accent at all: the same for every tile set."""
    word = spelled_out(word)
    return word if word.isascii() else "".join(map(_base, word))


def is_letters(text: str) -> bool:
    """Unlike str.isalpha, this lets through L·L, and the vowel signs and accents written on a letter."""
    if "·" in text:
        text = capitals(text).replace(DOTTED_LL, "LL")
    return text.isalpha() or (text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text))


def is_roman_numeral(word: str) -> bool:
    return bool(_ROMAN_NUMERAL.fullmatch(capitals(word)))


class Alphabet:
    """The letters that have a tile; A to Z unless given."""

    def __init__(self, letters: Iterable[str] | None = None) -> None:
        self.letters = frozenset(map(capitals, letters or ascii_uppercase))
        self._has_dotted_i = "İ" in self.letters  # as in Turkish, where I is the capital of ı

    def capitals(self, word: str) -> str:
        """The word as it is echoed: accents are kept, and ß is SS unless it has a tile."""
        if self._has_dotted_i:
            word = word.replace("i\u0307", "İ").replace("i", "İ")
        return spelled_out(word.strip(), keep=self.letters)

    def lower(self, word: str) -> str:
        return (word.replace("I", "ı").replace("İ", "i") if self._has_dotted_i else word).lower()

    def fold(self, word: str) -> str:
        """The word as it is laid: É becomes E, but a letter with a tile of its own stays itself."""
        word = self.capitals(word)
        return word if word.isascii() else "".join(map(self._tiles_for, word))

    def _tiles_for(self, letter: str) -> str:
        if letter in self.letters:
            return letter
        base = _base(letter)
        # Й is not an accented И to a set that has neither.
        return base if base.isascii() or self.letters.issuperset(base) or letter in _FINAL_FORMS else letter
