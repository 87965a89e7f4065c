"""Tables, their calls and their rulings as rows. Writers run inside the caller's transaction."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from sqlite3 import Connection, OperationalError, Row

from companion.referee.photo_ruling import CaseRuling
from companion.rules.game.meanwhile import Unseen
from companion.rules.game.table import Table
from companion.tables.errors import DamagedTable, NotFound
from companion.tables.format import (
    settings_from_json,
    settings_to_json,
    state_from_json,
    state_to_json,
    to_text,
)
from companion.tables.ruling_format import ruling_from_json, ruling_to_json
from companion.tables.snapshot import Damaged, Entry, Evidence, Snapshot

FIRST_VERSION = 1
_CODE_BYTES = 12
_LATEST_CALLS = 5  # more than a table makes between two of a phone's polls


def new_code() -> str:
    return secrets.token_hex(_CODE_BYTES)


def version(db: Connection, code: str) -> int:
    return int(_table_row(db, code, "version")["version"])


@contextmanager
def reading_rows() -> Iterator[None]:
    """Rows that something else has spoiled harm only their own table."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DamagedTable from error
    except OperationalError as error:
        if "decode to UTF-8" in str(error):
            raise DamagedTable from error
        raise


def snapshot_or_damage(db: Connection, code: str) -> Snapshot | Damaged:
    try:
        return snapshot(db, code)
    except DamagedTable:
        return Damaged(code)


@reading_rows()
def snapshot(db: Connection, code: str) -> Snapshot:
    table = _table_row(db, code)
    latest = db.execute(
        "SELECT * FROM calls WHERE code = ? ORDER BY version DESC LIMIT ?", (code, _LATEST_CALLS)
    ).fetchall()
    undoable = db.execute(
        "SELECT * FROM calls INDEXED BY standing_calls WHERE code = ? AND standing = 1"
        " ORDER BY version DESC LIMIT 1",
        (code,),
    ).fetchone()
    state = state_from_json(json.loads(latest[0]["state"]), settings_from_json(json.loads(table["settings"])))
    for player in state.players:
        player.name.encode()  # JSON can spell half of a character, which nothing can send on
    return Snapshot(
        code=code,
        version=table["version"],
        created_at=table["created_at"],
        updated_at=table["updated_at"],
        state=state,
        latest_calls=tuple(_entry(row) for row in reversed(latest) if row["version"] != FIRST_VERSION),
        undoable=None if undoable is None else _entry(undoable),
        evidence=evidence(db, code, state.inspection),
        decided=_decision(db, code, state),
    )


def _decision(db: Connection, code: str, state: Table) -> str | None:
    if state.phase != "over" or state.inspection is None:
        return None
    rows = db.execute(
        "SELECT call FROM calls WHERE code = ? AND version > ? AND standing = 1", (code, state.inspection)
    )
    since = [json.loads(row["call"]) for row in rows]
    return next((call["verdict"] for call in since if call["call"] == "ruling"), None)


def recent_codes(db: Connection, limit: int, offset: int) -> list[str]:
    rows = db.execute(
        "SELECT code FROM tables ORDER BY updated_at DESC, rowid DESC LIMIT ? OFFSET ?", (limit, offset)
    )
    return [row["code"] for row in rows]


@reading_rows()
def state_before(db: Connection, table: Snapshot, version: int) -> Table:
    row = db.execute(
        "SELECT state FROM calls WHERE code = ? AND version < ? ORDER BY version DESC LIMIT 1",
        (table.code, version),
    ).fetchone()
    return state_from_json(json.loads(row["state"]), table.state.settings)


@reading_rows()
def latest_entries(db: Connection, code: str, before: int, limit: int) -> list[Entry]:
    """Newest first."""
    rows = db.execute(
        "SELECT * FROM calls WHERE code = ? AND version < ? ORDER BY version DESC LIMIT ?",
        (code, before, limit),
    )
    return [_entry(row) for row in rows]


@reading_rows()
def entries_with_states(db: Connection, table: Snapshot) -> list[tuple[Entry, Table]]:
    rows = db.execute("SELECT * FROM calls WHERE code = ? ORDER BY version", (table.code,))
    return [(_entry(row), state_from_json(json.loads(row["state"]), table.state.settings)) for row in rows]


