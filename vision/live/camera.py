"""Watches a webcam or a video until a grid holds still, and lets its frames vote."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

from vision.errors import VisionError
from vision.live.sources import frames, is_camera, source_name
from vision.live.stillness import STILL_LOOKS, Stillness
from vision.photo.opening import Photo
from vision.reader import Reader
from vision.reading import Doubt, Grid, Reading

PATIENCE_SECONDS = 60


def watch(source: str, reader: Reader) -> tuple[Photo, Reading]:
    """`source` is a camera's index or a video file. Gives the last frame, and the reading voted for."""
    recent: list[Reading] = []
    stillness = Stillness()
    with closing(frames(source)) as shown:
        for at, photo in shown:
            recent = [*recent[1 - STILL_LOOKS :], reader.read(photo)]
            stillness = stillness.after(recent[-1])
            if stillness.is_enough():
                grid = vote([reading.grids[0] for reading in recent])
                return photo, replace(recent[-1], grids=(grid, *recent[-1].grids[1:]))
            if is_camera(source) and at > PATIENCE_SECONDS:
                break
    if len(recent) < STILL_LOOKS and not is_camera(source):
        raise VisionError(
            "never_still", f"{source} is too short to watch: use a second of video, or judge a photo."
        )
    message = f"No grid held still in {source_name(source)}: keep one in view for a second."
    raise VisionError("never_still", message)


def vote(grids: list[Grid]) -> Grid:
    """The last of these grids, which have the same cells, with the letters that most of them saw."""
    last = grids[-1]
    raised = [{(doubt.row, doubt.col): doubt for doubt in grid.doubts} for grid in grids]
    times = Counter(cell for doubts in raised for cell in doubts)
    doubts = {cell: doubt for each in raised for cell, doubt in each.items() if 2 * times[cell] > len(grids)}
    rows, tiles = [list(row) for row in last.rows], []
    for seen in zip(*(grid.tiles for grid in grids), strict=True):
        shares = {
            tile.letter: sum(t.confidence for t in seen if t.letter == tile.letter) / len(seen)
            for tile in seen
        }
        options = sorted(shares, key=lambda letter: -shares[letter])
        tile = replace(seen[-1], letter=options[0], confidence=round(shares[options[0]], 4))
        cell = tile.row, tile.col
        # A frame that was unsure may be outvoted. One that was sure of another letter may not.
        if (
            len(
                {one.letter for one, its in zip(seen, raised, strict=True) if cell not in its} | {tile.letter}
            )
            > 1
        ):
            doubts[cell] = Doubt(*cell, "letter", " or ".join(options), tuple(options), tile.corners)
        rows[tile.row][tile.col] = tile.letter
        tiles.append(tile)
    return replace(last, rows=tuple(map("".join, rows)), tiles=tuple(tiles), doubts=tuple(doubts.values()))
