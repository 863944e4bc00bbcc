"""The results as rows: grades, answers, and what became of every file."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.model import LONGEST_CELL
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.marking.one_exercise import Mark

GRADES = ("student", "name", "score", "out_of", "status")
ANSWERS = ("student", "blank", "typed", "verdict", "mistake", "points", "note")
SUBMISSIONS = ("source", "student", "outcome", "late", "note")


@lru_cache(maxsize=4096)
def score_text(points: Q | Fraction | None) -> str:
    """Empty for no score."""
    return "" if points is None else points_text(points)


def grade_rows(marked: MarkedClass) -> Iterator[tuple[str, ...]]:
    for result in marked.results:
        yield (
            result.student.id,
            result.student.name,
            score_text(result.score),
            score_text(marked.out_of_for(result)),
            result.status,
        )


def note_on(mark: Mark, result: Result) -> str:
    """The grader's remark, and then the marker's."""
    ruling = result.rulings.get(mark.blank.label)
    return f"{mark.note} {ruling.note}".strip() if ruling else mark.note


def answer_rows(marked: MarkedClass) -> Iterator[tuple[str, ...]]:
    for result in marked.scored:
        for mark in result.marks:
            entry = result.student.id, mark.blank.label, mark.typed[:LONGEST_CELL]
            yield *entry, mark.verdict, mark.mistake, score_text(mark.points), note_on(mark, result)


def submission_rows(marked: MarkedClass) -> Iterator[tuple[str, ...]]:
    late = {result.student.id for result in marked.scored if result.late}
    for source, student, outcome, note in marked.inbox.receipts:
        yield source, student, outcome, "late" if outcome == "counted" and student in late else "", note
