"""When the hands that a camera has seen can be taken for the first full count. Times are in seconds."""

from collections import Counter
from collections.abc import Sequence

from companion.rules.game.following.moves import could_be_drawn, drawn_since
from companion.rules.game.following.seat_count import SeatCount
from companion.rules.game.settings import Settings

_UNLIKELY_START = 2  # in plain view, before hands that no deal gives are believed
_SLOWEST_TURNING_UP = 5  # of a deal
_NEVER_CLEAR = 8  # after which a count is believed though something seems to be in the way


def first_count(seats: Sequence[SeatCount], game: Settings, deals: Sequence[int]) -> list[int] | None:
    hands = [seat.tiles or 0 for seat in seats]
    drawn = drawn_since(deals, hands)
    is_seen = all(seat.clear_until is not None or seat.age > _NEVER_CLEAR for seat in seats)
    if not any(drawn) or (is_seen and min(drawn) >= 0 and could_be_drawn(game, drawn)):
        return hands
    if len(set(deals)) == 1 and (filled_in := _like_the_others(seats, game, deals[0])):
        return filled_in
    patience = _UNLIKELY_START if min(drawn) >= -1 else _NEVER_CLEAR
    has_lasted = all(seat.tiles and (seat.clear_for > patience or seat.age > _NEVER_CLEAR) for seat in seats)
    return hands if is_seen and has_lasted else None


def _like_the_others(seats: Sequence[SeatCount], game: Settings, deal: int) -> list[int] | None:
    """Where an arm has never let a seat show as much as most do, it is taken to hold that much too."""
    shown = Counter(seat.tiles or 0 for seat in seats if seat.clear_until is not None)
    usual = next((tiles for tiles, alike in shown.items() if 2 * alike > len(seats)), 0)
    patience = _SLOWEST_TURNING_UP if usual == deal else _NEVER_CLEAR  # later on, it may have had a DUMP
    are_hidden = all(
        seat.tiles and not seat.is_clear and seat.watched_for > patience
        for seat in seats
        if (seat.tiles or 0) < usual
    )
    hands = [max(seat.tiles or 0, usual) for seat in seats]
    return hands if usual >= deal and are_hidden and could_be_drawn(game, hands) else None
