"""A data folder that is only read, and that a server may be using meanwhile."""

import sqlite3
from pathlib import Path

from companion.tables.data_folder import FILE_NAME, damaged_file, is_new_file, open_untouched
from companion.tables.database import Database, creation_script
from companion.tables.errors import StorageError


class FolderReader(Database):
    """A folder where nothing has been stored yet reads as empty."""

    def __init__(self, folder: Path, *, must_exist: bool) -> None:
        super().__init__()
        self._path = folder / FILE_NAME
        if must_exist and not folder.is_dir():
            raise StorageError("bad_data_folder", f"There is no folder {folder}.")
        with self._faults():
            if is_new_file(self._path):
                self._file = sqlite3.connect(":memory:", isolation_level=None)
                self._file.executescript(creation_script())
            else:
                self._file = open_untouched(self._path)
            self._file.row_factory = sqlite3.Row
            self._file.execute("BEGIN")  # so that every query sees the same moment

    def close(self) -> None:
        self._file.close()

    def _connection(self) -> sqlite3.Connection:
        return self._file

    def _damaged(self) -> StorageError:
        return damaged_file(self._path)
