"""Watches filmed games as `bananas watch` does."""

import json
import resource
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

import numpy as np

from companion.rules.game.settings import make_settings
from companion.watch.books import OwnBooks
from companion.watch.watch import Watch
from tools.benchmark_watch.grading import Graded, grade
from vision.live.sources import frames
from vision.live.tracker import Tracker
from vision.reader import Reader

_PROMPT = 2  # seconds from the tiles being in view to the call


def game_rows(folder: Path) -> Iterator[str]:
    reader, graded, paces = Reader(), [], []
    for path in sorted(folder.glob("*.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        players, started = len(truth["hands"]), time.perf_counter()
        tracker, watch = Tracker(reader, players), Watch(OwnBooks(players, make_settings()))
        sights = (tracker.look(photo, at) for at, photo in frames(str(path.with_suffix(".mp4"))))
        graded.append(grade([change for sight in sights for change in watch.see(sight)], truth))
        paces.append(truth["seconds"] / (time.perf_counter() - started))
        yield f"{path.stem} {truth['conditions']}: {_summary(graded[-1:])}"
    delays = np.concatenate([game.delays for game in graded])
    yield f"\n{_summary(graded)}"
    yield (
        f"From the tiles being in view to the call: median {np.median(delays):.1f} s, "
        f"{np.mean(delays <= _PROMPT):.0%} within {_PROMPT} s, {delays.max():.1f} s at worst"
    )
    yield f"Watched {median(paces):.1f} times as fast as it plays, and {min(paces):.1f} times at the slowest"


def _summary(games: list[Graded]) -> str:
    return (
        f"{sum(game.is_exact for game in games)}/{len(games)} with the final books exact, "
        f"{sum(len(game.delays) for game in games)}/{sum(game.calls for game in games)} calls found, "
        f"{sum(game.made_up for game in games)} made up, {sum(game.questions for game in games)} questions"
    )


def memory_rows(film: Path, minutes: int) -> Iterator[str]:
    """One watch, given the same film again and again."""
    truth = json.loads(film.with_suffix(".json").read_text(encoding="utf-8"))
    players = len(truth["hands"])
    tracker, watch = Tracker(Reader(), players), Watch(OwnBooks(players, make_settings()))
    for turn in count():
        for at, photo in frames(str(film)):
            watch.see(tracker.look(photo, turn * truth["seconds"] + at))
        watched = (turn + 1) * truth["seconds"] / 60
        yield f"{watched:.0f} min: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB at most"
        if watched >= minutes:
            return
