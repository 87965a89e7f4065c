"""The settings of a game. Every variant is a preset of the one type."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.rules.game.refusal import Refusal
from companion.rules.tileset import ENGLISH, TileSet

MAX_PLAYERS = 8
MAX_ROUNDS = 99
MAX_EXCHANGE = 20
SMALLEST_DEAL = 2  # the tiles of one word


@dataclass(frozen=True)
class Settings:
    variant: str
    deals: tuple[int, ...]  # the deal for one player, for two, ...; its length is the number of seats
    tile_set: TileSet = ENGLISH
    peel: bool = True
    dump: bool = True
    dump_give: int = 1
    dump_take: int = 3
    has_bunch: bool = True  # without one, tiles in nobody's hand are set aside
    min_length: int = 2
    best_of: int = 1
    finish_alone: bool = False  # the last active player must still lay a good grid

    def for_players(self, players: int) -> "Settings":
        """The settings in force. A table of one always plays Solitaire."""
        if players > 1:
            return self
        dump = self.dump or not self.has_bunch
        return replace(self, variant="solitaire", peel=True, dump=dump, has_bunch=True)

    def deal(self, players: int, own_deals: Sequence[int] = ()) -> int:
        """The tiles for each player with no deal of their own, or a refusal that says why not."""
        seats, size = len(self.deals), self.tile_set.size
        if players < 1:
            raise Refusal("no_players", "A table needs at least one player.")
        if players > seats == 1:
            raise Refusal("too_many_players", "Solitaire is for one player; start a Classic table instead.")
        if players > seats:
            raise Refusal("too_many_players", f"A table seats at most {seats} players.")
        each = self.deals[players - 1]
        if own_deals:
            return self._beside(own_deals, each, players - len(own_deals))
        if each * players > size:
            raise Refusal(
                "set_too_small",
                f"{VARIANTS[self.variant].title} deals {each} each, which takes {each * players} tiles, and "
                f"the set has {size}; use a larger set, a smaller deal or fewer players.",
            )
        return each

    def _beside(self, own_deals: Sequence[int], each: int, others: int) -> int:
        size = self.tile_set.size
        if others and not self.has_bunch:  # they share out what is left
            each = max(min(each, (size - sum(own_deals)) // others), SMALLEST_DEAL)
        if (needed := sum(own_deals) + each * others) > size:
            raise Refusal(
                "set_too_small",
                f"With the handicaps, the deal takes {needed} tiles, and the set has {size}; "
                "use a larger set or smaller deals.",
            )
        return each


@dataclass(frozen=True)
class Variant:
    title: str
    line: str
    preset: Settings


_CLASSIC_DEALS = (21, 21, 21, 21, 15, 15, 11, 11)

VARIANTS = {
    variant.preset.variant: variant
    for variant in (
        Variant(
            "Classic",
            "Use all your tiles and call PEEL, until the bunch runs out and someone calls BANANAS.",
            Settings("classic", _CLASSIC_DEALS),
        ),
        Variant(
            "Smoothie",
            "All the tiles are shared out at the start. No PEEL and no DUMP: the first good grid wins.",
            Settings("smoothie", _CLASSIC_DEALS, peel=False, dump=False, has_bunch=False),
        ),
        Variant(
            "Cafe",
            "A quick game with no PEEL. DUMP if you need to; the first good grid wins.",
            Settings("cafe", (21,) * MAX_PLAYERS, peel=False),
        ),
        Variant(
            "Solitaire",
            "One player lays out the whole set, for the best time or the fewest words.",
            Settings("solitaire", _CLASSIC_DEALS[:1]),
        ),
        Variant(
            "Your own",
            "Classic with your own deal, tile set and shortest word, and PEEL and DUMP on or off.",
            Settings("custom", _CLASSIC_DEALS),
        ),
    )
}


def make_settings(
    variant: str = "classic",
    *,
    tile_set: TileSet = ENGLISH,
    deal: int | None = None,
    peel: bool | None = None,
    dump: bool | None = None,
    dump_give: int | None = None,
    dump_take: int | None = None,
    min_length: int | None = None,
    best_of: int | None = None,
    finish_alone: bool | None = None,
) -> Settings:
    """A variant's preset with the table's own choices laid over it. None keeps the preset's value."""
    if variant not in VARIANTS:
        raise CompanionError("unknown_variant", f"The variant must be one of {', '.join(VARIANTS)}.")
    preset = VARIANTS[variant].preset
    if not preset.has_bunch and (peel or dump):
        raise CompanionError("bad_settings", "Smoothie has no bunch to PEEL or DUMP from; choose Your own.")
    deals = preset.deals
    if deal is not None:
        deals = (deal,) * len(deals)
    elif not preset.has_bunch:
        deals = (
            deals[0],
            *(max(SMALLEST_DEAL, tile_set.size // players) for players in range(2, len(deals) + 1)),
        )
    return Settings(
        variant=variant,
        deals=deals,
        tile_set=tile_set,
        peel=preset.peel if peel is None else peel,
        dump=preset.dump if dump is None else dump,
        dump_give=dump_give or preset.dump_give,
        dump_take=dump_take or preset.dump_take,
        has_bunch=preset.has_bunch,
        min_length=min_length or preset.min_length,
        best_of=best_of or preset.best_of,
        finish_alone=preset.finish_alone if finish_alone is None else finish_alone,
    )
