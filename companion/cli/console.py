"""Writing results and errors."""

import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

from companion.errors import CompanionError
from vision.errors import VisionError

ERROR = 2
REFUSALS = (CompanionError, VisionError)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """One line that cannot steer the terminal, whatever a file's name or a word holds."""
    return _CONTROL.sub(" ", text)


def complain(message: str) -> None:
    with suppress(OSError):
        print(plain(message), file=sys.stderr, flush=True)


def print_json(value: Mapping[str, object]) -> None:
    """One line of ASCII, which every console encoding can carry."""
    print(json.dumps(value), flush=True)


def report(error: CompanionError | VisionError, as_json: bool, **subject: str) -> int:
    """Tell of one input that failed, and give the exit status for it."""
    complain(error.message)
    if as_json:
        print_json({**subject, "error": {"code": error.code, "message": error.message}})
    return ERROR
