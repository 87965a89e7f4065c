"""Every word that a lexicon could take. Equal listings have the same words, so one can be a cache's key."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from companion.words.alphabet import Alphabet
from companion.words.dictionary import Dictionary
from companion.words.english import EVERYDAY_SIZE, LARGEST_SIZE, WORDS, English, size_of


@dataclass(frozen=True)
class Listing:
    first: Dictionary
    added: tuple[Dictionary, ...]
    allowed: frozenset[str]
    letters: frozenset[str]

    @property
    def title(self) -> str:
        return self.first.title

    def words(self) -> Iterator[str] | None:
        """As the tiles spell them. None if the dictionary cannot list its words."""
        if (listed := self.first.words(Alphabet(self.letters))) is None:
            return None
        own = self._own()
        return chain(own, (word for word in listed if word not in own))

    def ranked(self) -> Iterable[tuple[str, int]] | None:
        """Each with its size in the English list: low for a common word. Other languages have no ranks."""
        if isinstance(self.first, English):
            own, largest = self._own(), self.first.largest_size
            sized = ((word, int(size)) for word, size in WORDS.items())
            listed = (entry for entry in sized if entry[1] <= largest and entry[0] not in own)
            return chain(((word, size_of(word) or EVERYDAY_SIZE) for word in own), listed)
        if (words := self.words()) is None:
            return None
        if self.first.language != "en":
            return ((word, 0) for word in words)
        sizes = dict(WORDS.items())
        return ((word, int(sizes.get(word, LARGEST_SIZE))) for word in words)

    def _own(self) -> dict[str, None]:
        added = (word for each in self.added for word in each.words(Alphabet(self.letters)) or ())
        return dict.fromkeys(chain(sorted(self.allowed), added))
