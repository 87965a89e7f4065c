"""What the calls of a game can do to its hands."""

from collections.abc import Mapping, Sequence

from companion.rules.game import calls
from companion.rules.game.settings import Settings
from companion.rules.game.table import Player, Table


def dump_gain(game: Settings) -> int:
    """By how much a DUMP makes a hand larger: 0 if there is none, or if none would show."""
    return max(game.dump_take - game.dump_give, 0) if game.dump else 0


def drawn_since(deals: Sequence[int], hands: Sequence[int]) -> list[int]:
    """Whoever sits where, the larger hands are taken to have had the larger deals."""
    return [hand - deal for hand, deal in zip(sorted(hands), sorted(deals), strict=True)]


def could_be_drawn(game: Settings, gains: Sequence[int]) -> bool:
    """Everyone peels alike, so what the players have drawn differs only by dumps."""
    step = abs(game.dump_take - game.dump_give) if game.dump else 0
    return len({gain % step if step else gain for gain in gains}) <= 1


def dump_by(table: Table, player: Player) -> calls.Move:
    """A DUMP that is seen only after the last PEEL finds too small a bunch, so it is entered as a recount."""
    gain = dump_gain(table.game)
    if gain <= table.bunch < table.game.dump_take:
        return calls.Recount(table.bunch - gain, {player.name: player.tiles + gain})
    return calls.Dump(player.name)


def missed_calls(table: Table, counts: Mapping[Player, int]) -> calls.Recount | None:
    """The recount that stands for PEELs and DUMPs that nobody entered, if those explain the counts."""
    hands = {player.name: count for player, count in counts.items() if not player.out}
    gains = [count - table.player(name).tiles for name, count in hands.items()]
    is_explained = min(gains) >= 0 and could_be_drawn(table.game, gains) and 0 < sum(gains) <= table.bunch
    return calls.Recount(table.bunch - sum(gains), hands) if is_explained else None
