"""Requests to a running table, named by the link that its page shows."""

import json
import re
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ssl import SSLCertVerificationError
from typing import Any
from urllib.parse import parse_qs, urlsplit

from companion.errors import CompanionError

NO_ANSWER = "no_answer"

_TABLE_PATH = re.compile(r"/(?:t|api/tables)/([\w-]+)/?", re.ASCII)
_KEY = re.compile(r"[\w-]*", re.ASCII)
_PATIENCE_SECONDS = 4
_FIRST_REFUSAL, _FIRST_FAULT = 400, 500  # HTTP statuses


class TableLink:
    """It follows no redirection and uses no proxy, so the key goes to that computer alone."""

    def __init__(self, link: str) -> None:
        try:
            parts = urlsplit(link.strip())
            self._address = parts.hostname or "", parts.port
        except ValueError:
            raise _bad_link() from None
        self._key = parse_qs(parts.query).get("key", [""])[0]
        path = _TABLE_PATH.fullmatch(parts.path)
        if not (path and parts.hostname and parts.scheme in ("http", "https") and _KEY.fullmatch(self._key)):
            raise _bad_link()
        self.code, self._host = path[1], parts.netloc
        self._connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection

    def ask(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            connection = self._connect(*self._address, timeout=_PATIENCE_SECONDS)
            try:
                connection.request(method, path, None if body is None else json.dumps(body), headers)
                response = connection.getresponse()
                answer = json.loads(response.read() or "null")
            finally:
                connection.close()
            if response.status < _FIRST_REFUSAL:
                return answer
            code, message = answer["error"]["code"], answer["error"]["message"]
        except SSLCertVerificationError:
            message = (
                f"The certificate of {self._host} is not trusted here. Name its issuer's in SSL_CERT_FILE."
            )
            raise CompanionError("untrusted_certificate", message) from None
        except (OSError, HTTPException, ValueError, LookupError, TypeError):
            message = (
                f"No table answers at {self._host}. Check the Wi-Fi, and that `bananas serve` is running."
            )
            raise CompanionError(NO_ANSWER, message) from None
        raise CompanionError(NO_ANSWER if response.status >= _FIRST_FAULT else code, message)


def _bad_link() -> CompanionError:
    message = "--table takes the link of a table on a laptop, such as http://localhost:8144/t/CODE."
    return CompanionError("bad_link", message)
