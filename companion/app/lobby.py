"""What the page shows around a game: the choices for a new table, and recent tables."""

from contextlib import suppress
from functools import cache, partial

from companion.app.application import Application
from companion.app.requests.tables import NewTable, Page
from companion.app.saved import saved_sets, set_named
from companion.app.views.tables import Json
from companion.errors import CompanionError
from companion.rules.game import machine
from companion.rules.game.names import MAX_NAME_LENGTH, clean_name, name_key
from companion.rules.game.narration import explain_deal
from companion.rules.game.settings import MAX_PLAYERS, VARIANTS
from companion.rules.game.table import Judging
from companion.rules.tileset import TILE_SETS, TileSet
from companion.tables.snapshot import Damaged, Snapshot
from companion.words.catalog import installed_dictionaries


def table_options(app: Application) -> Json:
    installed, hint = installed_dictionaries()
    named = [
        {"name": d.name, "title": d.title, "description": d.description} for d in installed if not d.same_as
    ]
    own = [
        {"name": own.name, "title": own.title, "description": f"Your own list of {own.words:,} words"}
        for own in app.tables.dictionaries.lists()
    ]
    return {
        "max_players": MAX_PLAYERS,
        "max_name_length": MAX_NAME_LENGTH,
        "ranges": _ranges(),
        "sets": [
            *(_set_option(tile_set) for tile_set in TILE_SETS.values()),
            *(_set_option(kept.tile_set, kept.id) for kept in saved_sets(app)),
        ],
        "default_dictionary": app.tables.defaults[0].name,
        "dictionaries": named + own,
        "dictionaries_hint": hint,
        "default_title": app.tables.defaults[0].title,
        "drop_slurs": app.drop_slurs,
        "family": app.family,
    }


def preview_table(app: Application, wanted: NewTable) -> Json:
    """How each variant would go with these house rules. The players need no names yet."""
    return {"variants": [_preview(app, wanted.model_copy(update={"variant": name})) for name in VARIANTS]}


def recent_tables(app: Application, page: Page) -> Json:
    found = app.tables.recent(page.limit, page.offset)
    return {
        "tables": [_summary(table) for table in found if isinstance(table, Snapshot)],
        "damaged": [table.code for table in found if isinstance(table, Damaged)],
    }


@cache
def _ranges() -> Json:
    """The least and the most for each number of a new table, so that the form can hold to them."""
    fields = NewTable.model_json_schema()["properties"]
    return {
        name: {"min": form["minimum"], "max": form["maximum"]}
        for name, field in fields.items()
        for form in field.get("anyOf", ())
        if form.get("type") == "integer"
    }


def _set_option(tile_set: TileSet, saved_id: str | None = None) -> Json:
    return {"name": tile_set.name, "tiles": tile_set.size, "letters": tile_set.counts, "id": saved_id}


def _preview(app: Application, wanted: NewTable) -> Json:
    variant = VARIANTS[wanted.variant]
    preview = {"variant": wanted.variant, "title": variant.title, "line": variant.line}
    try:
        settings = wanted.settings(partial(set_named, app))
        table = machine.new_table(_stand_ins(wanted.names), settings, Judging(), wanted.handicaps)
    except CompanionError as error:
        return preview | {"refusal": error.message}
    game = table.game
    return preview | {
        "refusal": None,
        "plays": game.variant,
        "deal": table.deal,
        "deal_line": explain_deal(table),
        "peel": game.peel,
        "dump": game.dump,
        "dump_give": game.dump_give,
        "dump_take": game.dump_take,
        "min_length": game.min_length,
    }


def _stand_ins(names: list[str]) -> list[str]:
    """The names as far as they have been typed."""
    seats = [f"Player {seat + 1}" for seat in range(len(names))]
    typed = [name or seat for name, seat in zip(names, seats, strict=True)]
    with suppress(CompanionError):
        if len({name_key(clean_name(name)) for name in typed}) == len(typed):
            return typed
    return seats


def _summary(table: Snapshot) -> Json:
    return {
        "code": table.code,
        "players": [player.name for player in table.state.seated],
        "title": VARIANTS[table.state.game.variant].title,
        "phase": table.state.phase,
        "bunch": table.state.bunch,
        "winners": table.state.match_winners if table.state.match_over else table.state.winners,
        "match_over": table.state.match_over,
        "hand": table.state.round,
        "best_of": table.state.settings.best_of,
        "updated_at": table.updated_at,
    }
