"""The file that `--annotate` writes."""

from collections.abc import Iterable
from pathlib import Path

from companion.errors import CompanionError

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def check_destination(out: Path, inputs: Iterable[str]) -> None:
    """Refuse before any work is done, and never draw over a photo that is being read."""
    if out.suffix.lower() not in _SUFFIXES:
        fault = f"its name must end in one of {', '.join(_SUFFIXES)}"
    elif not out.parent.is_dir():
        fault = f"there is no folder {out.parent}"
    elif out.exists() and any(Path(name).exists() and out.samefile(name) for name in inputs):
        fault = "that would overwrite the photo itself"
    else:
        return
    raise CompanionError("unwritable_file", f"The picture cannot be saved as {out}: {fault}.")


def destinations(out: Path, photos: list[str]) -> list[Path]:
    """`out` for one photo; for several, out-1.png, out-2.png and so on."""
    check_destination(out, photos)
    if len(photos) == 1:
        return [out]
    numbered = [out.with_stem(f"{out.stem}-{number}") for number in range(1, len(photos) + 1)]
    for path in numbered:
        check_destination(path, photos)
    return numbered
