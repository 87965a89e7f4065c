"""Format 1: the JSON in which settings, states and calls are stored.

Every key is spelled out, so that renaming something in the rules cannot change what is on disk.
A later version may add keys, and must then read their absence as the old behaviour.
"""

import json
from collections import Counter
from typing import Any

from companion.rules.game import calls
from companion.rules.game.settings import Settings
from companion.rules.game.table import Clock, Handicap, Judging, KeptGrid, Player, Table
from companion.rules.tileset import TileSet
from companion.text import capitals

Json = dict[str, Any]


def to_text(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def settings_to_json(settings: Settings) -> Json:
    return {
        "variant": settings.variant,
        "deals": list(settings.deals),
        "set": settings.tile_set.name,
        "letters": settings.tile_set.counts,
        "peel": settings.peel,
        "dump": settings.dump,
        "dump_give": settings.dump_give,
        "dump_take": settings.dump_take,
        "has_bunch": settings.has_bunch,
        "min_length": settings.min_length,
        "best_of": settings.best_of,
        "finish_alone": settings.finish_alone,
    }


def settings_from_json(stored: Json) -> Settings:
    return Settings(
        variant=stored["variant"],
        deals=tuple(stored["deals"]),
        tile_set=_tile_set_from_json(stored["set"], stored["letters"]),
        peel=stored["peel"],
        dump=stored["dump"],
        dump_give=stored["dump_give"],
        dump_take=stored["dump_take"],
        has_bunch=stored["has_bunch"],
        min_length=stored["min_length"],
        best_of=stored["best_of"],
        finish_alone=stored["finish_alone"],
    )


def _tile_set_from_json(name: str, letters: dict[str, int]) -> TileSet:
    counts: Counter[str] = Counter()
    for letter, count in letters.items():
        counts[capitals(letter)] += count  # a stored ẞ is the tile ß, here and in allowed and banned words
    return TileSet(name, tuple(sorted(counts.items())))


def state_to_json(table: Table) -> Json:
    return {
        "phase": table.phase,
        "bunch": table.bunch,
        "bunch_correction": table.bunch_correction,
        "set_aside": table.set_aside,
        "lost": table.lost,
        "players": [
            {
                "name": p.name,
                "tiles": p.tiles,
                "rotten": p.rotten,
                "left": p.left,
                "wins": p.wins,
                "correction": p.correction,
                "out_since_count": p.out_since_count,
                "first_name": p.first_name,
                "place": p.place,
                "grid": _grid_to_json(p.grid) if p.grid else None,
                "handicap": handicap_to_json(p.handicap),
            }
            for p in table.players
        ],
        "elapsed_ms": table.clock.elapsed_ms,
        "running_since": table.clock.running_since,
        "clock_set_back": table.clock.was_set_back,
        "caller": table.caller,
        "inspection": table.inspection,
        "match": table.match,
        "hand": table.round,
        "winners": list(table.winners),
        "match_over": table.match_over,
        "match_winners": list(table.match_winners),
        "hinted": table.hinted,
        **judging_to_json(table.judging),
    }


def state_from_json(stored: Json, settings: Settings) -> Table:
    return Table(
        settings=settings,
        phase=stored["phase"],
        bunch=stored["bunch"],
        bunch_correction=stored["bunch_correction"],
        set_aside=stored["set_aside"],
        lost=stored.get("lost", 0),
        players=tuple(
            Player(
                name=p["name"],
                tiles=p["tiles"],
                rotten=p["rotten"],
                left=p["left"],
                wins=p["wins"],
                correction=p["correction"],
                out_since_count=p.get("out_since_count", False),
                first_name=p.get("first_name"),
                place=p.get("place"),
                grid=_grid_from_json(p["grid"]) if p.get("grid") else None,
                handicap=handicap_from_json(p.get("handicap", {})),
            )
            for p in stored["players"]
        ),
        clock=Clock(stored["elapsed_ms"], stored["running_since"], stored.get("clock_set_back", False)),
        caller=stored["caller"],
        inspection=stored["inspection"],
        match=stored["match"],
        round=stored["hand"],
        winners=tuple(stored["winners"]),
        match_over=stored["match_over"],
        match_winners=tuple(stored["match_winners"]),
        hinted=stored.get("hinted", False),
        judging=judging_from_json(stored),
    )


def judging_to_json(judging: Judging) -> Json:
    return {
        "dictionary": judging.dictionary,
        "second_opinions": list(judging.second_opinions),
        "drop_slurs": judging.drop_slurs,
        "family": judging.family,
        "added_lists": list(judging.added_lists),
        "reader": judging.reader,
        "allowed": sorted(judging.allowed),
        "banned": sorted(judging.banned),
        "min_length": judging.min_length,
        "hints": judging.hints,
    }


def judging_from_json(stored: Json) -> Judging:
    return Judging(
        dictionary=stored["dictionary"],
        second_opinions=tuple(stored["second_opinions"]),
        drop_slurs=stored["drop_slurs"],
        family=stored.get("family", False),
        added_lists=tuple(stored.get("added_lists", ())),
        reader=stored["reader"],
        allowed=frozenset(map(capitals, stored["allowed"])),
        banned=frozenset(map(capitals, stored["banned"])),
        min_length=stored.get("min_length"),
        hints=stored.get("hints", False),
    )


def handicap_to_json(handicap: Handicap) -> Json:
    own = {"deal": handicap.deal, "min_length": handicap.min_length, "dictionary": handicap.dictionary}
    return {rule: value for rule, value in own.items() if value is not None}


def handicap_from_json(stored: Json) -> Handicap:
    return Handicap(stored.get("deal"), stored.get("min_length"), stored.get("dictionary"))


def _grid_to_json(grid: KeptGrid) -> Json:
    return {"rows": list(grid.rows), "unused": grid.unused}


def _grid_from_json(stored: Json) -> KeptGrid:
    return KeptGrid(tuple(stored["rows"]), stored["unused"])


def call_to_json(call: calls.Call) -> Json:
    """A call as a client would send it. Stored calls are only ever shown, never made again."""
    match call:
        case calls.Split():
            return {"call": "split"}
        case calls.Peel(player, count):
            return {"call": "peel", "player": player, "count": count}
        case calls.Dump(player):
            return {"call": "dump", "player": player}
        case calls.Bananas(player, force):
            return {"call": "bananas", "player": player, "force": force}
        case calls.Decide(verdict):
            return {"call": "ruling", "verdict": verdict}
        case calls.Stalemate(unused):
            return {"call": "stalemate", "unused": dict(unused)}
        case calls.Recount(bunch, hands):
            return {"call": "recount", "bunch": bunch, "hands": dict(hands)}
        case calls.WriteOff(tiles):
            return {"call": "write_off", "tiles": tiles}
        case calls.Pause():
            return {"call": "pause"}
        case calls.Resume():
            return {"call": "resume"}
        case calls.Leave(player):
            return {"call": "leave", "player": player}
        case calls.Join(player):
            return {"call": "join", "player": player}
        case calls.Rename(player, name):
            return {"call": "rename", "player": player, "name": name}
        case calls.SetHandicap(player, handicap):
            return {"call": "handicap", "player": player, **handicap_to_json(handicap)}
        case calls.Seat(players):
            return {"call": "seat", "players": list(players)}
        case calls.KeepGrids(grids):
            return {
                "call": "keep_grids",
                "grids": {name: _grid_to_json(grid) for name, grid in grids.items()},
            }
        case calls.DecideWord(word, decision):
            return {"call": decision, "word": word}
        case calls.Configure(
            dictionary, second_opinions, drop_slurs, reader, family, added_lists, hints, shortest
        ):
            return {
                "call": "configure",
                "dictionary": dictionary,
                "second_opinions": None if second_opinions is None else list(second_opinions),
                "drop_slurs": drop_slurs,
                "reader": reader,
                "family": family,
                "added_lists": None if added_lists is None else list(added_lists),
                "hints": hints,
                "min_length": shortest,
            }
        case calls.Undo():
            return {"call": "undo"}
