"""An exercise's marking scheme: all that the grader needs to know about it, as plain data that the record stores."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from bayesquiz.grader.core.rational import Q

Kind = Literal["exact", "probability", "number", "odds", "choice", "text"]

RANGES: dict[str, tuple[Q, Q | None]] = {"probability": (Q(0), Q(1)), "odds": (Q(0), None)}
"""The least and greatest value of each kind that has any."""
OUT_OF_RANGE = {
    "probability": "A probability lies between 0 and 1. A percentage needs its % sign.",
    "odds": "Odds cannot be negative.",
}


def in_range(kind: str, value: Any) -> bool:
    if kind not in RANGES:
        return True
    least, greatest = RANGES[kind]
    return bool(least <= value and (greatest is None or value <= greatest))


def part_of(step: str) -> str:
    """The name that the template gives a step: for a cell, its column's."""
    return step.partition("[")[0]


class Step(Struct, frozen=True, omit_defaults=True):
    """A named value: a draw, a `let`, a part or a table's cell."""

    name: str
    formula: str
    row: tuple[int, int] | None = None
    """For a cell: its row, and the number of rows."""
    options: tuple[str, ...] = ()
    """For a choice: the names of its options."""
    drawn: bool = False
    given: bool = False
    """Printed on the sheet, so the student's own answers cannot change it."""


class Mistake(Struct, frozen=True):
    name: str
    formula: str
    credit: Q


class Blank(Struct, frozen=True):
    label: str
    name: str
    """The step that is its key."""
    kind: Kind
    points: Q
    mistakes: tuple[Mistake, ...] = ()

    @property
    def part(self) -> str:
        return part_of(self.name)


def total_points(blanks: Iterable[Blank]) -> Q:
    return sum((blank.points for blank in blanks), Q(0))


class Scheme(Struct, frozen=True, omit_defaults=True):
    steps: tuple[Step, ...]
    blanks: tuple[Blank, ...]
    digits: int
    columns: dict[str, tuple[str, ...]] = {}
    """Each table column's row names."""
    stories: dict[str, dict[str, dict[str, Any]]] = {}
    """For each draw of a story: the stories, and their fields as stored values."""

    def name_of(self, blank: Blank) -> str:
        """In words, for a teacher. A cell goes by its column and its row."""
        row = blank.name.removeprefix(blank.part).strip("[]")
        return blank.part.replace("_", " ") + (f", {self.columns[blank.part][int(row)]}" if row else "")


class Credits(Struct, frozen=True):
    """The share of a blank's points that these verdicts earn."""

    carried: Q = Q(1)
    coarse: Q = Q(1, 2)
