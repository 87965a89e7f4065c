"""The words that one search may lay: those of the index that the house rules take, and that are not crude."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from companion.rules.tile import WILD
from companion.solver.word_index import TIERS, WordIndex
from companion.words.lexicon import Lexicon


@dataclass(frozen=True)
class WordRules:
    index: WordIndex
    lexicon: Lexicon
    wild_letters: Collection[str]  # what a wild tile may stand for


class Vocabulary:
    """`own` words count as they lie, being the player's. Only a proof may look at `crude` ones."""

    def __init__(self, rules: WordRules, own: Collection[str] = (), *, crude: bool = False) -> None:
        self.index, self.wild_letters = rules.index, rules.wild_letters
        self._lexicon, self._own, self._crude = rules.lexicon, own, crude
        self.takes = cache(self._takes)
        self.tier_of = cache(self._tier_of)
        self.letters_between = cache(self._letters_between)

    def is_good(self, run: str, tier: int) -> bool:
        found = self.tier_of(run)
        return found is not None and found <= tier

    def _takes(self, word: str) -> bool:
        """For a word of the index."""
        spelt = self.index.spelt(word)
        return self._lexicon.passes_house_rules(spelt) and (self._crude or not self._lexicon.is_crude(spelt))

    def _tier_of(self, run: str) -> int | None:
        """None for no word."""
        if run in self._own:
            return 0
        shelf = self.index.shelf(len(run))
        found = WILD not in run and shelf.fitting(shelf.up_to[-1], run)
        if not found or not self.takes(run):
            return None
        return next(tier for tier in TIERS if found <= shelf.up_to[tier])

    def _letters_between(self, before: str, after: str, spare: int, tier: int) -> frozenset[str]:
        """The letters that could make a word of these, with up to `spare` more tiles at its ends."""
        letters: set[str] = set()
        for extra in range(spare + 1):
            shelf = self.index.shelf(len(before) + 1 + len(after) + extra)
            for start in range(extra + 1):
                gap = start + len(before)
                if words := shelf.fitting(shelf.fitting(shelf.up_to[tier], before, start), after, gap + 1):
                    letters.update(letter for letter, there in shelf.at[gap].items() if there & words)
        return frozenset(letters)
