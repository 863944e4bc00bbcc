"""What goes into a reader, and what comes out: answers with everything that hints at who sent them and when."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from typing import Any, Literal

from msgspec import Struct

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import decode
from bayesquiz.grader.submissions.lms_filenames import Envelope, envelope_of
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.reading import XLS_MAGIC, ZIP_MAGIC

Kind = Literal["answers", "fault", "attachment", "listing", "ignored"]
"""A `fault` always needs a person. An `attachment` holds no answers, which matters unless some came with it.
A `listing` is a course system's word that someone submitted."""

_BINARY_STARTS = (b"%PDF", ZIP_MAGIC, XLS_MAGIC, b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\0\0\0")


class Parcel(Struct, frozen=True, kw_only=True):
    """One file, or one student's part of a table."""

    source: str
    content: str
    file: str
    """The source of the file that holds it."""
    batch: str = ""
    """The folder or download that it came in."""
    envelope: Envelope | None = None
    hints: tuple[str, ...] = ()
    """Whose it may be, going by the names of its file and folder: the last resort."""
    kind: Kind = "answers"
    note: str = ""
    """Why it is of another kind than `answers`."""
    answers: Mapping[str, Entry] = {}
    """Every label that it speaks for, even with an empty entry. A fault that has answers counts if assigned."""
    ids: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()
    """Emails and logins, which a form usually records by itself."""
    names: tuple[str, ...] = ()
    sheet: str = ""
    fingerprint: str | None = None
    times: tuple[datetime, ...] = ()
    """When a form or course system received it: two readings if day and month could be swapped."""
    unread_time: str = ""
    saved: datetime | None = None
    """By the student's clock."""
    more_rows: tuple[str, ...] = ()
    """The sources of its other rows, in a table with a row for each answer."""
    notices: tuple[str, ...] = ()

    @property
    def needs_sheet(self) -> bool:
        """False when each answer names its own."""
        return not (self.answers and all(entry.sheet for entry in self.answers.values()))


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=6).hexdigest()


@dataclass(frozen=True)
class File:
    source: str
    parts: tuple[str, ...]
    """Its folders and name, through any zips."""
    batch: str
    data: bytes = b""

    @cached_property
    def suffix(self) -> str:
        _, dot, end = self.parts[-1].rpartition(".")
        return dot + end.lower() if dot else ""

    @property
    def is_document(self) -> bool:
        """Saved by a spreadsheet or a word processor."""
        return self.data.startswith((ZIP_MAGIC, XLS_MAGIC))

    @cached_property
    def text(self) -> str:
        """Empty for a file that is not text."""
        if self.data.startswith(_BINARY_STARTS):
            return ""
        try:
            return decode(self.data, self.source).lstrip("\ufeff")
        except InputError:
            return ""

    @cached_property
    def _known(self) -> dict[str, Any]:
        name = self.parts[-1]
        stem = name[: len(name) - len(self.suffix)].split(" (")[0]
        hints = (stem.removeprefix("answers-"), *self.parts[-2:-1])
        return {"file": self.source, "batch": self.batch, "envelope": envelope_of(self.parts), "hints": hints}

    def parcel(self, **fields: Any) -> Parcel:
        """A parcel for the whole file."""
        return self._parcel(self.source, digest(self.data), fields)

    def row_parcel(self, table: Table, rows: Sequence[Row], **fields: Any) -> Parcel:
        """A parcel for one or more rows of a table."""
        first, *more = (f"{self.place(table)} row {row.line}" for row in rows)
        content = digest(repr([[cell for cell in enumerate(row.cells) if cell[1]] for row in rows]).encode())
        return self._parcel(first, content, fields | {"more_rows": tuple(more)})

    def _parcel(self, source: str, content: str, fields: dict[str, Any]) -> Parcel:
        given: dict[str, Any] = {"source": source, "content": content, **self._known, **fields}
        return Parcel(**given)

    def place(self, table: Table) -> str:
        return f"{self.source} [{table.name}]" if table.name else self.source
