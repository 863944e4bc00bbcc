"""Decisions as data, and the words that a decisions file uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.comments import Comment, commented
from bayesquiz.grader.decisions.shares import Sharing
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.submissions.deadlines import EVERYONE as EVERYONE
from bayesquiz.grader.submissions.model import Entry

COLUMNS = ("student", "blank", "typed", "read_as", "points", "note")
FURTHER_COLUMNS = ("out_of", "saved", "change", "withdrawn", "withdrawn_by", "original")
"""What a marker's own file has besides, so that points keep their share and changes can be listed and undone."""
AS_IF = "as if"
"""Under `typed`, before a formula: the decision is about everyone whose wrong answer that formula gives."""
COPY = "copy"
"""In place of a label, in a row that says which coded copy a file answers."""
WAYS_TO_COUNT = ("count", "combine", "count late")
"""Under `read_as`, in a row about a file."""
HELP_WORKSHEET = "How to fill in"
LONGEST_CELL = 30_000
"""A spreadsheet's cell holds little more, so longer entries are shown and compared by their start."""

_FORMULA = re.compile(rf"{AS_IF}\b:?\s*(.*)", re.IGNORECASE | re.DOTALL)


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
    comments: tuple[str, ...] = ()
    """Their names. Among `Decisions.entries`, their points and words are already in `points` and `note`."""
    problem: str = ""
    """Why its comments cannot be used."""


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
    typed_out: tuple[str, Entry] | None = None
    """A label, and the answer or points that the marker found for it in the file. Or `COPY`, and a code."""
    is_late: bool = False
    """It counts, as of the latest time at which it could have come."""


class StudentDecision(NamedTuple):
    """A marker's word on one student, for this set only: they have a later deadline or, with no `due`, are excused."""

    student: str
    due: datetime | None
    place: str


class Cancellation(NamedTuple):
    """A marker's word that a blank counts for nobody."""

    label: str
    note: str


Meaning = Decision | FileDecision | StudentDecision | Cancellation | Comment | Sharing


class Cells(NamedTuple):
    """The six cells of a decision, as they are written."""

    student: str
    blank: str
    typed: str = ""
    read_as: str = ""
    points: str = ""
    note: str = ""


class SavedRow(NamedTuple):
    """One filled-in row of a decisions file, whether or not it still counts."""

    cells: Cells
    """Without any `withdrawn:` or `overruled:` before its blank, and with its points out of the present worth."""
    written: Cells
    """The same, but with the points that the file has."""
    meaning: Meaning | None
    role: Literal["decision", "withdrawn", "overruled"]
    """A row that is `overruled` is a copy, which sets aside the same row in any other file."""
    file: str
    line: int
    place: str
    out_of: str = ""
    saved: str = ""
    change: str = ""
    """Shared by the rows that were saved together."""
    withdrawn: str = ""
    """When."""
    withdrawn_by: str = ""
    """The change that did so."""
    original: str = ""
    """For a copy that overrules a row: that row's change."""

    @property
    def identity(self) -> tuple[str, ...]:
        """What a row shares with a copy that overrules it, even after a trip through a spreadsheet."""
        return (self.original if self.role == "overruled" else self.change, *map(loose_spelling, self.written))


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
    comments: dict[tuple[str, str], list[Comment]] = field(default_factory=dict)
    """By label and name. Markers who changed a comment at the same time leave several versions of it."""
    rows: list[SavedRow] = field(default_factory=list)
    """All that was read. The other fields are what these come to."""
    overruled: dict[str, SavedRow] = field(default_factory=dict)
    """By the place of each row that another file sets aside, the copy that does so."""

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def extensions(self) -> list[tuple[str, datetime]]:
        return [(each.student, each.due) for each in self.students if each.due]

    @property
    def standing(self) -> list[SavedRow]:
        """The rows that are neither withdrawn nor overruled."""
        return [row for row in self.rows if row.role == "decision" and row.place not in self.overruled]

    def add(self, other: "Decisions") -> None:
        self.notices += other.notices
        self.add_rows(other.rows)

    def add_rows(self, rows: list[SavedRow]) -> None:
        """A row can overrule one in another file, or define its comments, so everything is worked out again."""
        if rows:
            self.rows = self.rows + rows
            self.overruled = _overruled(self.rows)
            self._sort([row.meaning for row in self.standing])

    def _sort(self, meanings: list[Meaning | None]) -> None:
        self.files = [each for each in meanings if isinstance(each, FileDecision)]
        self.students = [each for each in meanings if isinstance(each, StudentDecision)]
        self.cancelled_blanks = dict(each for each in meanings if isinstance(each, Cancellation))
        self.comments = {}
        for each in meanings:
            if isinstance(each, Comment):
                self.comments.setdefault((each.label, each.name), []).append(each)
        self.entries, self.by_formula = [], []
        for decision in self._with_comments(each for each in meanings if isinstance(each, Decision)):
            if decision.student == EVERYONE and (formula := _FORMULA.fullmatch(decision.typed)):
                self.by_formula.append(decision._replace(typed=formula[1]))
            else:
                self.entries.append(decision)

    def _with_comments(self, decisions: Iterable[Decision]) -> Iterable[Decision]:
        total = cache(partial(commented, versions=self.comments))
        for decision in decisions:
            if not decision.comments:
                yield decision
                continue
            points, text, problem = total(decision.label, decision.comments, has_own_points=decision.points is not None)
            yield decision._replace(
                points=points if decision.points is None else decision.points,
                note=f"{text}\n{decision.note}".strip(),
                problem=problem,
            )


def formula_in(cells: Cells) -> str:
    """Empty unless the row is about all who fit one."""
    found = _FORMULA.fullmatch(cells.typed) if cells.student == EVERYONE else None
    return found[1] if found else ""


def is_formula(cells: Cells) -> bool:
    return cells.student == EVERYONE and bool(_FORMULA.fullmatch(cells.typed))


def _overruled(rows: list[SavedRow]) -> dict[str, SavedRow]:
    copies = {row.identity: row for row in rows if row.role == "overruled"}
    students = {identity[1] for identity in copies}
    suspects = (row for row in rows if students and row.role == "decision")
    return {
        row.place: copies[row.identity]
        for row in suspects
        if loose_spelling(row.cells.student) in students and row.identity in copies
    }
