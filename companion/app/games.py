"""One table: making it, watching it, calling, its history and deleting it."""

from dataclasses import replace
from functools import partial

from companion.app.application import DEFAULT_READER, Application
from companion.app.requests.tables import CallRequest, HistoryPage, NewTable
from companion.app.saved import set_named
from companion.app.views.history_text import history_text
from companion.app.views.tables import (
    CalledTable,
    History,
    HistoryLines,
    TableView,
    entry_view,
    past_call,
    table_view,
)
from companion.errors import CompanionError
from companion.rules.game.calls import Configure
from companion.rules.game.meanwhile import Tap
from companion.rules.game.refusal import Refusal
from companion.tables.errors import NotFound
from companion.tables.store import FIRST_VERSION


def create(app: Application, wanted: NewTable) -> TableView:
    choices = wanted.choices()
    if choices.drop_slurs is None:
        choices = replace(choices, drop_slurs=app.drop_slurs)
    if choices.family is None:
        choices = replace(choices, family=app.family)
    _require_reader(app, choices)
    settings = wanted.settings(partial(set_named, app))
    try:
        table = app.tables.create(wanted.names, settings, choices, wanted.handicaps)
    except (Refusal, NotFound) as error:  # With no table yet, it is the request that is wrong.
        raise CompanionError(error.code, error.message) from None
    return table_view(table, app.tables.dictionaries)


def look(app: Application, code: str) -> TableView:
    return table_view(app.tables.get(code), app.tables.dictionaries)


def call(app: Application, code: str, sent: CallRequest) -> CalledTable:
    made = sent.to_call()
    if isinstance(made, Configure):
        _require_reader(app, made)
    call_id = None if sent.id is None else str(sent.id)
    tap = Tap(sent.phone, sent.tapped_at, sent.camera)
    table, applied, same_as = app.tables.call(code, made, seen=sent.seen, call_id=call_id, tap=tap)
    return CalledTable(**vars(table_view(table, app.tables.dictionaries)), applied=applied, same_as=same_as)


def delete(app: Application, code: str) -> None:
    app.tables.delete(code)


def history(app: Application, code: str) -> History:
    table, past = app.tables.history(code)
    return History(table_view(table, app.tables.dictionaries), [past_call(code, *step) for step in past])


def readable_history(app: Application, code: str) -> tuple[str, int]:
    """The text, and when the table was made."""
    table, past = app.tables.history(code)
    return history_text(table, past, app.tables.dictionaries.label), table.created_at


def history_lines(app: Application, code: str, page: HistoryPage) -> HistoryLines:
    entries = app.tables.latest_entries(code, page.before, page.limit)
    more = bool(entries) and entries[-1].version > FIRST_VERSION
    return HistoryLines([entry_view(entry) for entry in entries], more)


def photo(app: Application, code: str, number: int) -> bytes:
    return app.tables.photo(code, number)


def _require_reader(app: Application, choices: Configure) -> None:
    """Say what to install now, rather than in the middle of an inspection."""
    if choices.reader not in (None, DEFAULT_READER):
        app.reader(choices.reader)
