"""What the calls of a game can do to its hands."""

from collections.abc import Sequence

from companion.rules.game.settings import Settings


def dump_gain(game: Settings) -> int:
    """By how much a DUMP makes a hand larger: 0 if there is none, or if none would show."""
    return max(game.dump_take - game.dump_give, 0) if game.dump else 0


def could_be_hands(game: Settings, hands: Sequence[int]) -> bool:
    """Everyone is dealt alike and peels alike, so hands differ only by dumps."""
    step = abs(game.dump_take - game.dump_give) if game.dump else 0
    return len({hand % step if step else hand for hand in hands}) <= 1
