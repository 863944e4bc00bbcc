"""What Canvas and Moodle say about a file through the names in their downloads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bayesquiz.grader.submissions.model import Lms

_CANVAS = re.compile(
    r"(?P<prefix>(?P<name>[^\sA-Z_]*)(?P<late>_LATE|_late)?_(?P<number>[1-9]\d*)_)"
    r"(?:(?P<upload>[1-9]\d\d+_).+|(?:text|link)(?:-\d+)?\.html)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<prefix>(?P<late>LATE_)?anon_(?P<number>[A-Za-z0-9]{5})_)(?:(?P<upload>\d+_).+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<prefix>(?P<name>[^_]+(?:_[^_]+)??)_(?P<number>\d+)_assignsubmission_[a-z]+)(?P<rest>_.*)?")


class LmsUpload(NamedTuple):
    """A course system's word on who handed a file in, and the name under which it takes feedback back."""

    system: Lms
    number: str
    """Canvas's user id, or Moodle's participant number, which differs from one assignment to the next."""
    name: str
    """Empty under anonymous marking."""
    late: bool = False
    return_as: str = ""

    @property
    def account(self) -> str:
        return f"{self.system.title()} user {self.name or 'anonymous'} ({self.number})"


def lms_upload(parts: Sequence[str]) -> LmsUpload | None:
    """Read a file's path for the outermost name that a course system made; students choose the ones inside it."""
    for at, part in enumerate(parts):
        if "_" not in part:
            continue
        if match := _MOODLE.fullmatch(part):
            in_folder = at < len(parts) - 1 and match["rest"] in (None, "_")
            return_as = f"{part}/feedback.html" if in_folder else f"{match['prefix']}_feedback.html"
            name = "" if match["name"] == "Participant" else match["name"]
            return LmsUpload("moodle", match["number"], name, return_as=return_as)
        is_file = at == len(parts) - 1 or part.lower().endswith(".zip")
        if is_file and (match := _CANVAS_ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)):
            return_as = f"{match['prefix']}{match['upload']}feedback.html" if match["upload"] else part
            name = match.groupdict().get("name", "")
            return LmsUpload("canvas", match["number"], name, bool(match["late"]), return_as)
    return None
