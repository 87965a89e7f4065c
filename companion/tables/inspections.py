"""Keeps the ruling of each table's open inspection, through retakes, answers and changes of rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.referee.case import Answer, Case
from companion.referee.photo_ruling import CaseRuling
from companion.referee.referee import Referee
from companion.rules.game.refusal import Refusal
from companion.rules.game.table import Table
from companion.rules.grid.wilds import TOO_MANY_WILDS
from companion.tables import cases, store
from companion.tables.snapshot import Attachment, Snapshot

if TYPE_CHECKING:
    from companion.tables.service import Tables


class Inspections:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables

    def attach(
        self,
        table: Snapshot,
        ruling: CaseRuling,
        photo: bytes | None = None,
        *,
        referee: Referee | None = None,
        inspection: int | None = None,
        replaces: str | None = None,
    ) -> Attachment:
        """Keep a ruling with the inspection that was open in `table`, if it is open still.

        `referee` made it, if the table's own did not. `replaces` is the revision that must still stand.
        """
        with self._tables.lock_for(table.code):
            current = self._tables.get(table.code)
            number = current.open_inspection
            if number is None or number != table.open_inspection or inspection not in (None, number):
                return Attachment(ruling, attached=False, table_version=current.version)
            if photo:
                case = cases.with_photo(current.ruling, ruling.case, replaces)
            else:
                photo_kept = current.evidence is not None and current.evidence.photo is not None
                case = cases.with_grid(current.ruling, photo_kept, ruling.case, replaces)
            case = self._by_the_books(case, current, current.state)
            if _bears_on_ruling(table.state, current.state):
                ruling = self._judged_again(ruling, case, current.state)
            elif (case.answers, case.recounted) != (ruling.answers, ruling.case.recounted):
                ruling = (referee or self._tables.referee(current.state)).judge_case(case)
            else:
                ruling = replace(ruling, case=case)
            return self._keep(current, number, ruling, photo)

    def answer(self, code: str, inspection: int, subject: str, answer: Answer) -> Attachment:
        """Add to the answers about the grid named `subject`, whatever others have answered meanwhile."""
        return self._amend(
            code,
            inspection,
            lambda table: cases.with_answer(
                table.ruling, subject, replace(answer, version=table.version + 1)
            ),
        )

    def take_back_answer(self, code: str, inspection: int, revision: str) -> Attachment:
        return self._amend(code, inspection, lambda table: cases.without_last_answer(table.ruling, revision))

    def ruling_after_call(self, table: Snapshot, after: Table) -> CaseRuling | None:
        """The open ruling judged again, if a call that leads to `after` bears on it."""
        before = table.state
        if not (
            table.ruling and before.phase == after.phase == "judging" and _bears_on_ruling(before, after)
        ):
            return None
        return self._judged_again(table.ruling, self._by_the_books(table.ruling.case, table, after), after)

    def _amend(self, code: str, inspection: int, amended: Callable[[Snapshot], Case]) -> Attachment:
        with self._tables.lock_for(code):
            table = self._tables.get(code)
            if table.open_inspection != inspection:
                raise Refusal("stale", "That inspection is over.")
            return self._keep(
                table, inspection, self._tables.referee(table.state).judge_case(amended(table)), None
            )

    def _keep(self, table: Snapshot, inspection: int, ruling: CaseRuling, photo: bytes | None) -> Attachment:
        version, reading_id = table.version + 1, ruling.case.reading_id
        same_photo = table.ruling and reading_id and table.ruling.case.reading_id == reading_id
        with self._tables.database.writing() as db:
            store.set_ruling(db, table.code, inspection, ruling)
            if photo or not same_photo:
                store.set_photo(db, table.code, inspection, version, photo)
            store.set_version(db, table.code, version, self._tables.now())
        return Attachment(ruling, attached=True, table_version=version)

    def _by_the_books(self, case: Case, table: Snapshot, state: Table) -> Case:
        """With the caller's hand as `state` has it, unless the case was given a size of its own."""
        if not case.tiles_from_books or state.inspection is None:
            return case
        with self._tables.database.reading() as db:
            when_called = store.state_before(db, table, state.inspection + 1).callers_tiles
        return replace(case, tiles=state.callers_tiles, recounted=state.callers_tiles != when_called)

    def _judged_again(self, ruling: CaseRuling, case: Case, state: Table) -> CaseRuling:
        try:
            return self._tables.referee(state).judge_case(case)
        except CompanionError as error:
            if error.code not in ("enchant_missing", "dictionary_missing", TOO_MANY_WILDS):
                raise
            # The books must go on without the dictionary.
            return replace(ruling, case=case, expected_tiles=case.tiles, outdated=error.message)


def _bears_on_ruling(before: Table, after: Table) -> bool:
    return before.judging != after.judging or before.callers_tiles != after.callers_tiles
