"""The results as rows: grades, answers, and what awaits review."""

from collections.abc import Iterator, Sequence

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.grading import Result
from bayesquiz.grader.rounding import points_text
from bayesquiz.grader.submissions.model import Problem

GRADES = ("student", "name", "score", "out_of", "status")
ANSWERS = ("student", "blank", "typed", "verdict", "mistake", "points", "note")
REVIEW = ("student", "blank", "typed", "read_as", "points", "note", "cause", "source")


def grade_rows(results: Sequence[Result], out_of: Q) -> Iterator[tuple[str, ...]]:
    for result in results:
        score = "" if result.score is None else points_text(result.score)
        yield result.student.id, result.student.name, score, points_text(out_of), result.status


def answer_rows(results: Sequence[Result]) -> Iterator[tuple[str, ...]]:
    for result in results:
        for mark in result.marks:
            points = points_text(mark.points)
            yield result.student.id, mark.blank.label, mark.typed, mark.verdict, mark.mistake, points, mark.note


def review_rows(results: Sequence[Result], problems: Sequence[Problem]) -> Iterator[tuple[str, ...]]:
    for problem in problems:
        yield problem.student, "", problem.content, "", "", "", problem.cause, problem.source
    for result in results:
        for mark in result.marks:
            if mark.verdict == "review" and result.submission:
                yield result.student.id, mark.blank.label, mark.typed, "", "", "", mark.note, result.submission.source
