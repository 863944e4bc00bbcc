"""Marking a whole class against the record, under the markers' decisions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from itertools import chain
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.marking.decided_exercise import (
    ExerciseMarker,
    Work as Work,
    points_available as points_available,
    worth,
)
from bayesquiz.grader.marking.formula_decisions import FormulaDecisions
from bayesquiz.grader.marking.one_exercise import Mark
from bayesquiz.grader.marking.own_exercises import OwnExercises
from bayesquiz.grader.marking.rulings import Ruling, Rulings, gives_marks, not_used
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.deadlines import EVERYONE, Deadlines, Lateness
from bayesquiz.grader.submissions.model import Expected, Inbox, Submission

Status = Literal["graded", "review", "missing", "excused"]

_ZERO = Q(0)


class Deduction(NamedTuple):
    """What some of a student's work loses for being late."""

    earned: Q
    lateness: Lateness

    @property
    def lost(self) -> Q:
        return Q(self.earned * self.lateness.share)


@dataclass(frozen=True, slots=True)
class Result:
    """One student's marks. Without a submission there are none."""

    student: Student
    status: Status
    submission: Submission | None = None
    score: Q | None = None
    work: Mapping[int, Work] = field(default_factory=dict)
    """By the index of each exercise that they were set."""
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    deductions: tuple[Deduction, ...] = ()
    """Already taken from the score."""
    open_until: datetime | None = None
    """The set's closing, or the end of the student's extension."""

    @property
    def marks(self) -> Iterator[Mark]:
        return chain.from_iterable(work.marks for work in self.work.values())

    @property
    def lost(self) -> Q:
        """The points lost by being late."""
        return Q(sum((each.lost for each in self.deductions), _ZERO))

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
    directory: Directory
    """Of those who have a result."""

    @cached_property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.submission]

    def with_status(self, status: Status) -> list[str]:
        """The ids of those students."""
        return [result.student.id for result in self.results if result.status == status]

    @cached_property
    def final(self) -> list[Result]:
        """Those whose scores are not provisional, and so may leave the teacher's hands."""
        return [result for result in self.scored if result.status == "graded"]

    @cached_property
    def worths(self) -> list[Q]:
        """The points available in each exercise."""
        return [worth(exercise.scheme.blanks, self.cancelled_blanks) for exercise in self.record.exercises]

    @cached_property
    def out_of(self) -> Q:
        """The most that any sheet is worth."""
        return max(self._worth_of_sheets.values(), default=sum(self.worths, _ZERO))

    def out_of_for(self, result: Result) -> Q:
        """What this student's own exercises are worth."""
        return self._worth_of(result.work) if result.work else self._worth_of_sheets.get(result.student.id, self.out_of)

    def scaled_score(self, result: Result) -> Q | None:
        """As a share of `out_of`, for places that have one total for the whole class."""
        own = self.out_of_for(result)
        return result.score and own and result.score * self.out_of / own

    @cached_property
    def _worth_of_sheets(self) -> dict[str, Q]:
        return {sheet.owner: self._worth_of(sheet.dealt) for sheet in self.record.sheets}

    def _worth_of(self, indexes: Iterable[int]) -> Q:
        return sum((self.worths[at] for at in indexes), _ZERO)


def expected_by(record: Record) -> Expected:
    return Expected(
        record.set_id,
        [blank.label for blank in record.blanks],
        (*record.roster.students, *record.departed),
        {sheet.owner: sheet.fingerprint for sheet in record.sheets},
        record.quiz.due,
        record.quiz.zone,
        record.quiz.late,
        stamp=record.stamp,
        alternatives=[
            [blank.label for at in group for blank in record.exercises[at].scheme.blanks]
            for group in record.alternatives
        ],
        retired={(sheet.owner, sheet.fingerprint) for sheet in record.retired},
        reweighted=set(record.earlier_worths),
        not_numbers={blank.label for blank in record.blanks if not blank.kind.is_scalar},
    )


class SubmissionMarker:
    """Marks a whole submission: each exercise, and then any penalty for lateness."""

    def __init__(self, record: Record, cancelled_blanks: Mapping[str, str], memory: Memory) -> None:
        self.record, self.own = record, OwnExercises(record)
        self._markers = [ExerciseMarker(record, at, cancelled_blanks, memory) for at in range(len(record.exercises))]

    def result(self, submission: Submission, rulings: Mapping[str, Ruling]) -> Result:
        sheets = self.own.of(submission)
        strays = self.own.strays(submission, sheets)
        by_index = {at: self._markers[at].work(submission, sheet, rulings, strays) for at, sheet in sheets.items()}
        work = list(by_index.values())
        waits = any(mark.verdict == "review" for each in work for mark in each.marks)
        deductions = _deductions(submission, work) if submission.lateness else ()
        score = sum((each.score for each in work), _ZERO) - sum((each.lost for each in deductions), _ZERO)
        return Result(
            submission.student, "review" if waits else "graded", submission, Q(score), by_index, rulings, deductions
        )


