"""The record of a set: what was handed out, and all that marking needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files import make_folder, read_bytes, write_whole
from bayesquiz.grader.people import Roster, Student
from bayesquiz.grader.scheme import Blank, Credits, Scheme
from bayesquiz.grader.variant import StoredVariant

FORMAT = 1
MAX_RECORD_BYTES = 500_000_000


class Settings(Struct, frozen=True):
    """What a quiz says besides its exercises."""

    title: str
    seed: str
    instructions: str = ""
    due: datetime | None = None
    credits: Credits = Credits()
    hints: bool = False
    paper: Literal["a4", "letter"] = "a4"


class StoredExercise(Struct, frozen=True):
    name: str
    template: dict[str, Any]
    """The template as it was read, with the shared mistakes written out."""
    use: dict[str, Any]
    """The quiz's entry for it: pinned values, parts kept, points."""
    scheme: Scheme
    accepted: tuple[Scheme, ...] = ()
    """Schemes from before a key was mended, whose answers still earn their marks."""


class Sheet(Struct, frozen=True, gc=False):
    owner: str
    """A student's id, or the code of a copy."""
    file: str
    """The owner as a safe file name, without its ending."""
    fingerprint: str
    """A digest of the drawn values, which an answers file repeats."""
    variants: tuple[StoredVariant, ...]
    coded: bool = False


class Record(Struct, frozen=True):
    format: int
    set_id: str
    quiz: Settings
    exercises: tuple[StoredExercise, ...]
    roster: Roster
    sheets: tuple[Sheet, ...]
    dropped: tuple[Student, ...] = ()
    """Students who have left the roster. They keep their sheets, and anything that they send is still marked."""
    formats: tuple[str, ...] = ()

    @property
    def blanks(self) -> list[Blank]:
        return [blank for exercise in self.exercises for blank in exercise.scheme.blanks]


class _Header(Struct):
    format: int


def record_path(folder: Path) -> Path:
    return folder / "private" / "record.json"


def load_record(folder: Path) -> Record:
    path = record_path(folder)
    if not path.is_file():
        raise InputError("is not a set: it has no private/record.json. Give the folder that `make` wrote", folder)
    data = read_bytes(path, MAX_RECORD_BYTES)
    try:
        if (number := msgspec.json.decode(data, type=_Header).format) != FORMAT:
            raise InputError(f"has format {number}, from a later bayesquiz; upgrade bayesquiz to open it", path)
        return msgspec.json.decode(data, type=Record, dec_hook=lambda _, text: Q(text))
    except msgspec.DecodeError as error:
        raise InputError(
            f"is damaged ({error}); restore it from a backup, "
            "or make the set again in a new folder from the same quiz and roster",
            path,
        ) from None


def save_record(folder: Path, record: Record) -> None:
    write_whole(record_path(folder), msgspec.json.encode(record, enc_hook=str), durable=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep a second run out of a set. The system lets go of the lock when a run ends, however it ends."""
    from filelock import FileLock, Timeout

    make_folder(record_path(folder).parent)
    try:
        lock = FileLock(record_path(folder).with_name(".lock"), timeout=1).acquire()
    except Timeout:
        raise InputError(
            "another bayesquiz command is working on this set; try again when it has finished", folder
        ) from None
    with lock:
        yield
