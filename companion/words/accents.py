"""The ways to put back the accents that tiles leave out: ETE may be été."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from companion.words.alphabet import Alphabet

_ACCENTS_BY_LANGUAGE = {
    "ca": "àéèíïóòúüç",
    "cs": "áéěíóúůýčďňřšťž",
    "da": "æøåé",
    "de": "äöüßé",
    "el": "άέήίόύώϊϋ",
    "en": "éèïñç",
    "es": "áéíóúüñ",
    "et": "äöõüšž",
    "fi": "äöå",
    "fr": "éèêëàâîïôùûüçœæ",
    "hr": "čćđšž",
    "hu": "áéíóöőúüű",
    "is": "áéíóúýðþæö",
    "it": "àèéìòù",
    "nb": "æøåé",
    "nl": "éèëïöü",
    "nn": "æøåé",
    "pl": "ąćęłńóśźż",
    "pt": "áâãàéêíóôõúç",
    "ro": "ăâîșț",
    "ru": "ё",
    "sk": "áäéíóôúýčďĺľňŕšťž",
    "sl": "čšž",
    "sv": "åäöé",
    "tr": "çğıöşüâ",
}
_COMMON_ACCENTS = "áàâäãåéèêëíìîïóòôöõúùûüýçñšžč"


def spellings(word: str, language: str, alphabet: Alphabet) -> Iterator[str]:
    """Lower-case spellings that are laid as `word`, those with the fewest accents first."""
    # Where a span of tiles could stand for one accented letter, and for which letters.
    spans: dict[tuple[int, int], list[str]] = {}
    for letter in _ACCENTS_BY_LANGUAGE.get(language, _COMMON_ACCENTS):
        tiles = alphabet.fold(letter)
        if tiles.lower() != letter:
            for at in range(len(word)):
                if word.startswith(tiles, at):
                    spans.setdefault((at, at + len(tiles)), []).append(letter)

    for count in range(len(spans) + 1):
        for chosen in combinations(sorted(spans), count):
            if any(first[1] > second[0] for first, second in pairwise(chosen)):
                continue
            for letters in product(*(spans[span] for span in chosen)):
                parts, done = [], 0
                for (start, end), letter in zip(chosen, letters, strict=True):
                    parts += [word[done:start], letter]
                    done = end
                yield ("".join(parts) + word[done:]).lower()
