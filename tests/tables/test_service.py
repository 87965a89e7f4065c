"""The clock, the records and rulings that arrive late, with a clock that the test moves."""

from types import SimpleNamespace

import pytest

from companion.referee.case import Correction
from companion.referee.referee import Referee
from companion.rules.game import calls
from companion.rules.game.refusal import Refusal
from companion.rules.game.settings import make_settings
from companion.rules.tileset import TileSet
from companion.tables import records, steady_clock, store
from companion.tables.data_folder import DataFolder
from companion.tables.service import Tables
from companion.words.own_list import WordList
from vision.reading import Grid, Reading

FIVE_TILES = TileSet.of({"A": 2, "C": 1, "T": 1, "S": 1})


@pytest.fixture
def time():
    return SimpleNamespace(now=1_000_000)


@pytest.fixture
def tables(tmp_path, time):
    tables = Tables(DataFolder(tmp_path), now=lambda: time.now)
    yield tables
    tables.close()


def started(tables, names=("North", "South"), choices=None, **settings):
    code = tables.create(names, make_settings(**settings), choices).code
    tables.call(code, calls.Split())
    return code


def inspected(tables):
    return tables.call(started(tables, variant="cafe", deal=3), calls.Bananas("North"))[0]


def ruling_on(tables, table, row, photo_name=None, corrections=()):
    referee, count = (
        Referee(tables.referee(table.state).lexicon),
        {"tiles": table.books_tiles, "tiles_from_books": True},
    )
    if photo_name is None:
        return referee.judge_typed(row, **count)
    reading = Reading(photo_name, 40, 30, 5, (Grid((row,), False, (), ()),), (), 0)
    return referee.judge_reading(reading, corrections=corrections, **count)


@pytest.mark.parametrize(
    ("names", "steps", "seconds"),
    [
        ("NS", [calls.Peel(), calls.Undo()], 3),
        ("NS", [calls.Pause(), calls.Resume()], 2),
        ("NS", [calls.Bananas("N", force=True), calls.Decide("dismissed")], 2),
        ("NS", [calls.Bananas("N", force=True), calls.Decide("bananas")], 1),
        ("NS", [calls.Peel(), calls.Bananas("N", force=True), calls.Undo(), calls.Undo()], 4),
        ("NS", [calls.Bananas("N", force=True), calls.Decide("bananas"), calls.Split()], 1),
        ("N", [calls.Bananas("N"), calls.Decide("rotten")], 3),
        ("N", [calls.Bananas("N"), calls.Decide("bananas"), calls.Undo()], 3),
    ],
)
def test_the_clock_with_a_second_between_calls(tables, time, names, steps, seconds):
    code = started(tables, names)
    for call in steps:
        time.now += 1000
        table = tables.call(code, call).table
    assert table.state.clock.read(time.now + 1000) == seconds * 1000


def test_a_wall_clock_that_is_set_back_gives_no_negative_time(tables, time):
    code = started(tables)
    time.now -= 5000
    assert tables.call(code, calls.Pause())[0].state.clock.elapsed_ms == 0


def test_solitaire_records_are_kept_apart_by_set_and_dictionary(tables, time):
    def play(name, seconds, grid, tile_set=FIVE_TILES, dictionary=None):
        code = started(tables, [name], calls.Configure(dictionary), tile_set=tile_set, deal=2)
        table = tables.call(code, calls.Bananas(name)).table
        tables.inspections.attach(table, ruling_on(tables, table, grid))
        time.now += seconds * 1000
        tables.call(code, calls.Decide("bananas"))

    own = tables.dictionaries.add(WordList("ours", ["cat"]), time.now).name
    play("Ann", 9, "CATS\n.A..")
    play("ann", 7, "CAT")  # Not the whole hand: a time, but no count of words.
    play("Ann", 3, "CAT", dictionary=own)
    play("Ann", 1, "CAT", tile_set=TileSet.of({"C": 1, "A": 1, "T": 1}))
    with tables.database.reading() as db:
        bests = {(r.tiles, r.dictionary): (r.games, r.best_ms, r.fewest_words) for r in records.solitaire(db)}
    assert bests == {(5, "english"): (2, 7000, 2), (5, own): (1, 3000, None), (3, "english"): (1, 1000, 1)}


