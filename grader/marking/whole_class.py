"""Marking a whole class against the record, under the markers' decisions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Literal

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank, total_points
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import KINDS
from bayesquiz.grader.marking.one_exercise import Mark, mark_exercise
from bayesquiz.grader.marking.rulings import Ruling, Rulings, gives_marks
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.model import Entry, Expected, Inbox, Submission, points_label
from bayesquiz.grader.typed import Unreadable, is_blank

Status = Literal["graded", "review", "missing"]

_ZERO = Q(0)
_NOTHING = Entry("")


@dataclass(frozen=True, slots=True)
class Work:
    """One student's marks for one exercise."""

    sheet: Sheet
    """Whose numbers they answered."""
    variant: Variant
    marks: list[Mark]
    """One for each blank, or a single one where a person marked the whole exercise."""
    score: Q

    @property
    def by_hand(self) -> bool:
        return not self.marks[0].blank.name


@dataclass(frozen=True, slots=True)
class Result:
    """One student's marks. Without a submission there are none."""

    student: Student
    status: Status
    submission: Submission | None = None
    score: Q | None = None
    work: tuple[Work, ...] = ()
    rulings: Mapping[str, Ruling] = field(default_factory=dict)

    @property
    def marks(self) -> Iterator[Mark]:
        return chain.from_iterable(work.marks for work in self.work)

    @property
    def late(self) -> bool:
        return bool(self.submission and self.submission.late)


@dataclass(frozen=True)
class MarkedClass:
    """Every student's marks, and what became of every file. Nothing has been written yet."""

    record: Record
    inbox: Inbox
    results: list[Result]
    """One for each student on the roster, in its order, and then for anyone else who handed in."""
    cancelled_blanks: Mapping[str, str]
    notices: list[Notice]

    @cached_property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.submission]

    @cached_property
    def worths(self) -> list[Q]:
        """The points available in each exercise."""
        return [_worth(exercise.scheme.blanks, self.cancelled_blanks) for exercise in self.record.exercises]

    @cached_property
    def out_of(self) -> Q:
        return sum(self.worths, _ZERO)


def expected_by(record: Record) -> Expected:
    return Expected(
        record.set_id,
        [blank.label for blank in record.blanks],
        (*record.roster.students, *record.departed),
        {sheet.owner: sheet.fingerprint for sheet in record.sheets},
        record.quiz.due,
    )


def points_available(record: Record) -> dict[str, Q]:
    """For each blank, and for each exercise as a whole."""
    exercises = {points_label(at): _worth(each.scheme.blanks) for at, each in enumerate(record.exercises, 1)}
    return {blank.label: blank.points for blank in record.blanks} | exercises


def _worth(blanks: Iterable[Blank], cancelled_blanks: Iterable[str] = ()) -> Q:
    return total_points(blank for blank in blanks if blank.label not in cancelled_blanks)


def mark_class(record: Record, inbox: Inbox, decisions: Decisions) -> MarkedClass:
    sheets = {sheet.owner: sheet for sheet in record.sheets}
    markers = [_Marker(record, at, sheets, decisions.cancelled_blanks) for at in range(len(record.exercises))]
    held = {problem.student for problem in inbox.problems if problem.student}
    students = _everyone(record, inbox, held)
    rulings = Rulings(decisions, students)
    results = []
    for student in tracked(students, "Marking"):
        is_held = student.id in held
        if submission := inbox.counted.get(student.id) or _from_decisions(student, rulings, sheets):
            results.append(_result(student, submission, rulings.of(student.id, submission.answers), markers, is_held))
        else:
            results.append(Result(student, "review" if is_held else "missing"))
    notices = [*inbox.notices, *decisions.notices, *rulings.notices]
    return MarkedClass(record, inbox, results, decisions.cancelled_blanks, notices)


def _everyone(record: Record, inbox: Inbox, held: set[str]) -> list[Student]:
    """The roster, then anyone else who handed in, then anyone else whose file waits for a person."""
    departed = {student.id: student for student in record.departed}
    students = {student.id: student for student in record.roster.students}
    students |= {name: submission.student for name, submission in inbox.counted.items()}
    students |= {name: departed.get(name, Student(name)) for name in sorted(held - students.keys())}
    return list(students.values())


def _result(
    student: Student, submission: Submission, rulings: Mapping[str, Ruling], markers: "list[_Marker]", is_held: bool
) -> Result:
    work = tuple(marker.work(submission, rulings) for marker in markers)
    waits = is_held or any(mark.verdict == "review" for each in work for mark in each.marks)
    score = sum((each.score for each in work), _ZERO)
    return Result(student, "review" if waits else "graded", submission, score, work, rulings)


