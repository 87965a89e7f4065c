"""What may be asked of the referee."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.app.limits import MAX_WORDS_IN_CHALLENGE
from companion.app.requests.model import RequestModel
from companion.referee.case import CONFIRMABLE, MAX_ANSWERS, Answer, AnswerKind, Correction
from companion.referee.referee import Referee
from companion.rules.grid.layout import MAX_GRID_SIDE, MAX_GRID_TILES
from vision.reading import Grid, Reading

_LARGEST_COUNT = 1_000_000_000
_LONGEST_LETTER = 4  # an accent may arrive apart from its letter
_FIELD_OF_KIND: dict[AnswerKind, str] = {
    "cell": "cell",
    "grid": "grid",
    "confirm": "question",
    "callers": "part",
    "others": "part",
    "word": "word",
    "typed": "rows",
}

Name = Annotated[str, Field(max_length=255)]
Count = Annotated[int, Field(ge=0, le=_LARGEST_COUNT)]
Index = Annotated[int, Field(ge=-MAX_GRID_SIDE, le=MAX_GRID_SIDE)]
Word = Annotated[str, Field(min_length=1, max_length=MAX_GRID_SIDE)]
Letter = Annotated[str, Field(max_length=_LONGEST_LETTER)]
Part = Count | Literal["loose"]


class AtTable(RequestModel):
    table: Name | None = Field(None, description="A table's code: its settings apply.")


class HouseRules(AtTable):
    dictionary: Name | None = Field(
        None, description="english, everyday, enchant:TAG or an uploaded list's name. Not with `table`."
    )
    family: bool | None = Field(None, description="Obscenities and slurs do not count. Not with `table`.")
    set: Name | None = Field(None, description="english, double or a saved set's name.")
    player: Name | None = Field(None, description="With `table`: this player's handicap applies.")
    min_length: Annotated[int, Field(ge=1, le=MAX_GRID_SIDE)] | None = None


class Challenge(HouseRules):
    word: list[Word] = Field(min_length=1, max_length=MAX_WORDS_IN_CHALLENGE)


class JudgeOptions(HouseRules):
    tiles: Count | None = Field(None, description="How many tiles the player should hold.")
    grid: Count | None = Field(None, description="Which of the reading's grids is the caller's.")
    inspection: Count | None = Field(None, description="Keep the ruling only with this inspection.")
    replaces: Name | None = Field(
        None, description="Refuse, unless the table's ruling still has this `revision`, or is `none`."
    )


@dataclass(frozen=True)
class SentReading(Reading):
    """A reading as a client sends it back. Only the rows are needed, so a program can make its own."""

    grids: Annotated[tuple[Grid, ...], Field(max_length=MAX_GRID_TILES)] = field(kw_only=True)
    id: Name = ""

    def __post_init__(self) -> None:
        if not all(
            0 <= number <= _LARGEST_COUNT for number in (self.width, self.height, self.ms, self.face_down)
        ):
            raise ValueError(f"its sizes and counts must be from 0 to {_LARGEST_COUNT:,}")
        for grid in self.grids:
            _check_grid(grid)
        super().__post_init__()


def _check_grid(grid: Grid) -> None:
    if max(len(grid.doubts), len(grid.reservations), len(grid.out_of_frame)) > MAX_GRID_TILES:
        raise ValueError(f"a grid has at most {MAX_GRID_TILES:,} doubts and cells out of frame")
    doubts = grid.doubts + grid.reservations
    cells = [(tile.row, tile.col) for tile in grid.tiles] + [*grid.out_of_frame]
    cells += [(doubt.row or 0, doubt.col or 0) for doubt in doubts]
    if any(abs(index) > MAX_GRID_SIDE for cell in cells for index in cell):
        raise ValueError(f"each row and column must be within {MAX_GRID_SIDE} of 0")
    if any(len(option) > _LONGEST_LETTER for doubt in doubts for option in doubt.options):
        raise ValueError("each option of a doubt is one letter")


class SentCorrection(RequestModel):
    row: Index
    col: Index
    letter: Letter | None

    def to_correction(self) -> Correction:
        return Correction(self.row, self.col, self.letter)


class JudgeRequest(JudgeOptions):
    """Either `rows`, a typed grid, or a `reading` with all its corrections so far."""

    rows: list[str] | None = Field(None, examples=[["CAT", "..O"]])
    reading: SentReading | None = None
    corrections: list[SentCorrection] = Field([], max_length=MAX_GRID_TILES)
    confirmed: list[Name] = Field([], description=f"Checked by a person; any of: {', '.join(CONFIRMABLE)}.")
    callers: list[Part] = Field(
        [], max_length=MAX_GRID_TILES, description="Other grids, or loose: the caller's."
    )
    others: list[Part] = Field([], max_length=MAX_GRID_TILES, description="The same, for someone else's.")

    @model_validator(mode="after")
    def _holds_one_grid(self) -> Self:
        if (self.rows is None) == (self.reading is None):
            raise ValueError('send one of "rows" and "reading", or a photo as a multipart form')
        if self.rows is not None and (self.corrections or self.confirmed or self.grid):
            raise ValueError('"corrections", "confirmed" and "grid" go with a reading, not with "rows"')
        if self.rows is not None and (self.callers or self.others):
            raise ValueError('"callers" and "others" go with a reading, not with "rows"')
        return self


class SentAnswer(RequestModel):
    """As a ruling lists it among its `answers`."""

    kind: AnswerKind
    grid: Count | None = None
    cell: tuple[Index, Index] | None = None
    letter: Letter | None = None
    question: Name | None = None
    part: Part | None = None
    word: Word | None = None
    rows: list[str] | None = None

    @model_validator(mode="after")
    def _has_the_field_of_its_kind(self) -> Self:
        needed = _FIELD_OF_KIND[self.kind]
        given = {name for name in _FIELD_OF_KIND.values() if getattr(self, name) is not None}
        if given | {"grid"} != {needed, "grid"} or needed not in given:
            raise ValueError(f'an answer of the kind {self.kind} has "{needed}", and no other kind\'s field')
        return self

    def to_answer(self, referee: Referee) -> Answer:
        rows = None if self.rows is None else referee.laid_rows(self.rows)
        return Answer(self.kind, self.grid, self.cell, self.letter, self.question, self.part, self.word, rows)


class CaseRequest(HouseRules):
    """A grid with no table to keep it: the page sends it whole each time, with its answers."""

    tiles: Count | None = None
    source: SentReading | list[str]
    answers: list[SentAnswer] = Field([], max_length=MAX_ANSWERS)


class AnswerRequest(RequestModel):
    inspection: Count
    subject: Name
    answer: SentAnswer


class TakeBackRequest(RequestModel):
    inspection: Count
    revision: Name
