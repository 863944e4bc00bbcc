"""A set with the marks that `grade` last saved for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bayesquiz.exercises.model.mistake_titles import mistake_title
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, load_record
from bayesquiz.grader.results import history
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.results.printed_marks import read_printed_marks
from bayesquiz.grader.results.saved_marks import SavedMarks, SavedResult, SavedWork, load_marks
from bayesquiz.grader.results.staleness import changed_since, written_since
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.students import Student


class Template(NamedTuple):
    """A template as a quiz uses it. Other parts of it are another exercise."""

    name: str
    parts: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class MarkedSet:
    """A set that has been made, and its marks if it has any yet."""

    name: str
    folder: SetFolder
    record: Record
    marks: SavedMarks | None = None
    marked_at: datetime | None = None

    @classmethod
    def load(cls, name: str, folder: SetFolder) -> "MarkedSet":
        record, run = load_record(folder), history.load_run(folder.results)
        if not (run and run.set_id == record.set_id and (folder.results / ResultFile.GRADES).exists()):
            return cls(name, folder, record)
        is_saved = (folder.results / ResultFile.MARKS).exists()
        marks = load_marks(folder.results) if is_saved else read_printed_marks(folder, record, run)
        return cls(
            name, folder, record, marks, datetime.fromtimestamp((folder.results / history.FILE).stat().st_mtime, UTC)
        )

    @cached_property
    def results(self) -> dict[str, SavedResult]:
        return {result.student: result for result in self.marks.results} if self.marks else {}

    @cached_property
    def people(self) -> dict[str, Student]:
        """Everyone whom it knows, by the id that they have here."""
        others = {result.student: Student(result.student, result.name) for result in self.results.values()}
        return others | {student.id: student for student in self.record.everyone}

    def find(self, students: Sequence[Student]) -> dict[str, Student]:
        """By their id in the course: each of these students as this set knows them."""
        return earlier_selves(students, self.people.values())

    @cached_property
    def _expected(self) -> set[str]:
        enrolled = {student.id for student in self.record.roster.students}
        owners = {sheet.owner for sheet in self.record.sheets}
        return enrolled if any(sheet.coded for sheet in self.record.sheets) else enrolled & owners

    def was_given_to(self, known: Student | None) -> bool:
        """Coded copies without a roster are for everyone."""
        return not self.record.roster.students or bool(known and known.id in self._expected)

    @property
    def has_nameless_work(self) -> bool:
        """A file or row waits for a person to say whose it is, and may be that of anyone who seems to be missing."""
        return bool(self.marks and self.marks.unassigned)

    def is_past_due(self, now: datetime, known: Student | None = None) -> bool:
        """For the class, or for one student. A set with no deadline is over once it has been marked."""
        quiz, result = self.record.quiz, self.results.get(known.id) if known else None
        deadlines = (known.deadline(quiz.due) if known else quiz.due, result.extended_to if result else None)
        due = max(filter(None, deadlines), default=None)
        return not due or now > due + (quiz.late.grace if quiz.late else timedelta())

    def template(self, at: int) -> Template:
        """What makes exercises of different sets the same one."""
        exercise = self.record.exercises[at]
        return Template(exercise.name, tuple(exercise.use.get("parts", ())))

    def follows_up(self, original: "MarkedSet") -> bool:
        """It was made from that set, and has one of its templates."""
        return original.record.set_id in self._followed and not self._templates.isdisjoint(original._templates)

    @cached_property
    def _followed(self) -> set[str]:
        return {*self.record.follows_up, *(each.follows[0] for each in self.record.exercises if each.follows)}

    @cached_property
    def _templates(self) -> set[Template]:
        return set(map(self.template, range(len(self.record.exercises))))

    def exercise_title(self, at: int) -> str:
        exercise = self.record.exercises[at]
        return str(exercise.use.get("title") or exercise.template["title"])

    def topic(self, at: int) -> str:
        """A template without one is its own."""
        return str(self.record.exercises[at].template.get("topic") or self.exercise_title(at))

    def mistakes_in(self, work: SavedWork) -> list[str]:
        """The titles of the named mistakes that cost points, in order. One that could be either of two is left out."""
        named = (self._titles.get((loss.label, *loss.mistakes)) for loss in work.losses if loss.mistakes)
        return list(dict.fromkeys(filter(None, named)))

    def possible_mistakes(self, at: int) -> set[str]:
        return {title for blank in self.record.exercises[at].scheme.blanks for _, title in _named_mistakes(blank)}

    @cached_property
    def _titles(self) -> dict[tuple[str, ...], str]:
        return {(blank.label, name): title for blank in self.record.blanks for name, title in _named_mistakes(blank)}

    def staleness(self) -> Iterator[Notice]:
        """A notice if the marks may no longer be what `grade` would give."""
        if changed := [self._called(path) for path in self._changed()]:
            text = f"The marks of {self.name} are out of date; newer than them: {', '.join(changed)}. Mark it again."
            yield Notice("stale", text)

    def _changed(self) -> Iterator[Path]:
        if not (self.marks and self.marked_at):
            return
        if self.marks.made_from:
            yield from changed_since(self.marks.made_from, self.folder, self.record)
        else:
            yield from written_since(self.marked_at.timestamp(), (self.folder.submissions, self.folder.decisions))
        yield from ResultsFolder(self.folder.results, self.record.set_id).edited_reviews

    def _called(self, path: Path) -> str:
        own = {
            self.folder.record: "changes to the set",
            self.folder.submissions: "its submissions",
            self.folder.decisions: "its decisions",
        }
        return next((words for each, words in own.items() if each.resolve() == path.resolve()), str(path))


def _named_mistakes(blank: Blank) -> Iterator[tuple[str, str]]:
    """Each one's name and title. A wrong option is not among them: it means something only in its own question."""
    if blank.kind.box is not Box.OPTIONS:
        names = (*(mistake.name for mistake in blank.mistakes), *blank.kind.advice)
        yield from ((name, mistake_title(blank, name)) for name in names)
