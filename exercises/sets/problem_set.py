"""A set with its exercises compiled, as the formats and reports need it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.messages import worth
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.roster.students import Student


@dataclass(frozen=True)
class ProblemSet:
    """A set's record, together with the exercises that can word any of its sheets. It holds the keys."""

    record: Record
    exercises: tuple[Exercise, ...]
    known: dict[tuple[str, int], Variant] = field(default_factory=dict)
    """By sheet owner and exercise index. Values that were worked out once serve every format."""

    @classmethod
    def restored(cls, record: Record) -> "ProblemSet":
        return cls(record, tuple(Exercise.restored(stored, at + 1) for at, stored in enumerate(record.exercises)))

    @cached_property
    def students(self) -> dict[str, Student]:
        return {student.id: student for student in self.record.everyone}

    def student(self, sheet: Sheet) -> Student | None:
        """Whose sheet it is; None for a coded copy."""
        return None if sheet.coded else self.students[sheet.owner]

    def contents(self, sheet: Sheet) -> str:
        """What a sheet is worth, and which exercises it has if not all: a gap could be taken for a lost page."""
        points, numbers = worth(self.record.blanks_on(sheet)), [str(at + 1) for at in sheet.dealt]
        if len(numbers) == len(self.exercises):
            return points
        return f"{points} (exercise{'s' * (len(numbers) > 1)} {', '.join(numbers)} only)"

    def variant(self, sheet: Sheet, at: int) -> Variant:
        """The sheet's numbers for the exercise with this index, which it must have."""
        if (sheet.owner, at) not in self.known:
            self.known[sheet.owner, at] = Variant.restored(self.exercises[at].graph, sheet.dealt[at])
        return self.known[sheet.owner, at]

    def variants(self, sheet: Sheet) -> Iterator[tuple[Exercise, Variant]]:
        """The sheet's own exercises, each with its numbers."""
        return ((self.exercises[at], self.variant(sheet, at)) for at in sheet.dealt)
