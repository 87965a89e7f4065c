"""One table. Its answers carry an ETag, so that a phone that polls is mostly told "no change"."""

from functools import lru_cache
from typing import TypeVar

from companion.api.messages import Reply, Request, download, json_reply
from companion.api.route import Body, Routes
from companion.app import games
from companion.app.application import Application
from companion.app.requests.tables import AnyCall, NewTable
from companion.app.views.tables import CalledTable, History, TableView
from companion.app.views.times import local_day

View = TypeVar("View", bound=TableView)

_NOT_MODIFIED = 304
_TABLES_IN_PLAY = 16  # far more than one computer serves at a time

routes = Routes()


@routes.add("POST", "/api/tables", status=201)
def create_table(app: Application, wanted: Body[NewTable]) -> Reply[TableView]:
    """Make a table and deal its first hand."""
    table = games.create(app, wanted)
    return _stamped(app, json_reply(table), table.version).with_headers(
        {"Location": f"/api/tables/{table.code}"}
    )


@routes.add("GET", "/api/tables/{code}")
def get_table(app: Application, code: str, request: Request) -> Reply[TableView]:
    """The table as it stands; 304 if If-None-Match holds its ETag."""
    version = app.tables.version(code)
    known = {tag.strip().removeprefix("W/").strip('"') for tag in request.if_none_match.split(",")}
    if known & {_etag(app, version), "*"}:
        reply: Reply[TableView] = _stamped(app, Reply(status=_NOT_MODIFIED), version)
    else:
        reply = _stamped(app, *_table_reply(app, code, _etag(app, version)))
    return reply.with_headers({"Camera-Note": app.cameras.note(code, app.tables.now()).revision})


@routes.add("POST", "/api/tables/{code}/calls")
def make_call(app: Application, code: str, call: Body[AnyCall]) -> Reply[CalledTable]:
    """Make a call; 409 if the rules refuse it."""
    table = games.call(app, code, call)
    return _stamped(app, json_reply(table), table.version)


@routes.add("DELETE", "/api/tables/{code}", status=204)
def delete_table(app: Application, code: str) -> None:
    """Delete a table, with its history, its photos and its share of the records."""
    games.delete(app, code)


@routes.add("GET", "/api/tables/{code}/history")
def export_history(app: Application, code: str) -> Reply[History]:
    """Every call in order, with the books after it; a BANANAS has its ruling."""
    download = {"Content-Disposition": 'attachment; filename="bananagrams-table.json"'}
    return json_reply(games.history(app, code)).with_headers(download)


@routes.add("GET", "/api/tables/{code}/history.txt", media="text/plain")
def export_readable_history(app: Application, code: str) -> Reply[bytes]:
    """The same for people, with each grid that was shown or kept."""
    text, made_at = games.readable_history(app, code)
    return download(text, "text/plain", f"bananagrams-{local_day(made_at)}.txt")


@routes.add("GET", "/api/tables/{code}/photos/{number}", media="image/jpeg")
def get_photo(app: Application, code: str, number: int) -> bytes:
    """The small copy of an inspection's photo."""
    return games.photo(app, code, number)


@lru_cache(maxsize=_TABLES_IN_PLAY)
def _table_reply(app: Application, code: str, _at_least: str) -> tuple[Reply[TableView], int]:
    """After a call every phone asks for the same answer."""
    table = games.look(app, code)
    return json_reply(table), table.version


def _stamped(app: Application, reply: Reply[View], version: int) -> Reply[View]:
    # A phone's own clock may be minutes out.
    return reply.with_headers({"ETag": f'"{_etag(app, version)}"', "Server-Time": str(app.tables.now())})


def _etag(app: Application, version: int) -> str:
    return f"{app.tables.era}-{version}"
