"""What goes into a reader, a `File`, and what comes out, a `Candidate`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import Literal, NamedTuple

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import decode
from bayesquiz.grader.scans.page import PageScan
from bayesquiz.grader.submissions.lms_filenames import LmsUpload, lms_upload
from bayesquiz.grader.submissions.model import Entry, PageFault
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.reading import XLS_MAGIC, ZIP_MAGIC

Kind = Literal["answers", "fault", "attachment", "listing", "duplicate", "ignored"]
"""A `fault` always needs a person. An `attachment` holds no answers, which matters unless some came with it.
A `listing` is a course system's word that someone submitted."""

_BINARY_STARTS = (b"%PDF", ZIP_MAGIC, XLS_MAGIC, b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\0\0\0")
_SCAN_START = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP|....ftyp(hei.|mif1)", re.DOTALL)


class Sender(NamedTuple):
    """Who sent a file or row and when, in its own words. None of it has been checked against the roster."""

    ids: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()
    """Emails and logins, which a form usually records by itself."""
    names: tuple[str, ...] = ()
    sheet_owner: str = ""
    times: tuple[datetime, ...] = ()
    """When a form or course system received it: two readings if day and month could be swapped."""
    unread_time: str = ""


class Candidate(NamedTuple):
    """One file, or one student's part of a table, that may turn out to be a submission."""

    source: str
    content: str
    file: str
    """The source of the file that holds it."""
    batch: str
    """The folder or download that it came in."""
    lms: LmsUpload | None
    hints: tuple[str, ...]
    """Whose it may be, going by the names of its file and folder: the last resort."""
    sender: Sender = Sender()
    kind: Kind = "answers"
    note: str = ""
    """Why it is of another kind than `answers`."""
    answers: Mapping[str, Entry] = {}
    """Every label that it speaks for, even with an empty entry. A fault that has answers counts if assigned."""
    fingerprint: str | None = None
    saved: datetime | None = None
    """By the student's clock."""
    packed: datetime | None = None
    """Its date in the outermost zip, read as UTC. It had been uploaded by then."""
    more_rows: tuple[str, ...] = ()
    """The sources of its other rows, in a table with a row for each answer."""
    notices: tuple[str, ...] = ()
    is_markers: bool = False
    """It is a row of the teacher's own table."""
    page: PageScan | None = None
    """What was read of it, if it is one scanned page."""
    scans: tuple[str, ...] = ()
    """The ids of the scanned pages that it stands for."""
    page_fault: PageFault = ""
    is_unread_scan: bool = False
    """It could be a scan, but what reads those is not installed."""

    is_by_hand: bool = False
    """Its answers are what a marker typed out."""
    is_listed_text: bool = False
    """It is online text, as a course system's list repeats it."""
    is_copy: bool = False
    """The same work came under another name too, and that stands for it."""

    @property
    def times(self) -> tuple[datetime, ...]:
        """When a form or course system received it. A time inside an upload is only the student's word."""
        return self.lms.times if self.lms else self.sender.times

    @property
    def has_rival_times(self) -> bool:
        return bool(self.lms and self.lms.has_rival_times)

    @property
    def unread_time(self) -> str:
        return self.lms.unread_time if self.lms else self.sender.unread_time

    @property
    def own_time(self) -> datetime | None:
        """By the student's word."""
        return self.saved or (min(self.sender.times, default=None) if self.lms else None)

    @property
    def time(self) -> datetime | None:
        """The best that is known; the earlier, of two readings."""
        return min(self.times, default=self.own_time)

    @property
    def is_answered(self) -> bool:
        return any(entry.typed for entry in self.answers.values())

    def with_kind(self, kind: Kind, note: str) -> "Candidate":
        return self._replace(kind=kind, note=note)


def digest(data: bytes) -> str:
    """A short checksum, by which a decision knows that a file or row has changed."""
    return _checksum(data).hexdigest()


def _checksum(data: bytes = b"") -> blake2b:
    return blake2b(data, digest_size=6)


@dataclass(frozen=True)
class File:
    """One file from a folder or a zip. Its `source` is the name by which the teacher and decisions know it."""

    source: str
    parts: tuple[str, ...]
    """Its folders and name, through any zips."""
    batch: str
    data: bytes = b""
    find_upload: Callable[[Sequence[str]], LmsUpload | None] = lms_upload
    path: Path | None = None
    """Only for a scan that is too large to hold in memory. Then `data` is just its start."""
    packed: datetime | None = None

    @cached_property
    def content(self) -> str:
        if not self.path:
            return digest(self.data)
        with self.path.open("rb") as stream:
            return file_digest(stream, _checksum).hexdigest()

    @property
    def may_be_scan(self) -> bool:
        """Whether it is a PDF or a picture."""
        return bool(_SCAN_START.match(self.data))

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
    def candidate(self) -> Candidate:
        """The whole file, with only what its path tells: a reader adds what it finds inside."""
        name = self.parts[-1]
        stem = name[: len(name) - len(self.suffix)].split(" (")[0]
        hints = (stem.removeprefix("answers-"), *self.parts[-2:-1], *stem.split(" - "))
        upload = self.find_upload(self.parts)
        return Candidate(self.source, self.content, self.source, self.batch, upload, hints, packed=self.packed)

    def table_candidate(self, table: Table, kind: Kind, note: str) -> Candidate:
        """A whole table that gives no answers, and why."""
        return self.candidate._replace(source=self.place(table), kind=kind, note=note)

    def row_candidate(self, table: Table, rows: Sequence[Row], sender: Sender) -> Candidate:
        """One sender's rows of a table, before their answers are read."""
        first, *more = (f"{self.place(table)} row {row.line}" for row in rows)
        content = digest(repr([[cell for cell in enumerate(row.cells) if cell[1]] for row in rows]).encode())
        return self.candidate._replace(source=first, content=content, more_rows=tuple(more), sender=sender)

    def place(self, table: Table) -> str:
        return f"{self.source} [{table.name}]" if table.name else self.source
