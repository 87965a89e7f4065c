"""What may be asked of a table."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.app.requests.model import Closed, RequestModel
from companion.rules.game import calls
from companion.rules.game.settings import MAX_EXCHANGE, MAX_ROUNDS, SMALLEST_DEAL, Settings, make_settings
from companion.rules.game.table import Handicap, KeptGrid
from companion.rules.tileset import MAX_SET_TILES, TileSet, parse_tile_set

MAX_SECOND_OPINIONS = 4
MAX_ADDED_LISTS = 4
MAX_ID_LENGTH = 100
MAX_KEPT_GRID_SIDE = 100  # cells: two metres of tiles, which is more than a table holds

# The rules hold names and words to closer limits, in their own words; this only bounds their work.
Text = Annotated[str, Field(max_length=200)]
Tiles = Annotated[int, Field(ge=0, le=MAX_SET_TILES)]
TilesByPlayer = Annotated[dict[Text, Tiles], Field(max_length=50)]
Exchange = Annotated[int, Field(ge=1, le=MAX_EXCHANGE)]
Deal = Annotated[int, Field(ge=SMALLEST_DEAL, le=MAX_SET_TILES)]
ShortestWord = Annotated[int, Field(ge=2, le=20)]
Letters = dict[Text, Tiles] | Annotated[str, Field(max_length=10_000)]
Version = Annotated[int, Field(ge=0, lt=2**53)]
Id = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]


class _Choices(Closed):
    dictionary: Text | None = None
    second_opinions: Annotated[tuple[Text, ...], Field(max_length=MAX_SECOND_OPINIONS)] | None = None
    drop_slurs: bool | None = None
    reader: Text | None = None
    family: bool | None = None
    added_lists: Annotated[tuple[Text, ...], Field(max_length=MAX_ADDED_LISTS)] | None = None
    hints: bool | None = None
    min_length: ShortestWord | None = None

    def choices(self) -> calls.Configure:
        return calls.Configure(**{choice: getattr(self, choice) for choice in _Choices.model_fields})


class _OwnRules(Closed):
    deal: Deal | None = None
    min_length: ShortestWord | None = None
    dictionary: Text | None = None

    def handicap(self) -> Handicap:
        return Handicap(self.deal, self.min_length, self.dictionary)


class NewPlayer(_OwnRules):
    name: Text


def tile_set_of(letters: Letters, name: str = "own") -> TileSet:
    return parse_tile_set(letters, name) if isinstance(letters, str) else TileSet.of(letters, name)


class NewTable(_Choices):
    players: Annotated[list[Text | NewPlayer], Field(max_length=50)]
    variant: Text = "classic"
    best_of: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    set: Text | None = None
    letters: Letters | None = None
    deal: Deal | None = None
    peel: bool | None = None
    dump: bool | None = None
    dump_give: Exchange | None = None
    dump_take: Exchange | None = None
    finish_alone: bool | None = None

    @model_validator(mode="after")
    def _has_one_tile_set(self) -> Self:
        if self.set is not None and self.letters is not None:
            raise ValueError('give "set" or "letters", not both')
        return self

    @property
    def names(self) -> list[str]:
        return [player if isinstance(player, str) else player.name for player in self.players]

    @property
    def handicaps(self) -> list[Handicap]:
        return [Handicap() if isinstance(player, str) else player.handicap() for player in self.players]

    def choices(self) -> calls.Configure:
        return replace(super().choices(), min_length=None)  # it is among the settings

    def settings(self, set_named: Callable[[str], TileSet]) -> Settings:
        named = "english" if self.set is None else self.set
        return make_settings(
            self.variant,
            tile_set=set_named(named) if self.letters is None else tile_set_of(self.letters),
            deal=self.deal,
            peel=self.peel,
            dump=self.dump,
            dump_give=self.dump_give,
            dump_take=self.dump_take,
            min_length=self.min_length,
            best_of=self.best_of,
            finish_alone=self.finish_alone,
        )


class _Call(RequestModel):
    seen: Version | None = None
    id: Id | Version | None = None
    phone: Id | None = None
    tapped_at: Version | None = None
    camera: bool = False


class PlainCall(_Call):
    call: Literal["split", "pause", "resume"]

    def to_call(self) -> calls.Call:
        made: dict[str, calls.Call] = {
            "split": calls.Split(),
            "pause": calls.Pause(),
            "resume": calls.Resume(),
        }
        return made[self.call]


class UndoCall(_Call):
    call: Literal["undo"]
    of: Id | Version | None = None

    def to_call(self) -> calls.Call:
        return calls.Undo(None if self.of is None else str(self.of))


class PeelCall(_Call):
    call: Literal["peel"]
    player: Text | None = None
    count: Annotated[int, Field(ge=1, le=MAX_SET_TILES)] = 1

    def to_call(self) -> calls.Call:
        return calls.Peel(self.player, self.count)


class PlayerCall(_Call):
    call: Literal["dump", "leave", "join"]
    player: Text

    def to_call(self) -> calls.Call:
        if self.call == "dump":
            return calls.Dump(self.player)
        return calls.Leave(self.player) if self.call == "leave" else calls.Join(self.player)


class BananasCall(_Call):
    call: Literal["bananas"]
    player: Text
    force: bool = False

    def to_call(self) -> calls.Call:
        return calls.Bananas(self.player, self.force)


class RulingCall(_Call):
    call: Literal["ruling"]
    verdict: Literal["bananas", "rotten", "dismissed"]

    def to_call(self) -> calls.Call:
        return calls.Decide(self.verdict)


class StalemateCall(_Call):
    call: Literal["stalemate"]
    unused: TilesByPlayer

    def to_call(self) -> calls.Call:
        return calls.Stalemate(self.unused)


class RecountCall(_Call):
    call: Literal["recount"]
    bunch: Tiles | None = None
    hands: TilesByPlayer | None = None

    @model_validator(mode="after")
    def _counts_something(self) -> Self:
        if self.bunch is None and not self.hands:
            raise ValueError('give "bunch", "hands" or both')
        return self

    def to_call(self) -> calls.Call:
        return calls.Recount(self.bunch, self.hands or {})


class WriteOffCall(_Call):
    call: Literal["write_off"]
    tiles: Annotated[int, Field(ge=-MAX_SET_TILES, le=MAX_SET_TILES)]

    def to_call(self) -> calls.Call:
        return calls.WriteOff(self.tiles)


class RenameCall(_Call):
    call: Literal["rename"]
    player: Text
    name: Text

    def to_call(self) -> calls.Call:
        return calls.Rename(self.player, self.name)


class HandicapCall(_Call, _OwnRules):
    call: Literal["handicap"]
    player: Text

    def to_call(self) -> calls.Call:
        return calls.SetHandicap(self.player, self.handicap())


class SeatCall(_Call):
    call: Literal["seat"]
    players: Annotated[tuple[Text, ...], Field(min_length=1, max_length=50)]

    def to_call(self) -> calls.Call:
        return calls.Seat(self.players)


class GridToKeep(RequestModel):
    rows: Annotated[
        tuple[Annotated[str, Field(max_length=MAX_KEPT_GRID_SIDE)], ...], Field(max_length=MAX_KEPT_GRID_SIDE)
    ]
    unused: Tiles

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if not all(row.isprintable() for row in self.rows):
            raise ValueError("a row cannot hold control characters")
        return self


class KeepGridsCall(_Call):
    call: Literal["keep_grids"]
    grids: Annotated[dict[Text, GridToKeep], Field(min_length=1, max_length=50)]

    def to_call(self) -> calls.Call:
        return calls.KeepGrids({name: KeptGrid(grid.rows, grid.unused) for name, grid in self.grids.items()})


class WordCall(_Call):
    call: Literal["allow", "ban", "forget"]
    word: Annotated[str, Field(max_length=60)]

    def to_call(self) -> calls.Call:
        return calls.DecideWord(self.word, self.call)


class ConfigureCall(_Call, _Choices):
    call: Literal["configure"]

    @model_validator(mode="after")
    def _chooses_something(self) -> Self:
        if all(getattr(self, choice) is None for choice in _Choices.model_fields):
            raise ValueError(f"give one of {', '.join(_Choices.model_fields)}")
        return self

    def to_call(self) -> calls.Call:
        return self.choices()


CallRequest = (
    PlainCall | PeelCall | PlayerCall | BananasCall | RulingCall | StalemateCall | RecountCall
    | WriteOffCall | UndoCall | RenameCall | HandicapCall | SeatCall | KeepGridsCall | WordCall
    | ConfigureCall
)  # fmt: skip
AnyCall = Annotated[CallRequest, Field(discriminator="call")]


class Page(RequestModel):
    limit: Annotated[int, Field(ge=1, le=200)] = 20
    offset: Version = 0


class Period(RequestModel):
    period: Literal["all", "tonight"] = Field("all", description="Tonight began at 5 in the morning.")


class RecordsPage(Page, Period):
    pass


class HistoryPage(RequestModel):
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    before: Version = 2**53 - 1
