"""Look-ups in a sorted text file without parsing it, which keeps a cold start short."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

_BLOCK_BYTES = 4096  # searched straight through; smaller blocks would take longer to list than they save


class SortedLines:
    """A file whose lines are sorted bytewise by their first space-separated field."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _text(self) -> bytes:
        """Every line has a newline before it and after it."""
        return b"\n" + self._path.read_bytes().rstrip(b"\r\n") + b"\n"

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __iter__(self) -> Iterator[str]:
        return (line.partition(b" ")[0].decode() for line in self._text.lstrip(b"\n").splitlines())

    def items(self) -> Iterator[tuple[str, str]]:
        """Each key, with the rest of its line."""
        return (line.partition(" ")[::2] for line in self._text.lstrip(b"\n").decode().splitlines())

    def get(self, key: str) -> str | None:
        """The rest of the line that starts with this key."""
        if not key or not key.isascii():
            return None
        text, wanted = self._text, key.encode()
        keys, starts = self._signposts
        block = bisect_right(keys, wanted)
        if not block:
            return None
        # The lines are sorted, so the key's own comes before any other that starts like it.
        at = text.find(b"\n" + wanted, starts[block - 1], starts[block] + len(wanted))
        if at < 0:
            return None
        found, rest = self._line_after(at)
        return rest.decode(errors="replace") if found == wanted else None

    @cached_property
    def _signposts(self) -> tuple[list[bytes], list[int]]:
        """The first key of each block, and where the blocks start. The text's end closes the last."""
        text = self._text
        starts = sorted({text.rfind(b"\n", 0, at) for at in range(1, len(text), _BLOCK_BYTES)})
        return [self._line_after(start)[0] for start in starts], [*starts, len(text)]

    def _line_after(self, newline: int) -> tuple[bytes, bytes]:
        line = self._text[newline + 1 : self._text.find(b"\n", newline + 1)]
        key, _, rest = line.rstrip().partition(b" ")
        return key, rest
