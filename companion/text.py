"""Text as people save and type it."""

import codecs
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import count

from companion.errors import CompanionError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "an office document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed file",
}
_LINE_BREAK = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_UTF8_LETTER = re.compile(rb"[\xc3\xc5][\x80-\x90\x95\x98-\x9f\xa1-\xaa\xac-\xba\xbc-\xbf]")
# Windows-1252 characters that, beside a letter, betray DOS or old Mac accents.
_FOREIGN_ACCENT = re.compile("[A-Za-z][‚ƒ„†‡ˆ‰‹˜›¤¥]|[A-Za-z]Ž|Ž[a-z]*Ž|[a-z][ŠŸŒ]")


def decode_text(data: bytes, what: str = "The file") -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Western Windows text, and `tidy` it. `what` opens any error."""
    for magic, kind in _DOCUMENTS.items():
        if data.startswith(magic):
            raise CompanionError("not_plain_text", f"{what} is {kind}; save it as plain text or CSV.")
    encoding = _declared_encoding(data)
    try:
        text = tidy(data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        if b"\0" in data and not encoding:
            raise CompanionError("not_text", f"{what} is not a text file.") from None
        line = data.count(b"\n", 0, error.start) + 1
        if encoding or (western := _as_western(data)) is None:
            message = f"{what} has an unknown text encoding at line {line}; save it as UTF-8."
            raise CompanionError("bad_encoding", message) from None
        text = tidy(western)
    if _CONTROL.search(text):
        raise CompanionError("not_text", f"{what} is not a text file.")
    return text


def tidy(text: str) -> str:
    """NFC text with "\\n" between lines, and without the invisible marks that editors leave."""
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)).removesuffix("\x1a")
    return unicodedata.normalize("NFC", text)


def capitals(text: str) -> str:
    """Upper case, one letter for one, as on tiles. ß and ẞ are the same tile, which is written ß."""
    composed = unicodedata.normalize("NFC", text).replace("ẞ", "ß")
    if len(upper := composed.upper()) == len(composed):
        return upper
    return "".join(capital if len(capital := letter.upper()) == 1 else letter for letter in composed)


def spelled_out(text: str, keep: Container[str] = ()) -> str:
    """As `capitals`, but a letter with no capital of its own becomes several (ß is SS), unless it is kept."""
    if text.isascii():
        return text.upper()
    letters = (letter if letter in keep else letter.upper() for letter in capitals(text))
    return unicodedata.normalize("NFC", "".join(letters))


def counted(number: int, noun: str) -> str:
    """Such as "1 tile" or "2 tiles"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    """Such as "Ann, Bob and Cy"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def titled(name: str) -> str:
    return name[:1].upper() + name[1:]


def numbered(name: str) -> Iterator[str]:
    """The name, then "name (2)", and so on."""
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16: the high bytes of Latin, Greek and Cyrillic letters are all 4 or less.
    if data and len(data) % 2 == 0:
        for high_bytes, encoding in ((data[1:4096:2], "utf-16-le"), (data[0:4096:2], "utf-16-be")):
            if sum(byte <= 4 for byte in high_bytes) > 0.8 * len(high_bytes):
                return encoding
    return None


def _as_western(data: bytes) -> str | None:
    """The Windows-1252 reading of `data`, unless it looks like another code page or like mixed encodings."""
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        return None
    letters = [letter for letter in text[:100_000] if letter.isalpha()]
    mostly_accented = len(letters) > 2 and sum(not letter.isascii() for letter in letters) > 0.7 * len(
        letters
    )
    if mostly_accented or _UTF8_LETTER.search(data) or _FOREIGN_ACCENT.search(text):
        return None
    return text
