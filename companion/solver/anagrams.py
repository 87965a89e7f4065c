"""The words that some tiles spell."""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.rules.tile import Tile
from companion.solver.puzzle import Puzzle, Spelling
from companion.solver.vocabulary import Vocabulary
from companion.words.lexicon import Lexicon


def words_from(tiles: Sequence[Tile], lexicon: Lexicon, most_of_a_length: int | None = None) -> list[str]:
    """The longest first and, among those of one length, the commonest."""
    spelling = Spelling(Puzzle(tiles), lexicon)
    words, board = Vocabulary(spelling.rules), spelling.board

    def of_length(length: int) -> Iterator[str]:
        shelf = words.index.shelf(length)
        for word in shelf.listed(shelf.spelt_from(shelf.up_to[-1], board.rack)):
            if words.takes(word) and (laid := board.lay(0, 1, word, words.wild_letters)):
                board.lift(laid)
                yield words.index.spelt(word)

    lengths = range(2, min(len(tiles), words.index.longest) + 1)
    found = (word for length in lengths for word in islice(of_length(length), most_of_a_length))
    return sorted(dict.fromkeys(found), key=len, reverse=True)
