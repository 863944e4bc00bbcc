"""A set as the formats see it, and the folder that they write into."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.grader.files import make_folder, write_whole
from bayesquiz.grader.people import Student
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.variant import Variant


@dataclass(frozen=True)
class Handout:
    record: Record
    exercises: tuple[Exercise, ...]

    @classmethod
    def restored(cls, record: Record) -> "Handout":
        return cls(record, tuple(Exercise.restored(stored, at + 1) for at, stored in enumerate(record.exercises)))

    @cached_property
    def students(self) -> dict[str, Student]:
        return {student.id: student for student in (*self.record.dropped, *self.record.roster.students)}

    def student(self, sheet: Sheet) -> Student | None:
        """Whose sheet it is; None for a coded copy."""
        return None if sheet.coded else self.students[sheet.owner]

    def variants(self, sheet: Sheet) -> Iterator[tuple[Exercise, Variant]]:
        for exercise, stored in zip(self.exercises, sheet.variants, strict=True):
            yield exercise, Variant.restored(exercise.graph, stored)


@dataclass
class Output:
    """A set's folder. A file that is already right is left alone, so that a rerun can list what it added."""

    folder: Path
    new: list[Path] = field(default_factory=list)
    changed: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    _existing: dict[Path, set[str]] = field(default_factory=dict)

    def write(self, name: str, content: str | bytes) -> None:
        """`name` is relative to the set. Only what students may see belongs under `handout/`."""
        path = self.folder / name
        data = content.encode() if isinstance(content, str) else content
        if (parent := path.parent) not in self._existing:
            make_folder(parent)
            self._existing[parent] = {child.name for child in parent.iterdir()}
        is_new = path.name not in self._existing[parent]
        if is_new or path.read_bytes() != data:
            write_whole(path, data)
            (self.new if is_new else self.changed).append(path)
