"""An exercise's marking scheme: all that the grader needs to know about it, as plain data that the record stores."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.kinds import Kind


def part_of(step: str) -> str:
    """The name that the template gives a step: for a cell, its column's."""
    return step.partition("[")[0]


def margin_step(part: str) -> str:
    """The step for how far an estimate may be from its key. No template can name it."""
    return f"{part}#margin"


def condition_step(part: str) -> str:
    """The step for whether a part accepts the answer that stands under the part's name."""
    return f"{part}#accept"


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
    kind: Kind | None = None
    """For a part whose answer is not scalar: its kind, which compiles its formulas."""


class Mistake(Struct, frozen=True):
    """A wrong answer that the template's author foresaw, with the share of the points that it still earns."""

    name: str
    formula: str
    credit: Q


class Blank(Struct, frozen=True):
    """One box for a student to fill in."""

    label: str
    """As the sheet prints it, such as `2c`."""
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
    """How one exercise is worked and marked: the formula of every value, and which values are asked for."""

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
