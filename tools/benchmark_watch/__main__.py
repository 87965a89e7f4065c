"""Measures surveys and watching on rendered games. `python -m tools.films` makes the films.

python -m tools.benchmark_watch surveys --tables 100 --seed 2
python -m tools.benchmark_watch games FOLDER
python -m tools.benchmark_watch memory FILM --minutes 30
"""

import argparse
from pathlib import Path

from tools.benchmark_watch.games import game_rows, memory_rows
from tools.benchmark_watch.surveys import survey_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    surveys = commands.add_parser("surveys")
    surveys.add_argument("--tables", type=int, default=100)
    surveys.add_argument("--seed", type=int, default=0)
    surveys.set_defaults(rows=lambda args: survey_rows(args.tables, args.seed))
    games = commands.add_parser("games")
    games.add_argument("folder", type=Path)
    games.set_defaults(rows=lambda args: game_rows(args.folder))
    memory = commands.add_parser("memory")
    memory.add_argument("film", type=Path)
    memory.add_argument("--minutes", type=int, default=30)
    memory.set_defaults(rows=lambda args: memory_rows(args.film, args.minutes))
    args = parser.parse_args()
    for row in args.rows(args):
        print(row, flush=True)


if __name__ == "__main__":
    main()
