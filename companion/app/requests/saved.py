"""What may be saved by name."""

from companion.app.requests.model import RequestModel
from companion.app.requests.tables import Letters, Text


class _Named(RequestModel):
    name: Text
    replace: bool = False  # another of that name


class TableToSave(_Named):
    table: Text


class SetToSave(_Named):
    letters: Letters


class SetPhoto(RequestModel):
    reader: Text | None = None


class SetsToCompare(RequestModel):
    letters: Letters
    whole: Text = "english"
