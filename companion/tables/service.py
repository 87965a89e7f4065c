"""The stored tables. Each table's changes are made in one order, and are on disk before they are answered."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from companion.errors import CompanionError
from companion.referee.referee import Referee
from companion.rules.game import calls, machine, meanwhile
from companion.rules.game.meanwhile import UNKNOWN_TAP, Tap
from companion.rules.game.narration import as_seen_by_camera, narrate
from companion.rules.game.refusal import Refusal
from companion.rules.game.settings import Settings
from companion.rules.game.table import Handicap, Judging, Table
from companion.tables import records, repeats, saved, store
from companion.tables.backup.merge import Restored, merge
from companion.tables.database import Database
from companion.tables.dictionaries import Dictionaries, keep_lists
from companion.tables.format import call_to_json
from companion.tables.inspections import Inspections
from companion.tables.records import Records
from companion.tables.snapshot import Damaged, Entry, Evidence, Snapshot
from companion.tables.steady_clock import SteadyClock
from companion.words.alphabet import Alphabet, is_letters
from companion.words.dictionary import Dictionary
from companion.words.english import ENGLISH
from companion.words.own_list import WordList

_ERA_BYTES = 4
_TABLE_LOCKS = 64  # tables share them, so that none has to be made or cleared away


class Called(NamedTuple):
    table: Snapshot
    applied: bool  # False if the call had been made already
    same_as: int | None = (
        None  # the version of another phone's call, or the camera's, that this one is taken for
    )


class Tables:
    """`defaults` are the dictionary and second opinions of tables that name none, and `added` are
    the lists that they add to it. Thread-safe.
    """

    def __init__(
        self,
        database: Database,
        *defaults: Dictionary,
        added: Sequence[Dictionary] = (),
        now: Callable[[], int] | None = None,
    ) -> None:
        self.database = database
        self.dictionaries = Dictionaries(self.database)
        self.inspections = Inspections(self)
        self.defaults = defaults or (ENGLISH,)
        self.added = tuple(added)
        self.now = now or SteadyClock()
        # After an upgrade or a restored backup, one version can stand for another state.
        self.era = secrets.token_hex(_ERA_BYTES)
        # Judging a grid again takes time, which should hold up that table and not the database.
        self._locks = [threading.Lock() for _ in range(_TABLE_LOCKS)]

    def close(self) -> None:
        self.database.close()

    def create(
        self,
        names: Sequence[str],
        settings: Settings,
        choices: calls.Configure | None = None,
        handicaps: Sequence[Handicap] = (),
    ) -> Snapshot:
        state = machine.new_table(names, settings, Judging(), [*map(self._checked_handicap, handicaps)])
        choices = self._checked_choices(choices or calls.Configure())
        if choices.dictionary is None:
            first, *others = map(self._name_in_store, self.defaults)
            opinions = tuple(others) if choices.second_opinions is None else choices.second_opinions
            choices = replace(choices, dictionary=first, second_opinions=opinions)
        if choices.added_lists is None:
            choices = replace(choices, added_lists=tuple(map(self._name_in_store, self.added)))
        with self.database.writing() as db:
            return self._add(db, machine.apply(state, choices, self.now(), store.FIRST_VERSION))

    def play_again(self, saved_id: str) -> Snapshot:
        """A new table, as a saved one was set."""
        with self.database.writing() as db:
            table = self._add(db, saved.table(db, saved_id).state)
            saved.link(db, saved_id, table.code, self.now())
            return table

    def _add(self, db: Connection, state: Table) -> Snapshot:
        code, seated = store.new_code(), ", ".join(player.name for player in state.players)
        made = Entry(store.FIRST_VERSION, self.now(), {"call": "create"}, f"The table was set for {seated}.")
        store.add_table(db, code, state, made)
        keep_lists(db, code, state)
        return store.snapshot(db, code)

    def get(self, code: str) -> Snapshot:
        with self.database.reading() as db:
            return store.snapshot(db, code)

    def recent(self, limit: int, offset: int) -> list[Snapshot | Damaged]:
        """The table that was used last comes first."""
        with self.database.reading() as db:
            return [store.snapshot_or_damage(db, code) for code in store.recent_codes(db, limit, offset)]

    def latest_entries(self, code: str, before: int, limit: int) -> list[Entry]:
        with self.database.reading() as db:
            store.version(db, code)  # an unknown table is an error, not an empty history
            return store.latest_entries(db, code, before, limit)

    def history(self, code: str) -> tuple[Snapshot, list[tuple[Entry, Table, Evidence | None]]]:
        """The table, and each of its calls with the books after it and any ruling that it led to."""
        with self.database.reading() as db:
            table = store.snapshot(db, code)
            past = store.entries_with_states(db, table)
            return table, [(entry, state, store.evidence(db, code, entry.version)) for entry, state in past]

    def photo(self, code: str, number: int) -> bytes:
        with self.database.reading() as db:
            return store.photo(db, code, number)

    def records(self, limit: int, offset: int, since: int = 0) -> Records:
        """`limit` and `offset` choose a page of the winning grids."""
        with self.database.reading() as db, records.despite_damage(db):
            grids = records.winning_grids(db, limit, offset, since)
            return Records(records.players(db, since), records.solitaire(db, since), grids)

    def version(self, code: str) -> int:
        with self.database.reading() as db:
            return store.version(db, code)

    def delete(self, code: str) -> None:
        with self.lock_for(code), self.database.writing() as db:
            store.delete_table(db, code)
        self.database.erase_deleted()

    def restore(self, backup: Connection) -> Restored:
        with ExitStack() as no_call_meanwhile:
            for lock in self._locks:
                no_call_meanwhile.enter_context(lock)
            with self.database.writing() as db:
                restored = merge(backup, db)
            self.era = secrets.token_hex(_ERA_BYTES)
        return restored

    def referee(self, state: Table, min_length: int | None = None, player: str | None = None) -> Referee:
        """The referee with this table's dictionaries, tile set and house rules, and a player's handicap."""
        judging, own = state.judging, state.rules_of(player)
        names = dict.fromkeys((own.dictionary or judging.dictionary, *judging.second_opinions))
        return Referee.of(
            [self.dictionaries.open(name) for name in names],
            state.settings.tile_set,
            min_length=own.min_length if min_length is None else min_length,
            allowed=judging.allowed,
            banned=judging.banned,
            drop_slurs=judging.drop_slurs,
            family=judging.family,
            added=[self.dictionaries.open(name) for name in judging.added_lists],
        )

    def call(
        self,
        code: str,
        call: calls.Call,
        *,
        seen: int | None = None,
        call_id: str | None = None,
        tap: Tap = UNKNOWN_TAP,
    ) -> Called:
        with self.lock_for(code):
            table = self.get(code)
            if repeats.was_made(self.database, table, call, call_id):
                was_entered = any(entry.call.get("id") == call_id for entry in table.latest_calls)
                same_as = None if was_entered else self._repeat_same_as(table, call, seen, tap)
                return Called(table, False, same_as)
            call = self._checked(table.state, call)
            unseen = repeats.unseen(self.database, table, call, seen, tap)
            if other := repeats.same_call(self.database, table, call, tap, unseen, self.now()):
                if call_id is not None:  # Or a repeat would be entered, once the other call was undone.
                    with self.database.writing() as db:
                        store.add_call_id(db, code, call_id, call_to_json(call)["call"])
                return Called(table, False, other.version)
            if isinstance(call, calls.Undo) and call.of is not None:
                if repeats.call_off(self.database, table, call.of):
                    return Called(table, False)
            elif isinstance(call, calls.Undo | calls.Decide) and seen not in (None, table.version):
                raise Refusal("stale", "The table has changed since you looked; look again before you call.")
            if tap.camera and seen is not None and isinstance(call, calls.Peel | calls.Dump):
                repeats.check_camera_is_current(self.database, table, seen, unseen)
            meanwhile.check_not_overtaken(call, tap, unseen)
            if isinstance(call, calls.Recount):
                call = meanwhile.carried_forward(call, tap, unseen)
            is_late = meanwhile.came_before_a_stop(call, tap, unseen)
            return Called(self._make(table, call, call_id, tap, is_late=is_late), True)

    def _repeat_same_as(self, table: Snapshot, call: calls.Call, seen: int | None, tap: Tap) -> int | None:
        """A call that is sent again is not checked again: its player may have left since."""
        if isinstance(call, calls.Peel | calls.Dump) and call.player:
            player = table.state.find(call.player)
            call = replace(call, player=player.name) if player else call
        unseen = repeats.unseen(self.database, table, call, seen, tap)
        other = repeats.same_call(self.database, table, call, tap, unseen, self.now())
        return other.version if other else None

    def _make(
        self, table: Snapshot, call: calls.Call, call_id: str | None, tap: Tap, *, is_late: bool
    ) -> Snapshot:
        before, code, version, now = table.state, table.code, table.version + 1, self.now()
        before = replace(before, clock=before.clock.after_step(table.updated_at, now))
        undone = None
        if not isinstance(call, calls.Undo):
            after = (machine.apply_late if is_late else machine.apply)(before, call, now, version)
            text = narrate(call, before, after, self.dictionaries.label)
        elif undone := table.undoable:
            with self.database.reading() as db:
                after = machine.take_back(before, store.state_before(db, table, undone.version), now)
            text = f"Taken back: {undone.text}"
        else:
            raise Refusal("nothing_to_undo", "There is no call left to take back.")
        stored_call = call_to_json(call)
        if isinstance(call, calls.Peel | calls.Dump) and tap.phone is not None:
            stored_call["phone"] = tap.phone
        if tap.camera:
            stored_call["camera"] = True
            text = as_seen_by_camera(text)
        if call_id is not None:
            stored_call["id"] = call_id
        if tap.at is not None:
            stored_call["tapped_at"] = min(tap.at, now)
        entry = Entry(version, now, stored_call, text)
        ruling = self.inspections.ruling_after_call(table, after)

        with self.database.writing() as db:
            store.add_call(db, code, entry, after, standing=undone is None)
            if undone:
                store.mark_undone(db, code, undone.version, by=version)
            else:
                records.enter(db, code, entry, before, after)
            records.follow_renames(db, table, after)
            if isinstance(call, calls.Configure | calls.SetHandicap):
                keep_lists(db, code, after)
            saved.follow_words(db, code, before.judging, after.judging, now)
            if ruling and after.inspection:
                store.set_ruling(db, code, after.inspection, ruling)
            if call_id is not None:
                store.add_call_id(db, code, call_id, stored_call["call"])
            return store.snapshot(db, code)

    def _checked(self, state: Table, call: calls.Call) -> calls.Call:
        """The call with its names and words as the table spells them."""
        match call:
            case calls.Peel(player=str(name)) | calls.Dump(name) | calls.Bananas(name) | calls.Leave(name):
                return replace(call, player=state.player(name).name)
            case calls.DecideWord(word):
                laid = Alphabet(state.settings.tile_set.letters).fold(word)
                if not is_letters(laid):
                    raise CompanionError("bad_word", "Give one word, of letters only.")
                return replace(call, word=laid)
            case calls.Configure():
                return self._checked_choices(call)
            case calls.SetHandicap(name, handicap):
                player = state.player(name)
                is_as_before = handicap.dictionary == player.handicap.dictionary  # it may be the laptop's
                return calls.SetHandicap(
                    player.name, handicap if is_as_before else self._checked_handicap(handicap)
                )
        return call

    def _checked_handicap(self, handicap: Handicap) -> Handicap:
        if handicap.dictionary is None:
            return handicap
        return replace(handicap, dictionary=self.dictionaries.checked(handicap.dictionary))

    def _checked_choices(self, choices: calls.Configure) -> calls.Configure:
        if choices.dictionary is not None:
            choices = replace(choices, dictionary=self.dictionaries.checked(choices.dictionary))
        if choices.second_opinions is not None:
            names = dict.fromkeys(map(self.dictionaries.checked, choices.second_opinions))
            choices = replace(choices, second_opinions=tuple(names))
        if choices.added_lists is not None:
            names = dict.fromkeys(map(self.dictionaries.checked_list, choices.added_lists))
            choices = replace(choices, added_lists=tuple(names))
        return choices

    def _name_in_store(self, dictionary: Dictionary) -> str:
        if isinstance(dictionary, WordList):
            return self.dictionaries.add(dictionary, self.now()).name
        return dictionary.name

    def lock_for(self, code: str) -> threading.Lock:
        return self._locks[hash(code) % _TABLE_LOCKS]
