"""Decisions as data, and the words that a decisions file uses."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.submissions.deadlines import EVERYONE as EVERYONE
from bayesquiz.grader.submissions.model import Entry

COLUMNS = ("student", "blank", "typed", "read_as", "points", "note")
AS_IF = "as if"
"""Under `typed`, before a formula: the decision is about everyone whose wrong answer that formula gives."""
HELP_WORKSHEET = "How to fill in"
LONGEST_CELL = 30_000
"""A spreadsheet's cell holds little more, so longer entries are shown and compared by their start."""


class Decision(NamedTuple):
    """A marker's word on one entry in one blank: how to read it, what it is worth, or a note."""

    student: str
    """As the marker wrote it."""
    label: str
    typed: str
    """What the marker saw. If it is empty, the decision holds whatever was typed."""
    read_as: Entry | None
    points: Q | None
    note: str
    place: str


class FileDecision(NamedTuple):
    """A marker's word on whose a file, or a row of a table, is."""

    source: str
    content: str
    student: str
    """Empty if it is to be ignored, or if it `counts` for whomever it names."""
    place: str
    counts: bool = False
    sender: str = ""
    """Whose it was taken for when the marker saw it."""
    combines: bool = False
    """It counts, and what it leaves empty is taken from the student's earlier work."""


class StudentDecision(NamedTuple):
    """A marker's word on one student, for this set only: they have a later deadline or, with no `due`, are excused."""

    student: str
    due: datetime | None
    place: str


@dataclass
class Decisions:
    """Everything that markers have decided about a set, from one file or several."""

    entries: list[Decision] = field(default_factory=list)
    by_formula: list[Decision] = field(default_factory=list)
    """Those whose `typed` is a formula."""
    files: list[FileDecision] = field(default_factory=list)
    students: list[StudentDecision] = field(default_factory=list)
    cancelled_blanks: dict[str, str] = field(default_factory=dict)
    """The labels of blanks that count for nobody, each with its note."""
    notices: list[Notice] = field(default_factory=list)

    def __len__(self) -> int:
        about_entries = len(self.entries) + len(self.by_formula)
        return about_entries + len(self.files) + len(self.students) + len(self.cancelled_blanks)

    @property
    def extensions(self) -> list[tuple[str, datetime]]:
        return [(each.student, each.due) for each in self.students if each.due]

    def add(self, other: "Decisions") -> None:
        self.entries += other.entries
        self.by_formula += other.by_formula
        self.files += other.files
        self.students += other.students
        self.cancelled_blanks |= other.cancelled_blanks
        self.notices += other.notices
