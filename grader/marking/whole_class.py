"""Marking a whole class against the record, under the markers' decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.marking.decided_exercise import ExerciseMarker, Work
from bayesquiz.grader.marking.formula_decisions import FormulaDecisions
from bayesquiz.grader.marking.marked_class import Deduction, MarkedClass, Result
from bayesquiz.grader.marking.own_exercises import OwnExercises
from bayesquiz.grader.marking.rulings import Ruling, Rulings, gives_marks, not_used
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.deadlines import EVERYONE, Deadlines, Lateness
from bayesquiz.grader.submissions.model import FROM_DECISIONS, Expected, Inbox, Submission

_ZERO = Q(0)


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
        return Submission(student, student.id, FROM_DECISIONS, {})
    for decision in decisions:
        rulings.unused(decision, f"no submission of {student.id}'s counts in this run")
    return None
