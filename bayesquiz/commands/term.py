"""Add up a course's sets, and write the term's grades, report and pages."""

from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from bayesquiz.course.files import write_term
from bayesquiz.course.so_far import TermSoFar
from bayesquiz.course.totals import Standing, TermStatus
from bayesquiz.exercises.model.course import COURSE_FILE, load_course
from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.notices import Notice


class TermGrade(NamedTuple):
    """One student's term: a row of its grades.csv, in exact percentages."""

    student: str
    name: str
    sets: dict[str, Fraction | None]
    """None for a set that is left out of their total."""
    total: Fraction | None
    status: TermStatus


@dataclass(frozen=True)
class Term:
    """What `term` found, and where it wrote its files."""

    folder: Path
    grades: list[TermGrade]
    notices: list[Notice]
    enrolled: list[TermGrade]
    """The grades of those on the roster, from which the class's figures are worked out."""

    @property
    def totals(self) -> dict[str, Fraction | None]:
        return {grade.student: grade.total for grade in self.grades}


def term(course: str | Path = COURSE_FILE, *, out: str | Path | None = None, progress: Progress | None = None) -> Term:
    """Total the marks that the course's sets have now, into `out` or a folder `term` beside the course file."""
    loaded = load_course(Path(course))
    folder = Path(out or loaded.path.parent / "term")
    with reporting_to(progress):
        so_far = TermSoFar(loaded, datetime.now(UTC))
        notices = list(so_far.notices())
        write_term(folder, so_far, notices)
    return Term(folder, list(map(_grade, so_far.standings)), notices, list(map(_grade, so_far.enrolled)))


def _grade(standing: Standing) -> TermGrade:
    sets = {name: _percentage(score.share) for name, score in standing.sets.items()}
    return TermGrade(standing.student.id, standing.student.name, sets, _percentage(standing.total), standing.status)


def _percentage(share: Q | None) -> Fraction | None:
    return None if share is None else standard_fraction(share * 100)
