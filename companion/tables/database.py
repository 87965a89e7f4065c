"""The SQLite file: opening it safely, keeping a second server out, and naming its faults."""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path

from companion.tables.errors import StorageError

FILE_NAME = "tables.sqlite3"
LOCK_NAME = "server.lock"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BNNA", "big")

_BUSY_SECONDS = 2
_SMALLEST_PAGE = 512
_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
"""
_READ_ONLY = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """One connection, which threads take in turn. In a read-only folder it reads, and refuses each write."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / FILE_NAME
        self._turn = threading.RLock()
        with ExitStack() as opened, self._faults():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if claim := self._claim_folder():
                opened.callback(claim.close)
            is_new = self._inspect()
            writer = self._open_for_writing(is_new) if claim else None
            if is_new and not writer:
                raise self._read_only()
            self._connection = writer or self._open_untouched()
            self._connection.row_factory = sqlite3.Row
            opened.callback(self._connection.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._turn:
            self._opened.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._turn, self._faults():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are on disk when it ends, or none is."""
        with self._turn, self._faults():
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.commit()
            finally:
                self._connection.rollback()

    def erase_deleted(self) -> None:
        """Empty the write-ahead log, which still holds copies of what was deleted."""
        with self._turn, suppress(sqlite3.OperationalError):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _damaged(self) -> StorageError:
        return StorageError(
            "damaged_database",
            f"{self._path} is damaged or is not this program's, and has been left as it is; "
            "restore it from a backup, or choose another folder with --data.",
        )

    def _claim_folder(self) -> sqlite3.Connection | None:
        """Hold a lock that the system drops however the process ends. None if the folder is read-only."""
        lock = self._folder / LOCK_NAME
        try:
            return _prepared(lock, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE", wait=0)
        except sqlite3.Error as error:
            if _primary_code(error) in _DAMAGED and lock.stat().st_size:  # It holds nothing of value.
                lock.write_bytes(b"")
                return self._claim_folder()
            if _primary_code(error) != sqlite3.SQLITE_BUSY:
                raise
            message = (
                f"Another server is using {self._folder}; stop it, or choose another folder with --data."
            )
            raise StorageError("folder_in_use", message) from None

    def _inspect(self) -> bool:
        """Refuse a file that this version must not write to. True if there is nothing in it yet."""
        if not self._path.exists():
            return True
        if 0 < self._path.stat().st_size < _SMALLEST_PAGE:  # SQLite takes a one-byte file for an empty one.
            raise self._damaged()
        with closing(self._open_untouched()) as connection:
            owner = connection.execute("PRAGMA application_id").fetchone()[0]
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if not (owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
                return True
            if owner == APPLICATION_ID and version > FORMAT:
                raise StorageError(
                    "newer_database",
                    f"{self._path} was written by a newer version, and has been left as it is; "
                    "upgrade bananagrams-companion, or choose another folder with --data.",
                )
            if (owner, version) != (APPLICATION_ID, FORMAT) or not _has_every_table(connection):
                raise self._damaged()
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged()
        return False

    def _open_untouched(self) -> sqlite3.Connection:
        # Even a read-only connection makes files beside the database, unless it is told that none changes.
        has_log = self._path.with_name(f"{FILE_NAME}-wal").exists()
        return _connect(self._path, "mode=ro" if has_log else "immutable=1")

    def _open_for_writing(self, is_new: bool) -> sqlite3.Connection | None:
        script = _SETTINGS
        if is_new:
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
            script += f"BEGIN; {_schema()} {marks} COMMIT; PRAGMA wal_checkpoint(TRUNCATE);"
        return _prepared(self._path, script)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = _primary_code(error)
            if code in _DAMAGED:
                raise self._damaged() from error
            if code in _READ_ONLY:
                raise self._read_only() from error
            if code == sqlite3.SQLITE_FULL:
                raise _disk_full() from error
            if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY):
                message = (
                    f"The disk failed or is full ({error}), so nothing was changed; check it and try again."
                )
                raise StorageError("storage_failed", message) from error
            raise
        except JSONDecodeError as error:
            raise self._damaged() from error
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise _disk_full() from error
            message = (
                f"{self._folder} cannot be the data folder ({error.strerror}); choose another with --data."
            )
            raise StorageError("bad_data_folder", message) from error

    def _read_only(self) -> StorageError:
        return StorageError(
            "read_only",
            f"The data folder {self._folder} is read-only, so nothing can be saved; "
            "make it writable and start the server again.",
        )


def _schema() -> str:
    return Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")


def _has_every_table(connection: sqlite3.Connection) -> bool:
    names = "SELECT name FROM sqlite_master"
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(_schema())
        return set(model.execute(names)) <= set(connection.execute(names))


def _connect(path: Path, options: str, wait: float = _BUSY_SECONDS) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?{options}"
    return sqlite3.connect(address, timeout=wait, isolation_level=None, check_same_thread=False, uri=True)


def _prepared(path: Path, script: str, wait: float = _BUSY_SECONDS) -> sqlite3.Connection | None:
    """A writable connection that has run `script`, or None if the file or its folder is read-only."""
    with ExitStack() as on_failure:
        try:
            connection = on_failure.enter_context(closing(_connect(path, "mode=rwc", wait)))
            connection.executescript(script)
        except sqlite3.Error as error:
            if _primary_code(error) in _READ_ONLY:
                return None
            raise
        on_failure.pop_all()
    return connection


def _primary_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _disk_full() -> StorageError:
    return StorageError(
        "disk_full", "The disk is full, so nothing was changed; free some space and try again."
    )
