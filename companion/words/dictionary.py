"""What every kind of dictionary offers. Words arrive folded by the alphabet that comes with them."""

from collections.abc import Iterable
from typing import Protocol

from companion.words.alphabet import Alphabet
from companion.words.answer import Reason


class Dictionary(Protocol):
    @property
    def name(self) -> str:
        """What programs call it: `enchant:fr`."""

    @property
    def title(self) -> str:
        """What people call it: French."""

    @property
    def source(self) -> str:
        """Where its words are, within a sentence: "the French spell-checker"."""

    @property
    def language(self) -> str | None:
        """Such as "en", if it is known. French PAIN must not be explained as an ache."""

    def refusal(self, word: str, alphabet: Alphabet) -> Reason | None:
        """Why the word does not count, or None if it does."""

    def saying(self, word: str, reason: Reason | None) -> str | None:
        """The end of a sentence that starts with the word, where the usual one would not be believed."""

    def rarity(self, word: str, alphabet: Alphabet) -> int | None:
        """A quick look-up: None for no word, else a rank that is low for common words, or 0 if unknown."""

    def effort(self, word: str, alphabet: Alphabet) -> int:
        """About how many look-ups it takes to refuse the word."""

    def definition(self, word: str, alphabet: Alphabet) -> str | None:
        """The dictionary's own, if it has one."""

    def words(self, alphabet: Alphabet) -> Iterable[str] | None:
        """Every word that counts, once each. None where the source can only be asked word by word."""