def test_a_ruling_from_an_ended_inspection_is_not_attached_to_the_next(tables):
    table = inspected(tables)
    tables.call(table.code, calls.Decide("dismissed"))
    later = tables.call(table.code, calls.Bananas("North")).table
    assert not tables.inspections.attach(table, ruling_on(tables, table, "CAT"), b"jpeg").attached
    assert tables.get(table.code) == later


def test_a_word_allowed_while_the_photo_is_read_counts(tables):
    table = inspected(tables)
    ruling = ruling_on(tables, table, "ZZQ", "a.jpg")
    tables.call(table.code, calls.DecideWord("zzq", "allow"))
    assert (ruling.verdict, tables.inspections.attach(table, ruling).ruling.verdict) == ("rotten", "bananas")


def test_a_photo_stays_only_with_its_own_reading(tables):
    def photo():
        number = tables.get(table.code).evidence.photo
        with tables.database.reading() as db:
            return number and store.photo(db, table.code, number)

    table = inspected(tables)
    tables.inspections.attach(table, ruling_on(tables, table, "CQT", "a.jpg"), b"first")
    tables.inspections.attach(table, ruling_on(tables, table, "CQT", "a.jpg", [Correction(0, 1, "O")]))
    assert photo() == b"first"
    assert tables.call(table.code, calls.DecideWord("cot", "ban"))[0].evidence.ruling.rows == ("COT",)
    tables.inspections.attach(table, ruling_on(tables, table, "DOG", "b.jpg"), b"second")
    assert photo() == b"second"
    with pytest.raises(Refusal, match="replaced"):
        tables.inspections.attach(table, ruling_on(tables, table, "CQT", "a.jpg"))
    assert photo() == b"second"
    tables.inspections.attach(table, ruling_on(tables, table, "EMU", "c.jpg"))
    assert photo() is None


def test_a_deleted_table_leaves_nothing_in_the_folder(tables, tmp_path):
    def on_disk():
        # Closing a file drops this process's locks on it, which does no harm with no second server.
        return b"".join(
            path.read_bytes() for path in tmp_path.glob("tables.sqlite3*") if "shm" not in path.name
        )

    table = inspected(tables)
    tables.inspections.attach(table, ruling_on(tables, table, "CAT", "a.jpg"), b"a private photo" * 2000)
    tables.call(table.code, calls.Decide("bananas"), call_id="win")
    assert b"North" in on_disk() and b"private photo" in on_disk()
    tables.delete(table.code)
    assert not any(trace in on_disk() for trace in (b"North", b"private photo", table.code.encode()))


def test_a_clock_that_was_set_back_keeps_its_time_and_sets_no_record(tables, time):
    code = started(tables, ["North"])
    time.now += 60_000
    tables.call(code, calls.Peel())
    time.now -= 600_000
    tables.call(code, calls.Bananas("North"))
    time.now += 5_000
    table = tables.call(code, calls.Decide("bananas")).table
    assert table.state.clock.elapsed_ms == 65_000
    [record] = tables.records(10, 0).solitaire
    assert (record.games, record.best_ms) == (1, None)


def test_a_running_server_does_not_follow_its_clock_backwards(monkeypatch):
    wall, steady = SimpleNamespace(ns=9 * 10**12), SimpleNamespace(ns=0)
    clocks = SimpleNamespace(time_ns=lambda: wall.ns, monotonic_ns=lambda: steady.ns)
    monkeypatch.setattr(steady_clock, "time", clocks)
    now = steady_clock.SteadyClock()
    wall.ns, steady.ns = 10**12, 10**9
    assert now() == 9_001_000
    wall.ns = 10**13
    assert now() == 10_000_000
