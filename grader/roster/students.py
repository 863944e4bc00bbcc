"""Students and rosters, as the record stores them."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from bayesquiz.grader.notices import Notice


class Student(Struct, frozen=True, omit_defaults=True):
    id: str
    """What the student knows themselves by: their id, else login, email or name. Always text."""
    name: str = ""
    email: str = ""
    login: str = ""
    aliases: tuple[str, ...] = ()
    """Other identifiers that a student or a form might give."""
    identity: dict[str, str] = {}
    """The roster's own identity columns, header to cell, in order: gradebook files are built from them."""
    due: datetime | None = None
    """This student's own deadline."""


class Roster(Struct, frozen=True):
    students: tuple[Student, ...]
    system: Literal["canvas", "moodle", "plain"] = "plain"
    assignments: tuple[str, ...] = ()
    """A Canvas export's assignment headers, such as `Problem set 1 (8802)`."""
    notices: tuple[Notice, ...] = ()
