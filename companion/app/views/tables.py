"""A table as clients see it. A table's JSON depends on its version alone, never on the time."""

from dataclasses import dataclass
from typing import Any

from companion.rules.game import openings
from companion.rules.game.counting import most_held
from companion.rules.game.hints import recount_hints
from companion.rules.game.names import MAX_NAME_LENGTH
from companion.rules.game.narration import explain_handicap
from companion.rules.game.table import NO_HANDICAP, KeptGrid, Phase, Player, Table
from companion.tables.dictionaries import Dictionaries
from companion.tables.format import call_to_json, handicap_to_json
from companion.tables.snapshot import Entry, Evidence, Snapshot

Json = dict[str, Any]


@dataclass(frozen=True)
class PlayerBooks:
    name: str
    tiles: int
    out: bool
    rotten: bool
    left: bool
    wins: int
    grid: KeptGrid | None


@dataclass(frozen=True)
class PlayerView(PlayerBooks):
    id: str
    deal: int
    min_length: int
    dictionary: str
    handicap: Json  # those of the three that are the player's own
    handicap_line: str | None
    most_held: int
    open_calls: list[str]
    must_insist: bool


@dataclass(frozen=True)
class ClockView:
    elapsed_ms: int
    running_since: int | None


@dataclass(frozen=True)
class DictionaryView:
    name: str
    title: str
    label: str  # for people: French, where the title is enchant:fr


@dataclass(frozen=True)
class SettingsView:
    variant: str
    best_of: int
    set: str
    tiles: int
    letters: dict[str, int]
    deal: int
    peel: bool
    dump: bool
    dump_give: int
    dump_take: int
    has_bunch: bool
    min_length: int
    finish_alone: bool
    dictionary: DictionaryView
    second_opinions: list[DictionaryView]
    added_lists: list[DictionaryView]
    drop_slurs: bool
    family: bool
    reader: str
    allowed: list[str]
    banned: list[str]
    hints: bool


@dataclass(frozen=True)
class HintView:
    message: str
    call: Json | None


@dataclass(frozen=True)
class Books:
    phase: Phase
    bunch: int
    set_aside: int
    missing: int
    lost: int
    caller: str | None
    match: int
    hand: int
    clock: ClockView
    winners: list[str]
    match_winners: list[str]
    match_over: bool
    seating: list[str] | None
    closest: list[str]


@dataclass(frozen=True)
class TableView(Books):
    code: str
    version: int
    players: list[PlayerView]
    peels_left: int
    open_calls: list[str]
    why_no_seat: str | None
    max_name_length: int
    hints: list[HintView]  # on a recount
    may_solve: bool
    hinted: bool
    inspection: int | None
    ruling: Json | None
    decided: str | None
    photo: str | None
    last_call: Json | None
    latest_calls: list[Json]
    undo: Json | None
    settings: SettingsView


@dataclass(frozen=True)
class CalledTable(TableView):
    applied: bool
    same_as: int | None


@dataclass(frozen=True)
class PastBooks(Books):
    players: list[PlayerBooks]


@dataclass(frozen=True)
class PastCall:
    call: Json
    books: PastBooks
    ruling: Json | None
    photo: str | None


@dataclass(frozen=True)
class History:
    table: TableView
    calls: list[PastCall]


@dataclass(frozen=True)
class HistoryLines:
    lines: list[Json]
    more: bool


def table_view(table: Snapshot, dictionaries: Dictionaries) -> TableView:
    state = table.state
    return TableView(
        **_books(state),
        code=table.code,
        version=table.version,
        players=[
            PlayerView(
                **vars(_player_books(player)),
                **vars(state.rules_of(player.name)),
                id=player.id,
                handicap=handicap_to_json(player.handicap),
                handicap_line=None
                if player.handicap == NO_HANDICAP
                else explain_handicap(player, dictionaries.label),
                most_held=most_held(state, player),
                open_calls=openings.open_calls_for(state, player.name),
                must_insist=openings.must_insist(state, player.name),
            )
            for player in state.players
        ],
        peels_left=state.peels_left,
        open_calls=openings.open_calls(state) + (["undo"] if table.undoable else []),
        why_no_seat=openings.why_no_seat(state),
        max_name_length=MAX_NAME_LENGTH,
        hints=[
            HintView(message=hint.message, call=call_to_json(hint.fix) if hint.fix else None)
            for hint in recount_hints(state)
        ],
        may_solve=state.gives_hints,
        hinted=state.hinted,
        inspection=table.open_inspection,
        ruling=table.evidence.ruling.to_json() if table.evidence else None,
        decided=table.decided,
        photo=photo_address(table.code, table.evidence.photo if table.evidence else None),
        last_call=entry_view(table.last_call) if table.last_call else None,
        latest_calls=[entry_view(entry) for entry in table.latest_calls],
        undo=entry_view(table.undoable) if table.undoable else None,
        settings=settings_view(state, dictionaries),
    )


def settings_view(state: Table, dictionaries: Dictionaries) -> SettingsView:
    game, judging = state.game, state.judging

    def view(name: str) -> DictionaryView:
        return DictionaryView(name, dictionaries.title(name), dictionaries.label(name))

    return SettingsView(
        variant=game.variant,
        best_of=game.best_of,
        set=game.tile_set.name,
        tiles=game.tile_set.size,
        letters=game.tile_set.counts,
        deal=state.deal,
        peel=game.peel,
        dump=game.dump,
        dump_give=game.dump_give,
        dump_take=game.dump_take,
        has_bunch=game.has_bunch,
        min_length=state.min_length,
        finish_alone=game.finish_alone,
        dictionary=view(judging.dictionary),
        second_opinions=[view(name) for name in judging.second_opinions],
        added_lists=[view(name) for name in judging.added_lists],
        drop_slurs=judging.drop_slurs,
        family=judging.family,
        reader=judging.reader,
        allowed=sorted(judging.allowed),
        banned=sorted(judging.banned),
        hints=judging.hints,
    )


def entry_view(entry: Entry) -> Json:
    call = {field: value for field, value in entry.call.items() if field not in ("phone", "id")}
    return call | {"version": entry.version, "at": entry.at, "text": entry.text, "undone_by": entry.undone_by}


def past_call(code: str, entry: Entry, state: Table, shown: Evidence | None) -> PastCall:
    return PastCall(
        call=entry_view(entry),
        books=PastBooks(**_books(state), players=[_player_books(player) for player in state.players]),
        ruling=shown.ruling.to_json() if shown else None,
        photo=photo_address(code, shown.photo if shown else None),
    )


def photo_address(code: str, number: int | None) -> str | None:
    return None if number is None else f"/api/tables/{code}/photos/{number}"


def _player_books(player: Player) -> PlayerBooks:
    return PlayerBooks(
        player.name, player.tiles, player.out, player.rotten, player.left, player.wins, player.grid
    )


def _books(state: Table) -> Json:
    return {
        "phase": state.phase,
        "bunch": state.bunch,
        "set_aside": state.set_aside,
        "missing": state.missing,
        "lost": state.lost,
        "caller": state.caller,
        "match": state.match,
        "hand": state.round,
        "clock": ClockView(state.clock.elapsed_ms, state.clock.running_since),
        "winners": list(state.winners),
        "match_winners": list(state.match_winners),
        "match_over": state.match_over,
        "seating": None if state.seating is None else [player.name for player in state.seating],
        "closest": [player.name for player in state.closest],
    }
