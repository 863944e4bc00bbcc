"""A set to ask questions of, and to add decisions to, without writing any results."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from bayesquiz.commands.grade import write_results
from bayesquiz.commands.marking import Marking, WatchedSet
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.scans import Scans
from bayesquiz.commands.views import BlankMark, Grade, Graded, StudentSheet
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.decisions.meanings import entry_read_as
from bayesquiz.grader.decisions.model import EVERYONE, LONGEST_CELL
from bayesquiz.grader.decisions.writing import add_decision
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.decided_exercise import points_available
from bayesquiz.grader.marking.marked_class import Result
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.review import Waiting
from bayesquiz.grader.results.rows import note_on
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.typed import Unreadable, is_blank


class OpenSet:
    """A problem set, as `open_set` gives it.

    Submissions are marked when marks are first asked for, and a student again only when a change touches them.
    `refresh` takes in files that were changed elsewhere. Wherever a student is asked for, any of their names will do.
    """

    def __init__(self, folder: SetFolder, submissions: Sequence[str | Path], progress: Progress | None) -> None:
        self.folder, self._progress = folder, progress
        self._watched = WatchedSet(folder, submissions, folder.results)

    def refresh(self) -> None:
        """Take in whatever has changed in the set's record, submissions and decisions."""
        self._watched.refresh()

    @contextmanager
    def changing_decisions(self) -> Iterator[None]:
        """Inside, the set is as its files are now, and no other command can change those."""
        with self.folder.locked():
            self.refresh()
            yield
        self._watched.refresh_decisions()

    def write_results(self, *, replace: bool = False) -> Graded:
        """Write the set's `results`, as `grade` does."""
        with reporting_to(self._progress):
            graded = write_results(self._watched, replace=replace)
        self.refresh()
        return graded

    @property
    def problem_set(self) -> ProblemSet:
        return self._watched.problem_set

    @property
    def submissions(self) -> list[Path]:
        """The files and folders that are marked."""
        return self._watched.submissions

    @property
    def title(self) -> str:
        return self.problem_set.record.quiz.title

    @property
    def students(self) -> list[Student]:
        """Those on the roster, in its order."""
        return list(self.problem_set.record.roster.students)

    @property
    def sheet_owners(self) -> list[str]:
        """The id or code of every sheet that was made."""
        return [sheet.owner for sheet in self.problem_set.record.sheets]

    def sheet(self, owner: str) -> StudentSheet:
        """The questions and keys of a student's sheet, or of the copy with this code."""
        owner = str(owner)
        student = Directory(self.problem_set.students.values()).find(owner)
        wanted = owner if owner in self.sheet_owners or not student else student.id
        if wanted not in self.sheet_owners:
            raise InputError(f"has no sheet for {owner!r}{did_you_mean(owner, self.sheet_owners)}", self.folder.path)
        record, writer, questions, keys = self.problem_set.record, TextWriter(), [], {}
        for exercise, variant in self.problem_set.variants(record.sheets[self.sheet_owners.index(wanted)]):
            questions.append(writer.finished(exercise.wording.question(variant, hints=record.quiz.hints)))
            for blank in exercise.scheme.blanks:
                key = exercise.wording.key(variant, blank)
                keys[blank.label] = key.exact or key.decimal
        return StudentSheet(wanted, questions, keys)

    @property
    def grades(self) -> list[Grade]:
        """Everyone's total: the roster, and then anyone else who handed in."""
        return self.marking.grades

    @property
    def out_of(self) -> Fraction:
        return standard_fraction(self.marking.marked.out_of)

    @property
    def waiting(self) -> list[Waiting]:
        """The entries and files that need a person."""
        return self.marking.waiting

    @property
    def notices(self) -> list[Notice]:
        return self.marking.marked.notices

    @property
    def scans(self) -> Scans:
        """The boxes and pages of the scanned papers."""
        return Scans(self.marking.marked)

    def marks(self, student: str) -> list[BlankMark]:
        """What each of a student's entries earned. Empty if nothing of theirs could be marked."""
        result = self.result(student)
        return [
            BlankMark(
                mark.blank.label,
                mark.typed,
                mark.verdict,
                mark.mistake,
                standard_fraction(mark.points),
                standard_fraction(mark.blank.points),
                note_on(mark, result),
            )
            for mark in result.marks
        ]

    def decide(
        self,
        student: str,
        blank: str,
        *,
        read_as: str = "",
        points: str | float | Fraction | None = None,
        note: str = "",
        typed: str | None = None,
        marker: str = "decisions",
    ) -> None:
        """Save a decision in the marker's own file, in place of any that they made about the same entry.

        The arguments are the columns of a decisions file. `typed` is by default the entry or file as it is now, so
        that the decision lapses if that changes.
        """
        if not (read_as or note or points is not None):
            raise InputError("a decision needs `read_as`, `points` or `note`", options=["read_as", "points", "note"])
        is_file = any((item.student, item.blank) == (student, blank) and item.is_file for item in self.waiting)
        if not is_file and student != EVERYONE:
            student = self.result(student).student.id
            self._check_reading(blank, read_as)
        cells = [student, blank, self._typed(student, blank) if typed is None else typed, read_as]
        with self.changing_decisions():
            row = [*cells, "" if points is None else str(points), note]
            record = self.problem_set.record
            add_decision(self.folder.decisions_of(marker), row, points_available(record), record.quiz.zone)

    def review(self, marker: str = "decisions") -> Review:
        """What waits, as one marker goes through it. Their decisions go in a file of that name."""
        return Review(self, marker)

    def _check_reading(self, label: str, read_as: str) -> None:
        """A reading that cannot itself be read would only send the entry to review."""
        kinds = {blank.label: blank.kind for blank in self.problem_set.record.blanks}
        text = entry_read_as(read_as).typed
        if label in kinds and kinds[label].box is Box.LINE and not is_blank(text):
            try:
                kinds[label].read(text)
            except Unreadable as error:
                raise InputError(f"The decision was not saved: `read_as`: {error}", options=["read_as"]) from None

    def _typed(self, student: str, blank: str) -> str:
        entries = {item.blank: item.typed for item in self.waiting if item.student == student}
        if blank not in entries and student != EVERYONE:
            if (sent := self.result(student).submission) and (entry := sent.answers.get(blank)) and entry.scan:
                return entry.seen
            entries = {mark.blank: mark.typed[:LONGEST_CELL] for mark in self.marks(student)}
        return entries.get(blank, "")

    def result(self, student: str) -> Result:
        """One student's marks in the grader's own types, for the app's pages."""
        return self.marking.result(student)

    @property
    def work_version(self) -> tuple[int, int]:
        """For the app, to tell without looking at every file that the record and submissions are as they were."""
        return self._watched.work_version

    @property
    def marking(self) -> Marking:
        """The marks in the grader's own types, for the app's pages."""
        watched = self._watched
        if not watched.submissions and watched.results.last.had_submissions:
            cause = "was marked from submissions that are kept elsewhere; name them after the set's folder"
            raise InputError(cause, self.folder.path)
        with reporting_to(self._progress):
            return watched.marking


def open_set(folder: str | Path, *submissions: str | Path, progress: Progress | None = None) -> OpenSet:
    """Open a set that `make` wrote. Its marks are for these submissions, or else for its own `submissions` folder."""
    return OpenSet(SetFolder(folder), submissions, progress)
