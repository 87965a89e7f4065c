"""Films games into a folder, each beside the JSON of what really happened.

python -m tools.films FOLDER --games 28 --seed 1
"""

import argparse
import json
from pathlib import Path

from tools.films.filming import FRAMES_A_SECOND, record
from tools.films.game import Call
from tools.films.scenes import random_film

_CALLS = 10  # about a minute of play
_GLANCE_FRAMES = 3  # tiles that show for less were not in view


def _in_view_at(call: Call, in_view: list[set[int]]) -> float:
    """When the last of the seats that drew tiles had shown its whole hand."""
    times = []
    for seat, laid in call.laid.items():
        later = range(int(laid * FRAMES_A_SECOND) + 1, len(in_view))
        clear = (at for at in later if all(seat in seats for seats in in_view[at : at + _GLANCE_FRAMES]))
        times.append(next(clear, len(in_view)) / FRAMES_A_SECOND)
    return max(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=28)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for number in range(args.games):
        path = args.folder / f"game-{number:02}.mp4"
        if path.with_suffix(".json").exists():
            continue
        film, conditions = random_film(args.seed, number, _CALLS)
        in_view = record(film, path)
        calls = [
            {"call": call.kind, "seat": call.seat, "at": call.at, "in_view": _in_view_at(call, in_view)}
            for call in film.game.calls
        ]
        truth = {"conditions": conditions, "seconds": film.game.seconds, "hands": film.game.hands}
        path.with_suffix(".json").write_text(json.dumps(truth | {"calls": calls}), encoding="utf-8")


if __name__ == "__main__":
    main()
