"""The ways to put back the accents that tiles leave out: ETE may be été."""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise, product
from math import prod

from companion.words.alphabet import Alphabet

_MOST_SPELLINGS = 4000


def spellings(word: str, accents: str, alphabet: Alphabet) -> Iterator[str]:
    """Lower-case spellings that are laid as `word`, the likeliest first."""
    # A long word has too many spellings to try. One with many accents mostly repeats the commonest two.
    for letters in dict.fromkeys((accents[:2], accents)):
        yield from islice(_with_accents(word, letters, alphabet), _MOST_SPELLINGS)


def spellings_to_try(word: str, accents: str, alphabet: Alphabet) -> int:
    """About how many `spellings` gives, without making them."""
    laid = [alphabet.fold(letter) for letter in accents]
    plain = [tiles for tiles, letter in zip(laid, accents, strict=True) if alphabet.lower(tiles) != letter]
    return min(_MOST_SPELLINGS, prod((1 + plain.count(tiles)) ** word.count(tiles) for tiles in set(plain)))


def _with_accents(word: str, accents: str, alphabet: Alphabet) -> Iterator[str]:
    """Those with the fewest accents come first."""
    # Where a span of tiles could stand for one accented letter, and for which letters.
    spans: dict[tuple[int, int], list[str]] = {}
    for letter in accents:
        tiles = alphabet.fold(letter)
        if alphabet.lower(tiles) != letter:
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
                yield alphabet.lower("".join(parts) + word[done:])
