"""Tables and tile sets that are saved by name."""

from contextlib import suppress

from companion.app.application import Application
from companion.app.requests.saved import SetToSave, TableToSave
from companion.app.requests.tables import tile_set_of
from companion.app.views.tables import Json, TableView, table_view
from companion.errors import CompanionError
from companion.rules.game.names import name_key
from companion.rules.tileset import TILE_SETS, TileSet, named_set
from companion.tables import saved, store
from companion.tables.errors import StorageError


def saved_tables(app: Application) -> Json:
    with app.tables.database.reading() as db:
        return {"tables": [_summary(table) for table in saved.tables(db)]}


def save_table(app: Application, asked: TableToSave) -> Json:
    with app.tables.database.writing() as db:
        saved.save_table(
            db, asked.name, store.snapshot(db, asked.table), app.tables.now(), replacing=asked.replace
        )
    return saved_tables(app)


def play_again(app: Application, saved_id: str) -> TableView:
    return table_view(app.tables.play_again(saved_id), app.tables.dictionaries)


def saved_sets(app: Application) -> list[saved.SavedSet]:
    """A grid is judged, and a word checked, even where the store cannot be read."""
    with suppress(StorageError), app.tables.database.reading() as db:
        return saved.sets(db)
    return []


def save_set(app: Application, asked: SetToSave) -> Json:
    tile_set = tile_set_of(asked.letters, asked.name)
    with app.tables.database.writing() as db:
        return {"name": saved.save_set(db, tile_set, app.tables.now(), replacing=asked.replace)}


def set_named(app: Application, name: str) -> TileSet:
    """A shipped set, or a saved one."""
    try:
        return named_set(name)
    except CompanionError as error:
        for kept in saved_sets(app):
            if name_key(kept.tile_set.name) == name_key(name):
                return kept.tile_set
        message = f"There is no tile set called {name[:40]!r}; choose {', '.join(TILE_SETS)} or a saved one."
        raise CompanionError(error.code, message) from None


def delete(app: Application, saved_id: str) -> None:
    with app.tables.database.writing() as db:
        saved.delete(db, saved_id)
    app.tables.database.erase_deleted()


def _summary(table: saved.SavedTable) -> Json:
    players = [player.name for player in table.state.players]
    return {"id": table.id, "name": table.name, "players": players, "table": table.code}
