"""What has been decided and sent, taking decisions back, and decisions about a student as a whole."""

from datetime import datetime

from bayesquiz.commands.reviewing.files import file_id
from bayesquiz.commands.reviewing.marker import Marker
from bayesquiz.commands.reviewing.piles import entry_id
from bayesquiz.commands.reviewing.saved_rows import FILE, is_typed_out
from bayesquiz.commands.reviewing.views import Received, SavedDecision
from bayesquiz.exercises.writers.messages import deadline
from bayesquiz.grader.decisions.model import EVERYONE, Cells, SavedRow
from bayesquiz.grader.decisions.writing import last_change
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.deadlines import Deadlines
from bayesquiz.grader.tables.times import read_time


class History:
    """The part of a `Review` that looks back, and that is about students instead of entries."""

    def __init__(self, marker: Marker) -> None:
        self.marker = marker

    def student_id(self, name: str) -> str:
        return self.marker.piles.marking.student(name).id

    def history(self, student: str = "", *, most: int | None = None) -> list[SavedDecision]:
        """Every decision that touches a student, or else every one at all; the latest first."""
        rows = self.marker.piles.rows
        student = student and self.student_id(student)
        found = [row for row in rows.history if not student or rows.concerns(row, student)]
        return rows.shown(sorted(found, key=lambda row: (row.saved, row.line), reverse=True)[:most])

    def received(self, student: str) -> list[Received]:
        """Every file and row that is taken for theirs."""
        return self.marker.files.received(self.marker.files.of_student(self.student_id(student)))

    @property
    def last_change(self) -> str:
        """This marker's latest that can be undone; empty if there is none."""
        return last_change(self._own_rows())

    def _own_rows(self) -> list[SavedRow]:
        name = self.marker.path.name
        return [row for row in self.marker.piles.rows.decisions.rows if row.file == name]

    def undo(self, change: str = "") -> str:
        """Take back one of this marker's changes, by default the last. Returns its item's id, if it had one."""
        with self.marker.writing() as file:
            change = change or self.last_change
            touched = [row for row in self._own_rows() if change and change in (row.change, row.withdrawn_by)]
            items = [self._item_of(row) for row in touched if row.meaning][:1]
            if touched:
                file.undo(change)
        return "".join(items)

    def _item_of(self, row: SavedRow) -> str:
        piles = self.marker.piles
        who, what = piles.rows.topic(row)
        if who == FILE:
            return file_id(what)
        return entry_id(who, what) if who in piles.rows.results and what in piles.facts.worth else ""

    def withdraw(self, decision: str) -> str:
        """Set aside anyone's decision, by its id. It stays in its file, and `restore` brings it back."""
        with self.marker.writing() as file:
            rows = self.marker.piles.rows
            row = rows.find(decision)
            return file.save([], [row]) if row in rows.decisions.standing else ""

    def restore(self, decision: str) -> str:
        """Make a decision again, as this marker's, in place of any that has been made about the same thing since."""
        with self.marker.writing() as file:
            rows = self.marker.piles.rows
            row = rows.find(decision)
            rivals = rows.about(rows.topic(row))
            if row.cells.student == EVERYONE:
                rivals = [each for each in rivals if each.cells.typed == row.cells.typed]
            elif is_typed_out(row):
                rivals = [each for each in rivals if each.cells.blank == row.cells.blank or not is_typed_out(each)]
            return "" if [each.cells for each in rivals] == [row.cells] else file.save([row.cells], rivals)

    def due(self, student: str) -> datetime | None:
        """Their deadline, with any extension."""
        return self._due(self.student_id(student), self.marker.piles.rows.decisions.extensions)

    def _due(self, student: str, extensions: list[tuple[str, datetime]]) -> datetime | None:
        rows, quiz = self.marker.piles.rows, self.marker.opened.problem_set.record.quiz
        deadlines = Deadlines(quiz.due, quiz.late, quiz.zone, extensions, rows.directory)
        return deadlines.of(rows.results[student].student).due

    def extend(self, student: str, until: str | datetime, *, reason: str = "") -> str:
        """Give a later deadline for this set, in place of any extension that they had."""
        student, zone = self.student_id(student), self.marker.opened.problem_set.record.quiz.zone
        for_all = [each for each in self.marker.piles.rows.decisions.extensions if each[0] == EVERYONE]
        try:
            time = read_time(str(until), zone=zone)
        except ValueError as error:
            raise InputError(str(error), options=["until"]) from None
        if (due := self._due(student, for_all)) and time <= due:
            raise InputError(f"`until` must be after their deadline, {deadline(due, zone)}.", options=["until"])
        return self._about_student(Cells(student, "due", "", str(until).strip(), "", reason.strip()))

    def excuse(self, student: str, *, reason: str = "") -> str:
        """Leave this set out of their marks. Withdraw the decision to count it again."""
        return self._about_student(Cells(self.student_id(student), "excused", "", "yes", "", reason.strip()))

    def _about_student(self, cells: Cells) -> str:
        with self.marker.writing() as file:
            old = self.marker.piles.rows.about((cells.student, cells.blank))
            return old[0].change if [row.cells for row in old] == [cells] else file.save([cells], old)
