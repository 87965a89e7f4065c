"""What the page shows around a game. These routes may change with any release."""

from companion.api.route import Body, Query, Routes
from companion.app import games, lobby
from companion.app.application import Application
from companion.app.requests.tables import HistoryPage, NewTable, Page
from companion.app.views.tables import HistoryLines, Json

routes = Routes()


@routes.add("GET", "/ui/table-options")
def table_options(app: Application) -> Json:
    return lobby.table_options(app)


@routes.add("POST", "/ui/table-preview")
def preview_table(app: Application, wanted: Body[NewTable]) -> Json:
    return lobby.preview_table(app, wanted)


@routes.add("GET", "/ui/tables")
def recent_tables(app: Application, page: Query[Page]) -> Json:
    return lobby.recent_tables(app, page)


@routes.add("GET", "/ui/tables/{code}/history")
def history_lines(app: Application, code: str, page: Query[HistoryPage]) -> HistoryLines:
    return games.history_lines(app, code, page)
