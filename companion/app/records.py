"""The records of tonight or of all time."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.app.views.spreadsheet import hands_as_csv
from companion.app.views.tables import photo_address
from companion.app.views.times import start_of_tonight
from companion.tables.hands_played import hands_played
from companion.tables.records import PlayerRecord, SolitaireRecord, WinningGrid, despite_damage
from companion.tables.service import Tables

Period = Literal["all", "tonight"]


@dataclass(frozen=True)
class ShownGrid:
    table: str
    at: int
    player: str
    variant: str
    ms: int
    rows: list[str]
    cells: list[list[str]]
    words: list[str]
    photo: str | None


@dataclass(frozen=True)
class ShownRecords:
    players: list[PlayerRecord]
    solitaire: list[SolitaireRecord]
    grids: list[ShownGrid]  # that won, the newest first


def records(tables: Tables, period: Period, limit: int, offset: int = 0) -> ShownRecords:
    """`limit` and `offset` choose a page of the winning grids."""
    kept, title = tables.records(limit, offset, _since(tables, period)), tables.dictionaries.title
    return ShownRecords(
        kept.players,
        [replace(best, dictionary=title(best.dictionary)) for best in kept.solitaire],
        [*map(_shown, kept.grids)],
    )


def as_csv(tables: Tables, period: Period) -> str:
    with tables.database.reading() as db, despite_damage(db):
        hands = hands_played(db, _since(tables, period))
    titles = {name: tables.dictionaries.title(name) for name in {hand.dictionary for hand in hands}}
    return hands_as_csv(replace(hand, dictionary=titles[hand.dictionary]) for hand in hands)


def _shown(grid: WinningGrid) -> ShownGrid:
    figures = {name: value for name, value in vars(grid).items() if name != "photo"}
    return ShownGrid(**figures, photo=photo_address(grid.table, grid.photo))


def _since(tables: Tables, period: Period) -> int:
    return start_of_tonight(tables.now()) if period == "tonight" else 0
