"""A set as the formats see it, and the folder that they write into."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.grader.files import make_folder, whole_file, write_whole
from bayesquiz.grader.parallel import shared_out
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
    _existing: dict[str, set[str]] = field(default_factory=dict)

    def write(self, name: str, content: str | bytes | Iterable[bytes]) -> None:
        """`name` is relative to the set. Only what students may see belongs under `handout/`."""
        self._note(name, self._save(name, content))

    def write_each(self, sheets: Sequence[Sheet], file: Callable[[Sheet], tuple[str, str | bytes]], label: str) -> None:
        """Write the name and content that `file` gives for each sheet."""

        def save(sheet: Sheet) -> tuple[str, str]:
            name, content = file(sheet)
            return name, self._save(name, content)

        for name, outcome in shared_out(save, sheets, label):
            self._note(name, outcome)

    def _note(self, name: str, outcome: str) -> None:
        if outcome:
            (self.new if outcome == "new" else self.changed).append(self.folder / name)

    def _save(self, name: str, content: str | bytes | Iterable[bytes]) -> str:
        path = self.folder / name
        folder, _, file = name.rpartition("/")
        if folder not in self._existing:
            make_folder(path.parent)
            self._existing[folder] = {child.name for child in path.parent.iterdir()}
        is_new = file not in self._existing[folder]
        if isinstance(content, str | bytes):
            data = content.encode() if isinstance(content, str) else content
            if not is_new and path.read_bytes() == data:
                return ""
            write_whole(path, data)
            return "new" if is_new else "changed"
        before = None if is_new else _digest(path)
        with whole_file(path) as stream:
            stream.writelines(content)
        return "new" if is_new else "" if _digest(path) == before else "changed"


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "blake2b").digest()
