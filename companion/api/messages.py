"""A request as it arrives and its reply as it leaves, whatever carries them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from companion.app.heavy_work import Upload
from companion.plain import plain

Answer = TypeVar("Answer")
Fields = Mapping[str, Sequence[str]]

JSON = "application/json"


@dataclass(frozen=True)
class Request:
    query: Fields = field(default_factory=dict)
    body: bytes = b""
    form: Fields | None = None  # None unless the body was a multipart form
    files: Mapping[str, Sequence[Upload]] = field(default_factory=dict)
    if_none_match: str = ""


@dataclass(frozen=True)
class Reply(Generic[Answer]):
    """`Answer` is what the content holds."""

    content: bytes = b""
    media: str | None = None
    status: int | None = None  # None for the route's own
    headers: Mapping[str, str] = field(default_factory=dict)

    def with_headers(self, headers: Mapping[str, str]) -> Self:
        return replace(self, headers={**self.headers, **headers})


def json_reply(answer: Answer, status: int | None = None) -> Reply[Answer]:
    return Reply(json.dumps(plain(answer), separators=(",", ":")).encode(), JSON, status)


def download(text: str, media: str, file_name: str) -> Reply[bytes]:
    """Without the byte order mark, Excel and some text viewers guess another encoding."""
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Reply(text.encode("utf-8-sig"), media, headers=headers)
