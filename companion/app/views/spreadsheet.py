"""The records as CSV, in which a name stays text."""

import csv
import io
import re
from collections.abc import Iterable

from companion.app.views.times import local_time
from companion.tables.hands_played import HandPlayed

_COLUMNS = (
    "ended", "table", "match", "hand", "player", "outcome", "variant", "seconds", "tiles", "words",
    "longest_word", "set", "dictionary", "hints",
)  # fmt: skip
_FORMULA = "[=+@＝＋－＠-]"
_DATE = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d"
# What a spreadsheet takes for a formula, a number, a sum of money, an error, a date or a truth value.
_NOT_TEXT = re.compile(rf"{_FORMULA}|['#%(.,$€£¥\d]|{_DATE}|(true|false)$", re.IGNORECASE)
# Where the decimal sign is a comma, a spreadsheet starts a new cell at each semicolon.
_IN_A_NEW_CELL = re.compile(rf";(?=[\s\"]*{_FORMULA})")


def hands_as_csv(hands: Iterable[HandPlayed]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for hand in hands:
        texts = {name: _as_text(value) for name, value in vars(hand).items() if isinstance(value, str)}
        for_people = {
            "ended": f"{local_time(hand.at):%Y-%m-%d %H:%M:%S}",
            "seconds": hand.ms // 1000,
            "hints": "yes" if hand.hints else "no",
        }
        writer.writerow(vars(hand) | texts | for_people)
    return text.getvalue()


def _as_text(text: str) -> str:
    return ("'" if _NOT_TEXT.match(text) else "") + _IN_A_NEW_CELL.sub(";'", text)
