"""Marking a whole class against the record."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.graph import Graph
from bayesquiz.grader.marking import Mark, mark_exercise
from bayesquiz.grader.people import Student
from bayesquiz.grader.progress import progress
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.submissions.model import Entry, Expected, Inbox, Submission
from bayesquiz.grader.variant import Variant


@dataclass(frozen=True)
class Result:
    """One student's marks. Without a submission there are none."""

    student: Student
    status: Literal["graded", "review", "missing"]
    submission: Submission | None = None
    marks: tuple[Mark, ...] = ()

    @property
    def score(self) -> Q | None:
        return sum((mark.points for mark in self.marks), Q(0)) if self.submission else None


def expected_by(record: Record) -> Expected:
    return Expected(
        record.set_id,
        [blank.label for blank in record.blanks],
        (*record.roster.students, *record.dropped),
        {sheet.owner: sheet.fingerprint for sheet in record.sheets},
        record.quiz.due,
    )


class Marker:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.graphs = [Graph(exercise.scheme) for exercise in record.exercises]

    def marks(self, sheet: Sheet, entries: Mapping[str, Entry]) -> Iterator[Mark]:
        for graph, stored in zip(self.graphs, sheet.variants, strict=True):
            yield from mark_exercise(Variant.restored(graph, stored), entries, self.record.quiz.credits)


def mark_class(record: Record, inbox: Inbox) -> list[Result]:
    """A result for each student on the roster, in its order, and then for anyone else who handed in."""
    marker = Marker(record)
    sheets = {sheet.owner: sheet for sheet in record.sheets}
    held = {problem.student for problem in inbox.problems}
    students = {student.id: student for student in record.roster.students}
    students |= {name: submission.student for name, submission in inbox.counted.items()}
    results = []
    for student in progress(students.values(), "Marking"):
        submission = inbox.counted.get(student.id)
        marks = tuple(marker.marks(sheets[submission.sheet], submission.answers)) if submission else ()
        if student.id in held or any(mark.verdict == "review" for mark in marks):
            results.append(Result(student, "review", submission, marks))
        else:
            results.append(Result(student, "graded" if submission else "missing", submission, marks))
    return results
