"""A line for each player and round, from the results and the books that stood when each was entered."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from sqlite3 import Connection, Row

from companion.tables import store
from companion.tables.dictionaries import JOINER
from companion.tables.errors import DamagedTable


@dataclass(frozen=True)
class HandPlayed:
    at: int
    table: int  # from 1, in the order of making: its code would let a reader change the table
    match: int
    hand: int
    player: str
    outcome: str  # won, lost, rotten or left
    variant: str
    ms: int
    tiles: int | None  # at the end, of a player who was still in
    words: int | None
    longest_word: str | None
    set: str
    dictionary: str
    hints: bool


def hands_played(db: Connection, since: int = 0) -> list[HandPlayed]:
    """The oldest first. A round whose books are spoiled is left out."""
    codes = db.execute("SELECT code FROM tables ORDER BY created_at, rowid")
    numbers = {code: number for number, (code,) in enumerate(codes, start=1)}
    rows = db.execute(
        "SELECT results.*, state FROM results JOIN calls USING (code, version) WHERE results.at >= ?"
        " ORDER BY results.at, code, version, results.rowid",
        (since,),
    )
    played: list[HandPlayed] = []
    for (code, _), results in groupby(rows, lambda row: (row["code"], row["version"])):
        with suppress(DamagedTable), store.reading_rows():
            played += list(_ended_by_one_call(list(results), numbers[code]))
    return played


def _ended_by_one_call(results: list[Row], table: int) -> Iterator[HandPlayed]:
    books = json.loads(results[0]["state"])
    still_in = [player["tiles"] for player in books["players"] if not (player["rotten"] or player["left"])]
    for row in results:  # in the order of the seats, since a name may have changed since
        played = HandPlayed(
            at=row["at"],
            table=table,
            match=books["match"],
            hand=books["hand"],
            player=row["player"],
            outcome=row["outcome"],
            variant=row["variant"],
            ms=row["ms"],
            tiles=None if row["outcome"] == "rotten" else still_in.pop(0),
            words=row["words"],
            longest_word=row["longest"],
            set=row["tile_set"],
            dictionary=row["dictionary"],
            hints=books.get("hinted", False),
        )
        yield played
    for player in books["players"] if books["phase"] == "over" else ():
        if player["left"] and not player["rotten"]:
            own = player.get("handicap", {}).get("dictionary", books["dictionary"])
            dictionary = JOINER.join((own, *sorted(books.get("added_lists", ()))))
            gone = replace(played, player=player["name"], outcome="left", dictionary=dictionary)
            yield replace(gone, tiles=None, words=None, longest_word=None)
