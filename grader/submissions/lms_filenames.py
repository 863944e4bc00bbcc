"""What Canvas and Moodle say about a file through the names in their downloads."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

_CANVAS = re.compile(
    r"(?P<prefix>(?P<name>[^\sA-Z_]*)(?P<late>_LATE|_late)?_(?P<number>[1-9]\d*)_)"
    r"(?:(?P<upload>[1-9]\d\d+_).+|(?:text|link)(?:-\d+)?\.html)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<prefix>(?P<late>LATE_)?anon_(?P<number>[A-Za-z0-9]{5})_)(?:(?P<upload>\d+_).+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<prefix>(?P<name>[^_]+(?:_[^_]+)??)_(?P<number>\d+)_assignsubmission_[a-z]+)(?P<rest>_.*)?")


class Envelope(NamedTuple):
    system: Literal["canvas", "moodle"]
    number: str
    """Canvas's user id, or Moodle's participant number, which differs from one assignment to the next."""
    name: str
    """Empty under anonymous marking."""
    late: bool = False
    return_as: str = ""

    @property
    def sender(self) -> str:
        return f"{self.system.title()} user {self.name or 'anonymous'} ({self.number})"


def envelope_of(parts: Sequence[str]) -> Envelope | None:
    """The outermost name that a course system made; students choose the ones inside it."""
    for at, part in enumerate(parts):
        if "_" not in part:
            continue
        if match := _MOODLE.fullmatch(part):
            in_folder = at < len(parts) - 1 and match["rest"] in (None, "_")
            return_as = f"{part}/feedback.html" if in_folder else f"{match['prefix']}_feedback.html"
            name = "" if match["name"] == "Participant" else match["name"]
            return Envelope("moodle", match["number"], name, return_as=return_as)
        is_file = at == len(parts) - 1 or part.lower().endswith(".zip")
        if is_file and (match := _CANVAS_ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)):
            return_as = f"{match['prefix']}{match['upload']}feedback.html" if match["upload"] else part
            return Envelope(
                "canvas", match["number"], match.groupdict().get("name", ""), bool(match["late"]), return_as
            )
    return None
