"""What the public functions say about a set: plain values, with numbers as standard fractions."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from bayesquiz.grader.keys.bands import Verdict
from bayesquiz.grader.marking.marked_class import Status
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.copying import Suspicion
from bayesquiz.grader.results.summary import ScoreSummary


class StudentSheet(NamedTuple):
    """One student's problem sheet, or one coded copy. It shows the keys, so it is for the teacher."""

    owner: str
    """The student's id, or the copy's code."""
    questions: list[str]
    """Each exercise as plain text."""
    keys: dict[str, str]
    """By label: text that earns full marks, or a model answer."""


class BlankMark(NamedTuple):
    """What one of a student's entries earned: a row of answers.csv."""

    blank: str
    typed: str
    verdict: Verdict
    mistake: str
    points: Fraction
    out_of: Fraction
    note: str


class Grade(NamedTuple):
    """One student's total: a row of grades.csv."""

    student: str
    name: str
    score: Fraction | None
    """None if they are excused, or have no submission that could be marked."""
    status: Status
    late: bool


@dataclass(frozen=True)
class SharedMistake:
    """A formula that no template names, and that gives several students' wrong answers on their own numbers."""

    blanks: list[str]
    """One label, or those of cells in one column."""
    formula: str
    students: list[str]
    doubts_key: bool
    """More students used it than used the key's formula."""


@dataclass(frozen=True)
class Graded:
    """What a run of `grade` found, and where it wrote the results."""

    folder: Path
    decisions: Path
    """The folder that decisions are read from."""
    grades: list[Grade]
    out_of: Fraction
    to_review: int
    changes: dict[str, tuple[Fraction | None, Fraction | None]]
    """For each student whose score is not what the last run gave: that score, and the new one."""
    suspicions: list[Suspicion]
    notices: list[Notice]
    penalties: dict[str, Fraction]
    """For each student who lost points by being late, how many. Their scores are already without them."""
    patterns: list[SharedMistake]
    summary: ScoreSummary | None
    """None if nobody has a score."""

    @property
    def scores(self) -> dict[str, Fraction | None]:
        return {grade.student: grade.score for grade in self.grades}
