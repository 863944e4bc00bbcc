"""Marking a file that cannot be read, by typing out its answers or giving points."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bayesquiz.commands.reviewing.files import source_of
from bayesquiz.commands.reviewing.piles import Piles
from bayesquiz.commands.reviewing.saved_rows import FILE, is_typed_out
from bayesquiz.commands.reviewing.views import Item
from bayesquiz.grader.decisions.model import COPY, Cells, SavedRow
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.submissions.model import points_label
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.typed import Unreadable


class TypedOut(NamedTuple):
    """What a marker found in a file, by label. Points are for a blank, or for a whole exercise."""

    answers: Mapping[str, str]
    points: Mapping[str, str]
    copy: str = ""
    """The code of the copy that it answers, for a student with no sheet of their own."""


class HandMarking:
    """One file, as one student's work."""

    def __init__(self, piles: Piles, item: Item, student: str) -> None:
        self._piles, self._item, self._student = piles, item, student
        self._source, self._record = source_of(item), piles.facts.problem_set.record
        counted = piles.rows.results[student].submission
        self.other_work = counted if counted and counted.source != self._source else None

    def sheet(self, copy: str) -> Sheet | None:
        """Their own, or else that copy, or else the one that their other work answers."""
        sheets = {sheet.owner: sheet for sheet in self._record.sheets if sheet.coded or sheet.owner == self._student}
        owners = self._student, copy, self.other_work.sheet_owner if self.other_work else ""
        return next((sheets[owner] for owner in owners if owner in sheets), None)

    @property
    def standing(self) -> list[SavedRow]:
        """The rows about the file, and those that give points for what it holds."""
        rows = self._piles.rows
        given = (row for blank in self._record.blanks for row in rows.about((self._student, blank.label)))
        about_file = rows.about((FILE, self._source))
        unread = {_unread(self._source), *map(_unread_in, about_file)}
        return about_file + [row for row in given if row.cells.typed in unread]

    @property
    def so_far(self) -> TypedOut:
        answers, points = {}, {}
        for row in self.standing:
            label = row.cells.blank.partition(" in file:")[0]
            if row.cells.points:
                points[label] = str(row.cells.points)
            elif is_typed_out(row) and row.cells.read_as != _unread_in(row):
                answers[label] = str(row.cells.read_as)
        copy = answers.pop(COPY, "")
        return TypedOut(answers, points, copy)

    def rows_for(self, typed: TypedOut) -> Iterator[Cells]:
        if not (sheet := self.sheet(typed.copy)):
            raise InputError("Give the code of the `copy` that it answers.", options=["copy"])
        answers, points = _filled(typed.answers), _filled(typed.points)
        self._check(sheet, answers, points)
        if sheet.coded:
            yield self._row(COPY, sheet.owner)
        yield from (self._row(label, text) for label, text in answers.items())
        blanks = {blank.label for blank in self._record.blanks}
        notes = {row.cells.blank: row.cells.note for row in self.standing}
        for label, given in points.items():
            if label in blanks:
                yield self._row(label, _unread(self._source))
                yield Cells(self._student, label, _unread(self._source), "", given, notes.get(label, ""))
            else:
                yield self._row(label, "", given)
        if self.other_work:
            yield Cells(self._student, self._item.blank, self._item.typed, "count")

    def _row(self, label: str, read_as: str, points: str = "") -> Cells:
        return Cells(self._student, f"{label} in {self._item.blank}", self._item.typed, read_as, points)

    def _check(self, sheet: Sheet, answers: Mapping[str, str], points: Mapping[str, str]) -> None:
        """Each error's one option is the label that it is about."""
        errors, unknown = Errors(), {*answers, *points}
        for at in sheet.dealt:
            whole, labels = points_label(at + 1), {blank.label for blank in self._record.exercises[at].scheme.blanks}
            unknown -= labels | ({whole} - answers.keys())
            has_entries = not labels.isdisjoint({*answers, *points})
            if has_entries and whole in points:
                errors.add(InputError(f"For exercise {at + 1}, give answers or points, not both.", options=[whole]))
            elif not (has_entries or whole in points or self.other_work):
                cause = f"For exercise {at + 1}, type their answers or give points: 0 if they left it out."
                errors.add(InputError(cause, options=[whole]))
        if unknown:
            raise InputError(f"Their sheet has no blank {min(unknown)!r}.")
        if not (answers or points or errors.found):
            raise InputError("Type an answer, or give points.")
        for label, given in points.items():
            with errors.gathering():
                self._check_points(label, given, has_answer=label in answers)
        errors.raise_any()

    def _check_points(self, label: str, given: str, *, has_answer: bool) -> None:
        if has_answer:
            raise InputError(f"For {label}, give an answer or points, not both.", options=[label])
        try:
            read_points(entry_of(given), self._piles.facts.worth[label])
        except Unreadable as error:
            raise InputError(f"{label.replace('points', 'Exercise')}: {error}", options=[label]) from None


def _unread(source: str) -> str:
    """Stands for an answer that was given points without being typed out."""
    return f"(in {source})"


def _unread_in(row: SavedRow) -> str:
    """By the name that the file had when the row was saved."""
    return _unread(row.cells.blank.partition("file: ")[2])


def _filled(cells: Mapping[str, object]) -> dict[str, str]:
    return {label: text for label, cell in cells.items() if (text := str(cell).strip())}
