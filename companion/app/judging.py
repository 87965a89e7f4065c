"""Reading, counting and judging. A ruling that is made during a table's inspection is kept with it."""

from companion.app.application import DEFAULT_READER, Application
from companion.app.heavy_work import Upload
from companion.app.house_rules import referee_for, table_of
from companion.app.requests.judging import (
    AnswerRequest,
    AtTable,
    CaseRequest,
    JudgeOptions,
    JudgeRequest,
    TakeBackRequest,
)
from companion.referee.case import Case
from companion.referee.photo_ruling import CaseRuling, PhotoRuling
from companion.referee.referee import Referee
from companion.tables.snapshot import Attachment, Snapshot
from vision.reading import Count, Reading

Judged = CaseRuling | PhotoRuling | Attachment

PREVIEW_SIDE = 2000  # enough for a close-up of one tile


def read(app: Application, photo: Upload, at: AtTable) -> Reading:
    reading, _ = _read(app, photo, table_of(app, at), keep_copy=False)
    return reading


def count(app: Application, photo: Upload) -> Count:
    return app.heavy_work.on_photo(photo, lambda opened: app.reader(DEFAULT_READER).count(opened))


def preview(app: Application, photo: Upload) -> bytes:
    """A JPEG of a photo that the browser cannot show, such as HEIC."""
    return app.heavy_work.on_photo(photo, lambda opened: opened.small_jpeg(PREVIEW_SIDE))


def judge_photo(app: Application, photo: Upload, asked: JudgeOptions) -> Judged:
    table = table_of(app, asked)
    referee = _referee(app, asked, table)
    tiles, from_books = _expected_tiles(asked, table)
    inspecting = table is not None and table.books_tiles is not None
    reading, copy = _read(app, photo, table, keep_copy=inspecting)
    ruling = referee.judge_reading(reading, tiles=tiles, tiles_from_books=from_books, grid=asked.grid)
    return _kept(app, table, asked, referee, ruling, copy)


def judge(app: Application, asked: JudgeRequest) -> Judged:
    """Rule on a typed grid, or on a reading with its corrections."""
    table = table_of(app, asked)
    referee = _referee(app, asked, table)
    tiles, from_books = _expected_tiles(asked, table)
    if asked.reading is None:
        ruling = referee.judge_typed(asked.rows or [], tiles=tiles, tiles_from_books=from_books)
    else:
        ruling = referee.judge_reading(
            asked.reading,
            tiles=tiles,
            tiles_from_books=from_books,
            grid=asked.grid,
            corrections=[sent.to_correction() for sent in asked.corrections],
            confirmed=asked.confirmed,
            callers=asked.callers,
            others=asked.others,
        )
    return _kept(app, table, asked, referee, ruling)


def judge_case(app: Application, asked: CaseRequest) -> CaseRuling:
    referee = referee_for(app, asked, table_of(app, asked))
    source = asked.source if isinstance(asked.source, Reading) else referee.laid_rows(asked.source)
    answers = (sent.to_answer(referee) for sent in asked.answers)
    return referee.judge_case(Case(source, tiles=asked.tiles).answered(*answers))


def answer(app: Application, code: str, asked: AnswerRequest) -> Attachment:
    given = asked.answer.to_answer(app.tables.referee(app.tables.get(code).state))
    return app.tables.inspections.answer(code, asked.inspection, asked.subject, given)


def take_back(app: Application, code: str, asked: TakeBackRequest) -> Attachment:
    return app.tables.inspections.take_back_answer(code, asked.inspection, asked.revision)


def _referee(app: Application, asked: JudgeOptions, table: Snapshot | None) -> Referee:
    """An inspection is by the caller's rules, whoever sends the grid."""
    is_inspection = table is not None and table.open_inspection is not None
    return referee_for(app, asked.model_copy(update={"player": None}) if is_inspection else asked, table)


def _kept(
    app: Application,
    table: Snapshot | None,
    asked: JudgeOptions,
    referee: Referee,
    ruling: CaseRuling,
    photo: bytes | None = None,
) -> Judged:
    if table is None:
        return ruling
    return app.tables.inspections.attach(
        table, ruling, photo, referee=referee, inspection=asked.inspection, replaces=asked.replaces
    )


def _expected_tiles(asked: JudgeOptions, table: Snapshot | None) -> tuple[int | None, bool]:
    """The size of the caller's hand, and whether it is only the books that say so."""
    if asked.tiles is None and table is not None and table.books_tiles is not None:
        return table.books_tiles, True
    return asked.tiles, False


def _read(
    app: Application, photo: Upload, table: Snapshot | None, *, keep_copy: bool
) -> tuple[Reading, bytes | None]:
    name = table.reader if table else DEFAULT_READER
    return app.heavy_work.on_photo(
        photo, lambda opened: (app.reader(name).read(opened), opened.small_jpeg() if keep_copy else None)
    )