def lateness_of(work: Work, submission: Submission) -> Lateness:
    """An exercise is as late as the latest of its answers. Points that a person gave for all of it are final."""
    found = (submission.lateness.get(mark.blank.label) for mark in work.marks if not work.by_hand)
    return max(filter(None, found), default=Lateness())


def _deductions(submission: Submission, work: Sequence[Work]) -> tuple[Deduction, ...]:
    earned: dict[Lateness, Q] = {}
    for each in work:
        lateness = lateness_of(each, submission)
        earned[lateness] = Q(earned.get(lateness, _ZERO) + each.score)
    return tuple(Deduction(points, lateness) for lateness, points in earned.items() if lateness.share)


def mark_class(marker: SubmissionMarker, inbox: Inbox, decisions: Decisions, memo: Memo) -> MarkedClass:
    """A student whose submission and rulings are as they were keeps the same `Result`, which `memo` has."""
    record, quiz = marker.record, marker.record.quiz
    held = {problem.student for problem in inbox.problems if problem.student} | inbox.held
    students = _everyone(record, inbox, held)
    directory = memo.recall("class", students, partial(Directory, students))
    rulings, by_formula = Rulings(decisions, directory, memo), FormulaDecisions(decisions.by_formula, memo)
    deadlines = Deadlines(quiz.due, quiz.late, quiz.zone, decisions.extensions, directory)
    excused = {who.id for each in decisions.students if not each.due and (who := directory.find(each.student))}

    def marked(step: str, submission: Submission, own: Mapping[str, Ruling]) -> Result:
        inputs = marker, submission, own
        return memo.recall((step, submission.student.id), inputs, partial(marker.result, submission, own))

    def result_of(student: Student) -> Result:
        if student.id in excused:
            return Result(student, "excused")
        if not (submission := inbox.counted.get(student.id) or _from_decisions(student, rulings, marker.own.sheets)):
            return Result(student, "missing")
        result = marked("marked", submission, rulings.of(submission))
        fitted = by_formula.rulings(student.id, result.work, result.rulings)
        return marked("marked by formula", submission, {**result.rulings, **fitted}) if fitted else result

    results, waiting = [], held - excused
    for student in tracked(students, "Marking"):
        inputs = result_of(student), student, student.id in waiting, deadlines.of(student).open_until
        results.append(memo.recall(("result", student.id), inputs, partial(_with_standing, *inputs)))
    notices = [*inbox.notices, *decisions.notices, *_unused(decisions, directory, deadlines), *rulings.notices]
    notices += chain.from_iterable(map(partial(_not_on_sheet, marker.own, rulings), results))
    notices += by_formula.notices()
    inbox = replace(inbox, problems=[problem for problem in inbox.problems if problem.student not in excused])
    return MarkedClass(record, inbox, results, decisions.cancelled_blanks, notices, directory)


def _with_standing(result: Result, student: Student, is_held: bool, open_until: datetime | None) -> Result:
    return replace(result, student=student, status="review" if is_held else result.status, open_until=open_until)


def _unused(decisions: Decisions, directory: Directory, deadlines: Deadlines) -> Iterator[Notice]:
    """A notice for each extension or excuse that changes nothing."""
    for who, due, place in decisions.students:
        student = Student(EVERYONE) if who == EVERYONE else directory.find(who)
        if not student:
            yield not_used(place, f"{who!r} is not one student in this class")
        elif due and due != deadlines.of(student).due:
            yield not_used(place, f"{who} has a later deadline already")


def _not_on_sheet(own: OwnExercises, rulings: Rulings, result: Result) -> Iterator[Notice]:
    """A notice for answers and decisions about exercises that this student was not set."""
    student = result.student.id
    if not result.submission or len(result.work) == len(own.labels):
        return
    if strays := own.strays(result.submission, result.work):
        text = f"{student} has entries for an exercise that is not on their sheet, which earn nothing ({strays})."
        yield Notice("submission", text, student)
    labels = {label for at in result.work for label in own.labels[at]}
    for each in rulings.about(student):
        if each.label not in labels:
            yield not_used(each.place, f"{student} was not set {each.label}", student)


def _everyone(record: Record, inbox: Inbox, held: set[str]) -> list[Student]:
    """The roster, then anyone else who handed in, then anyone else whose file waits for a person."""
    departed = {student.id: student for student in record.departed}
    students = {student.id: student for student in record.roster.students}
    students |= {name: submission.student for name, submission in inbox.counted.items()}
    students |= {name: departed.get(name, Student(name)) for name in sorted(held - students.keys())}
    return list(students.values())


def _from_decisions(student: Student, rulings: Rulings, sheets: Mapping[str, Sheet]) -> Submission | None:
    """Work on paper or in a photograph reaches the grader as decisions alone."""
    decisions = rulings.about(student.id)
    if student.id in sheets and any(gives_marks(decision) and not decision.typed for decision in decisions):
        return Submission(student, student.id, "decisions", {})
    for decision in decisions:
        rulings.unused(decision, f"no submission of {student.id}'s counts in this run")
    return None
