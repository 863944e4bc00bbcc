"""What course systems say about a file through the names in their downloads."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from bayesquiz.grader.roster.directory import Directory, canvas_id, same_name
from bayesquiz.grader.roster.students import Student, System
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.tables.times import read_times

_PATTERNS = [
    (system, re.compile(pattern), is_folder)
    for system, each in SYSTEMS.items()
    for is_folder, patterns in ((False, each.download.file), (True, each.download.folder))
    for pattern in patterns
]


class LmsUpload(NamedTuple):
    """A course system's word on who handed a file in and when, and the name under which it takes feedback back."""

    system: System
    number: str
    """The system's own number for the sender, else their login. Moodle's differs from one assignment to the next."""
    name: str
    """Empty under anonymous marking."""
    late: bool = False
    return_as: str = ""
    login: str = ""
    times: tuple[datetime, ...] = ()
    unread_time: str = ""
    is_receipt: bool = False
    """The system wrote the file, and not the student."""
    is_draft: bool = False
    has_rival_times: bool = False
    """The account handed in more than once, and nothing says which of the `times` was this upload's."""
    may_be_earlier: bool = False
    """It could have come before any of those times."""

    @property
    def account(self) -> str:
        who = self.login if self.number == self.login else f"{self.name or 'anonymous'} ({self.number})"
        return f"{SYSTEMS[self.system].title} user {who}"

    def timed(self, text: str, zone: tzinfo) -> "LmsUpload":
        """With a time as the system writes it."""
        [times] = read_times([re.sub(*SYSTEMS[self.system].download.time_spelling, text)], zone)
        return self._replace(times=times, unread_time="" if times else text)

    def holder(self, directory: Directory) -> Student | None:
        """The student whose account it is."""
        by_name = directory.find_by_name(self.name)
        if self.login:
            # Underscores also separate the login from what comes before it.
            words = self.login.split("_")
            return next(filter(None, (directory.find("_".join(words[at:])) for at in range(len(words)))), by_name)
        if self.system == "canvas":
            return directory.find_in_canvas(self.number) or (None if by_name and canvas_id(by_name) else by_name)
        listed = directory.find(f"Participant {self.number}") if self.system == "moodle" else None
        return listed if listed and (not self.name or same_name(listed.name, self.name)) else by_name


def lms_upload(parts: Sequence[str], directory: Directory | None = None, zone: tzinfo = UTC) -> LmsUpload | None:
    """Read a file's path for the outermost name that a course system made; students choose the ones inside it."""
    for at, system, match in _matches(parts):
        found, download = match.groupdict(""), SYSTEMS[system].download
        upload = LmsUpload(
            system,
            found.get("number") or found["login"],
            found.get("name", ""),
            bool(found.get("late")),
            _return_as(found, parts[at:]),
            found.get("login", ""),
            is_receipt=bool(re.fullmatch(download.receipt, "/".join(parts[at:]))),
        )
        if download.is_distinctive or (directory and upload.holder(directory)):
            return upload.timed(found["time"], zone) if "time" in found else upload
    return None


def _matches(parts: Sequence[str]) -> Iterator[tuple[int, System, re.Match[str]]]:
    for at, part in enumerate(parts):
        is_file = at == len(parts) - 1 or part.lower().endswith(".zip")
        for system, pattern, is_folder in _PATTERNS:
            if is_folder != is_file and (match := pattern.fullmatch(part)):
                yield at, system, match


def _return_as(found: dict[str, str], parts: Sequence[str]) -> str:
    """Moodle takes any name after its `prefix`. Canvas needs an `upload`'s number, and keeps that file's own name."""
    if prefix := found.get("prefix"):
        in_folder = len(parts) > 1 and parts[0].removesuffix("_") == prefix
        return f"{parts[0]}/feedback.html" if in_folder else f"{prefix}_feedback.html"
    return parts[0] if found.get("upload") else ""
