"""Tells a new call from one that was made, or taken back, before it arrived."""

from companion.rules.game import calls, meanwhile
from companion.rules.game.following import echoes
from companion.rules.game.meanwhile import Tap, Unseen
from companion.rules.game.refusal import Refusal
from companion.tables import store
from companion.tables.database import Database
from companion.tables.format import call_to_json
from companion.tables.snapshot import Snapshot

_CALLED_OFF = "called off"  # in place of a name, for a call that was undone before it arrived


def was_made(database: Database, table: Snapshot, call: calls.Call, call_id: str | None) -> bool:
    if call_id is None:
        return False
    with database.reading() as db:
        earlier = store.call_with_id(db, table.code, call_id)
    if earlier not in (None, _CALLED_OFF, call_to_json(call)["call"]):
        raise Refusal("id_reused", f"That id belongs to an earlier {earlier} call; make up a new one.")
    return earlier is not None


def call_off(database: Database, table: Snapshot, call_id: str) -> bool:
    """True if that call has not arrived, and now never will. False if it is the next to undo."""
    with database.writing() as db:
        earlier = store.call_with_id(db, table.code, call_id)
        if earlier is None:
            store.add_call_id(db, table.code, call_id, _CALLED_OFF)
    if earlier in (None, _CALLED_OFF):
        return True
    if table.undoable is None or table.undoable.call.get("id") != call_id:
        raise Refusal("stale", "That call is no longer the last one; look in the history.")
    return False


def unseen(database: Database, table: Snapshot, call: calls.Call, seen: int | None, tap: Tap) -> list[Unseen]:
    """Empty where they could make no difference."""
    if seen is None or not (tap.camera or tap.at is not None or isinstance(call, calls.Peel | calls.Recount)):
        return []
    with database.reading() as db:
        return store.standing_calls_after(db, table, seen)


def same_call(
    database: Database, table: Snapshot, call: calls.Call, tap: Tap, unseen: list[Unseen], now: int
) -> Unseen | None:
    """The call that another phone, or the camera, has entered for this very shout."""
    if tap.camera:
        return echoes.tapped_already(call, unseen)
    if not isinstance(call, calls.Split | calls.Peel | calls.Dump):
        return None
    tapped_at = now if tap.at is None else min(tap.at, now)
    with database.reading() as db:
        since = store.version_before(db, table.code, tapped_at - echoes.LATE_TAP_MS)
        recent = store.standing_calls_after(db, table, since)
    return echoes.seen_already(call, tapped_at, recent) or meanwhile.same_shout(call, tap, unseen)


def check_camera_is_current(database: Database, table: Snapshot, seen: int, unseen: list[Unseen]) -> None:
    with database.reading() as db:
        when_seen = store.state_before(db, table, max(seen, store.FIRST_VERSION) + 1)
    echoes.check_books_unchanged(when_seen, table.state, unseen)
