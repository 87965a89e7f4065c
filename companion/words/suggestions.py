"""The nearest real words to one that is not listed."""

from collections.abc import Callable, Iterable, Iterator

MOST_SUGGESTIONS = 5
LONGEST_WORD_TRIED = 20
_VOWELS = frozenset("AEIOUY")

# How unlikely a slip is, on the scale of a word's rarity (10 for the commonest words, 80 for the rarest).
_LIKELY, _VOWEL_SLIP, _OTHER_SLIP = 0, 25, 35


def nearest(word: str, letters: Iterable[str], rarity: Callable[[str], int | None]) -> tuple[str, ...]:
    """Words one slip away, likely slips and common words first. `rarity` is None for a word not to offer."""
    if len(word) > LONGEST_WORD_TRIED:
        return ()
    costs: dict[str, int] = {}
    for candidate, cost in _slips(word, set(letters) | set(word)):
        costs[candidate] = min(cost, costs.get(candidate, cost))
    del costs[word]
    ranked = sorted(
        (cost + rank, candidate)
        for candidate, cost in costs.items()
        if (rank := rarity(candidate)) is not None
    )
    return tuple(candidate for _, candidate in ranked[:MOST_SUGGESTIONS])


def _slips(word: str, letters: set[str]) -> Iterator[tuple[str, int]]:
    """Two tiles swapped, or one added, dropped or changed. Doubling and undoubling are the likely ones."""
    for at in range(len(word) + 1):
        head, here, tail = word[:at], word[at : at + 1], word[at + 1 :]
        for letter in letters:
            yield head + letter + here + tail, _LIKELY if letter == here else _cost(letter)
            if here:
                yield head + letter + tail, _cost(letter, here)
        if here:
            yield head + tail, _LIKELY if tail.startswith(here) else _cost(here)
        if tail:
            yield head + tail[0] + here + tail[1:], _LIKELY


def _cost(*letters: str) -> int:
    return _VOWEL_SLIP if _VOWELS.issuperset(letters) else _OTHER_SLIP
