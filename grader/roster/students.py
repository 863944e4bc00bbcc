"""Students and rosters, as the record stores them."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from bayesquiz.grader.notices import Notice

System = Literal["canvas", "moodle", "blackboard", "brightspace", "sakai", "ilias", "classroom", "webwork", "plain"]


class Student(Struct, frozen=True, omit_defaults=True):
    """One member of the class, with everything that a submission might call them."""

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
    section: str = ""
    """Their section or tutorial group, if the roster has them."""

    @property
    def name_or_id(self) -> str:
        return self.name or self.id

    @property
    def name_and_id(self) -> str:
        """Such as Ana Peña (0042), unless one of the two is all that is known."""
        return self.id if self.name in ("", self.id) else f"{self.name} ({self.id})"

    def deadline(self, class_due: datetime | None) -> datetime | None:
        """A roster outlives a week, so its `due` never makes a deadline earlier."""
        return max(filter(None, (self.due, class_due)), default=None)


class Roster(Struct, frozen=True):
    """A class list, and the course system that exported it."""

    students: tuple[Student, ...]
    system: System = "plain"
    assignments: tuple[str, ...] = ()
    """A gradebook export's assignment headers, such as `Problem set 1 (8802)`."""
    notices: tuple[Notice, ...] = ()