def _from_decisions(student: Student, rulings: Rulings, sheets: Mapping[str, Sheet]) -> Submission | None:
    """Work on paper or in a photograph reaches the grader as decisions alone."""
    decisions = rulings.about(student.id)
    if student.id in sheets and any(gives_marks(decision) and not decision.typed for decision in decisions):
        return Submission(student, student.id, "decisions", {})
    for decision in decisions:
        rulings.unused(decision, f"no submission of {student.id}'s counts in this run")
    return None


class _Marker:
    """Marks one of the set's exercises."""

    def __init__(
        self, record: Record, at: int, sheets: Mapping[str, Sheet], cancelled_blanks: Mapping[str, str]
    ) -> None:
        exercise = record.exercises[at]
        blanks = exercise.scheme.blanks
        self.at, self.sheets, self.credits = at, sheets, record.quiz.credits
        self.graph = Graph(exercise.scheme)
        self.accepted = [Graph(scheme) for scheme in exercise.accepted]
        self.labels = [blank.label for blank in blanks]
        self.cancelled_blanks = [index for index, label in enumerate(self.labels) if label in cancelled_blanks]
        self.whole = Blank(points_label(at + 1), "", KINDS["text"], _worth(blanks))
        self.share_kept = _worth(blanks, cancelled_blanks) / (self.whole.points or 1)

    def work(self, submission: Submission, rulings: Mapping[str, Ruling]) -> Work:
        typed = submission.answers
        entries = typed
        if rulings:
            entries = {**typed, **{label: each.entry(typed.get(label, _NOTHING)) for label, each in rulings.items()}}
        named = [entry.sheet_owner for label in (*self.labels, self.whole.label) if (entry := typed.get(label))]
        sheet = self.sheets[next(filter(None, named), submission.sheet_owner)]
        whole = self._by_hand(entries, rulings.get(self.whole.label))
        variant = Variant.restored(self.graph, sheet.variants[self.at])
        marks = [whole] if whole else self._marks(variant, entries)
        for index, mark in enumerate(marks if rulings else ()):
            if ruling := rulings.get(mark.blank.label):
                marks[index] = ruling.applied(mark, typed.get(mark.blank.label, _NOTHING))
        if whole:
            self._finish_by_hand(marks[0], entries, rulings)
        for index in () if whole else self.cancelled_blanks:
            mark = marks[index]
            verdict = "blank" if mark.verdict == "review" else mark.verdict
            marks[index] = replace(mark, verdict=verdict, points=_ZERO, note="Dropped for the whole class.")
        return Work(sheet, variant, marks, sum([mark.points for mark in marks], _ZERO))

    def _marks(self, variant: Variant, entries: Mapping[str, Entry]) -> list[Mark]:
        """A doubtful entry that fits no key or mistake goes to review, and nothing follows through from it."""
        marks = self._best(variant, entries)
        doubted = {
            mark.blank.label: entry._replace(problem=entry.doubt)
            for mark in marks
            if mark.verdict in ("wrong", "review") and (entry := entries.get(mark.blank.label, _NOTHING)).doubt
        }
        return self._best(variant, {**entries, **doubted}) if doubted else marks

    def _best(self, variant: Variant, entries: Mapping[str, Entry]) -> list[Mark]:
        """Each blank's best mark, under the key and under the earlier keys that are still accepted."""
        marks = mark_exercise(variant, entries, self.credits)
        for graph in self.accepted:
            try:
                earlier = mark_exercise(Variant.restored(graph, variant.stored(), new_keys=True), entries, self.credits)
            except UNDEFINED:
                # A sheet made after the mend can have numbers for which the earlier formula has no value.
                continue
            marks = list(map(_better, marks, earlier))
        return marks

    def _by_hand(self, entries: Mapping[str, Entry], ruling: Ruling | None) -> Mark | None:
        entry = entries.get(self.whole.label, _NOTHING)
        if not (entry.typed or entry.problem or (ruling and ruling.points is not None)):
            return None
        try:
            points = read_points(entry, self.whole.points)
        except Unreadable as error:
            return Mark(self.whole, entry.typed, "review", note=str(error))
        verdict: Literal["right", "wrong"] = "right" if points == self.whole.points else "wrong"
        return Mark(self.whole, entry.typed, verdict, points, note="Points given by hand.")

    def _finish_by_hand(self, mark: Mark, entries: Mapping[str, Entry], rulings: Mapping[str, Ruling]) -> None:
        if any(label in rulings or not is_blank(entries.get(label, _NOTHING).typed) for label in self.labels):
            mark.note += " The exercise's own answers were not marked: these points replace them."
        if self.cancelled_blanks:
            mark.points *= self.share_kept
            mark.note += " Scaled, because a blank was dropped."


def _better(mark: Mark, earlier: Mark) -> Mark:
    # The quiz's points may have changed since.
    points = earlier.points and earlier.points / earlier.blank.points * mark.blank.points
    if points <= mark.points:
        return mark
    return replace(earlier, blank=mark.blank, points=points, note=f"Accepted by an earlier key. {earlier.note}".strip())
