"""`bananas watch`."""

from contextlib import closing

import click

from companion.cli import options
from companion.cli.console import report
from companion.cli.watch.keepers import Keeper, OwnKeeper
from companion.cli.watch.remote import RemoteKeeper
from companion.cli.watch.telling import Teller
from companion.errors import CompanionError
from companion.referee.house_rules import HouseRules, game_for
from companion.text import counted


@click.command(short_help="Follow a game through a camera, and keep its books.")
@click.argument("source")
@options.players_option
@click.option("--table", "link", metavar="LINK", help="Enter the calls at this running table.")
@options.set_option
@options.json_option
def watch(source: str, players: int | None, link: str | None, tile_set: str | None, as_json: bool) -> int:
    """Watch the whole table through SOURCE, a camera's index or a video, and print each PEEL and DUMP.

    Seats count from 0, clockwise from the bottom middle of the picture. Ctrl-C stops a camera.
    """
    if link is None and players is None:
        raise click.UsageError("Give --players, or a --table to take them from")
    if link is not None and tile_set is not None:
        raise click.UsageError("A table has its own tile set: leave out --set")
    teller = Teller(as_json)
    try:
        keeper: Keeper = (
            RemoteKeeper(link, players, teller)
            if link is not None
            else OwnKeeper(players or 0, game_for(HouseRules(tile_set=tile_set)), teller)
        )
        with closing(keeper):
            _follow(source, keeper, teller)
    except BrokenPipeError:
        raise
    except Exception as error:
        return report(error, as_json, source=source)
    return 0


def _follow(source: str, keeper: Keeper, teller: Teller) -> None:
    from vision.live.sources import frames, source_name
    from vision.live.tracker import Tracker
    from vision.reader import Reader

    reader, has_seen_seats, looks = Reader("net"), False, 0
    tracker = Tracker(reader, keeper.seats)
    with closing(frames(source)) as shown:
        for at, photo in shown:
            tracker.expect(keeper.seats)
            sight = tracker.look(photo, at)
            looks += 1
            has_seen_seats |= sight.state == "seats"
            keeper.see(sight, lambda seat, photo=photo: tracker.read_seat(photo, seat, reader))  # type: ignore[misc]
    keeper.finish()
    if looks == 1:
        raise CompanionError("no_count", f"{source} is a single picture. Use `bananas survey` for a photo.")
    if not tracker.has_seen_tiles:
        raise CompanionError(
            "no_tiles", f"No tiles show in {source_name(source)}: film the whole table from above."
        )
    if not (teller.has_told or (has_seen_seats and isinstance(keeper, RemoteKeeper))):
        wanted = f"{counted(keeper.seats, 'hand')} face up, or a bunch spread in one layer"
        raise CompanionError("no_count", f"{source_name(source)} never shows {wanted}.")