@reading_rows()
def standing_calls_after(db: Connection, table: Snapshot, version: int) -> list[Unseen]:
    # From the last row that was seen, since each row holds only the books after its call.
    rows = db.execute(
        "SELECT * FROM calls WHERE code = :code AND version >= COALESCE("
        "(SELECT MAX(version) FROM calls WHERE code = :code AND version <= :seen), 0) ORDER BY version",
        {"code": table.code, "seen": version},
    )

    @cache
    def books(state: str) -> Table:
        return state_from_json(json.loads(state), table.state.settings)

    return [
        _unseen(row, books(previous["state"]), books(row["state"]))
        for previous, row in pairwise(rows.fetchall())
        if row["standing"] == 1
    ]


def _unseen(row: Row, before: Table, after: Table) -> Unseen:
    call = json.loads(row["call"])
    return Unseen(
        version=row["version"],
        kind=call["call"],
        player=call.get("player"),
        phone=call.get("phone"),
        at=call.get("tapped_at", row["at"]),
        before=before,
        after=after,
        camera=call.get("camera", False),
    )


def version_before(db: Connection, code: str, at: int) -> int:
    """Of the last call that arrived before that time."""
    row = db.execute(
        "SELECT version FROM calls WHERE code = ? AND at < ? ORDER BY version DESC LIMIT 1", (code, at)
    ).fetchone()
    return FIRST_VERSION if row is None else int(row["version"])


def call_with_id(db: Connection, code: str, call_id: str) -> str | None:
    row = db.execute("SELECT call FROM call_ids WHERE code = ? AND id = ?", (code, call_id)).fetchone()
    return None if row is None else str(row["call"])


def evidence(db: Connection, code: str, inspection: int | None) -> Evidence | None:
    row = db.execute(
        "SELECT ruling, number FROM rulings LEFT JOIN photos USING (code, inspection)"
        " WHERE code = ? AND inspection = ?",
        (code, inspection),
    ).fetchone()
    return None if row is None else Evidence(ruling_from_json(json.loads(row["ruling"])), row["number"])


def photo(db: Connection, code: str, number: int) -> bytes:
    row = None
    if number <= version(db, code):
        row = db.execute("SELECT jpeg FROM photos WHERE code = ? AND number = ?", (code, number)).fetchone()
    if row is None:
        raise NotFound("unknown_photo", "That table has no such photo; it may have been retaken.")
    return bytes(row["jpeg"])


def add_table(db: Connection, code: str, state: Table, first: Entry) -> None:
    settings = to_text(settings_to_json(state.settings))
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?)", (code, first.version, first.at, first.at, settings)
    )
    add_call(db, code, first, state, standing=False)


def add_call(db: Connection, code: str, entry: Entry, state: Table, *, standing: bool) -> None:
    db.execute(
        "INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
        (
            code,
            entry.version,
            entry.at,
            to_text(entry.call),
            entry.text,
            to_text(state_to_json(state)),
            standing,
        ),
    )
    set_version(db, code, entry.version, entry.at)


def set_version(db: Connection, code: str, version: int, at: int) -> None:
    db.execute("UPDATE tables SET version = ?, updated_at = ? WHERE code = ?", (version, at, code))


def mark_undone(db: Connection, code: str, version: int, by: int) -> None:
    db.execute(
        "UPDATE calls SET standing = 0, undone_by = ? WHERE code = ? AND version = ?", (by, code, version)
    )
    db.execute("DELETE FROM results WHERE code = ? AND version = ?", (code, version))


def add_call_id(db: Connection, code: str, call_id: str, call: str) -> None:
    db.execute("INSERT INTO call_ids VALUES (?, ?, ?)", (code, call_id, call))


def set_ruling(db: Connection, code: str, inspection: int, ruling: CaseRuling) -> None:
    stored = to_text(ruling_to_json(ruling))
    db.execute("INSERT OR REPLACE INTO rulings VALUES (?, ?, ?)", (code, inspection, stored))


def set_photo(db: Connection, code: str, inspection: int, number: int, jpeg: bytes | None) -> None:
    db.execute("DELETE FROM photos WHERE code = ? AND inspection = ?", (code, inspection))
    if jpeg is not None:
        db.execute("INSERT INTO photos VALUES (?, ?, ?, ?)", (code, inspection, number, jpeg))


def delete_table(db: Connection, code: str) -> None:
    version(db, code)
    db.execute("DELETE FROM tables WHERE code = ?", (code,))


def _table_row(db: Connection, code: str, columns: str = "*") -> Row:
    row: Row | None = None
    if code.isascii():
        row = db.execute(f"SELECT {columns} FROM tables WHERE code = ?", (code,)).fetchone()
    if row is None:
        raise NotFound("unknown_table", "There is no table with that code; it may have been deleted.")
    return row


def _entry(row: Row) -> Entry:
    return Entry(row["version"], row["at"], json.loads(row["call"]), row["text"], row["undone_by"])
