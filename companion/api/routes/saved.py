"""Saved tables and tile sets. These routes may change with any release."""

from companion.api.route import Body, Form, Routes
from companion.app import saved, tile_sets
from companion.app.application import Application
from companion.app.heavy_work import Upload
from companion.app.requests.saved import SetPhoto, SetsToCompare, SetToSave, TableToSave
from companion.app.views.tables import Json, TableView
from companion.referee.stocktaking import Comparison, Stock

routes = Routes()


@routes.add("GET", "/ui/saved-tables")
def saved_tables(app: Application) -> Json:
    return saved.saved_tables(app)


@routes.add("POST", "/ui/saved-tables", status=201)
def save_table(app: Application, asked: Body[TableToSave]) -> Json:
    return saved.save_table(app, asked)


@routes.add("POST", "/ui/saved-tables/{saved_id}/play", status=201)
def play_again(app: Application, saved_id: str) -> TableView:
    return saved.play_again(app, saved_id)


@routes.add("POST", "/ui/saved-sets", status=201)
def save_set(app: Application, asked: Body[SetToSave]) -> Json:
    return saved.save_set(app, asked)


@routes.add("DELETE", "/ui/saved/{saved_id}", status=204)
def delete_saved(app: Application, saved_id: str) -> None:
    saved.delete(app, saved_id)


@routes.add("POST", "/ui/set-photo")
def count_letters(app: Application, asked: Form[SetPhoto], photo: Upload) -> Stock:
    return tile_sets.count_letters(app, photo, asked)


@routes.add("POST", "/ui/set-comparison")
def compare_sets(app: Application, asked: Body[SetsToCompare]) -> Comparison:
    return tile_sets.compare(app, asked)
