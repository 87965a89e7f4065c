"""The referee that a request asks for: a table's, or the application's own."""

from dataclasses import replace

from companion.app.application import Application
from companion.app.requests.judging import AtTable, HouseRules
from companion.app.saved import set_named
from companion.errors import CompanionError
from companion.referee.referee import Referee
from companion.tables.snapshot import Snapshot


def table_of(app: Application, asked: AtTable) -> Snapshot | None:
    return None if asked.table is None else app.tables.get(asked.table)


def referee_for(app: Application, asked: HouseRules, table: Snapshot | None) -> Referee:
    tile_set = None if asked.set is None else set_named(app, asked.set)
    if table is None:
        own = app.tables.dictionaries
        return Referee.of(
            app.tables.defaults if asked.dictionary is None else [own.open(own.checked(asked.dictionary))],
            tile_set,
            min_length=asked.min_length,
            drop_slurs=app.drop_slurs,
            family=app.family if asked.family is None else asked.family,
            added=app.tables.added,
        )
    if asked.dictionary is not None:
        raise CompanionError("bad_request", 'A table has its own dictionary: leave out "dictionary".')
    if asked.family is not None:
        raise CompanionError("bad_request", 'A table has its own Family setting: leave out "family".')
    referee = app.tables.referee(table.state, asked.min_length, asked.player)
    return replace(referee, tile_set=tile_set) if tile_set else referee
