"""Each student's deadline, and what work loses by coming after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Literal, NamedTuple, Protocol

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student

EVERYONE = "*"


class LateTerms(Protocol):
    """A quiz's `late` rule, as the record holds it."""

    @property
    def penalty(self) -> Q: ...
    @property
    def per(self) -> Literal["day", "hour"] | None: ...
    @property
    def grace(self) -> timedelta: ...
    @property
    def closes(self) -> datetime | None: ...


class Lateness(NamedTuple):
    """The share of its own score that late work loses, and why."""

    share: Q = Q(0)
    reason: str = "late"


@dataclass(frozen=True)
class Deadline:
    """One student's deadline. `is_extended` means that it is not the class's."""

    due: datetime | None
    is_extended: bool
    rule: LateTerms | None
    zone: tzinfo

    def lateness(self, time: datetime) -> Lateness | None:
        """None for work that is on time, or within the grace."""
        rule = self.rule
        if not self.due or time <= self.due + (rule.grace if rule else timedelta()):
            return None
        if not rule:
            return Lateness()
        if rule.closes and time > rule.closes:
            return Lateness(Q(1), "after the set closed")
        if not rule.per:
            return Lateness(rule.penalty)
        if rule.per == "day":
            # By the wall clock, so that a day ends at the deadline's hour even when the clocks change.
            overdue = time.astimezone(self.zone) - self.due.astimezone(self.zone)
        else:
            overdue = timedelta(seconds=time.timestamp() - self.due.timestamp())
        begun = max(1, -(-overdue // timedelta(hours=24 if rule.per == "day" else 1)))
        return Lateness(min(Q(1), Q(rule.penalty * begun)), f"{begun} {rule.per}{'s' * (begun > 1)} late")

    @property
    def open_until(self) -> datetime | None:
        """Until when the student is known to be able to hand in more, and so must not see the keys."""
        extension = (
            self.due + (self.rule.grace if self.rule else timedelta()) if self.due and self.is_extended else None
        )
        return max(filter(None, (self.rule.closes if self.rule else None, extension)), default=None)


class Deadlines:
    """A class's deadlines: for each student, the latest of the quiz's, the roster's and any extension."""

    def __init__(
        self,
        due: datetime | None,
        rule: LateTerms | None,
        zone: tzinfo,
        extensions: Sequence[tuple[str, datetime]],
        directory: Directory,
    ) -> None:
        self._due, self._rule, self._zone = due, rule, zone
        self._extensions: dict[str, list[datetime]] = {}
        for who, time in extensions:
            if student := Student(EVERYONE) if who == EVERYONE else directory.find(who):
                self._extensions.setdefault(student.id, []).append(time)

    def of(self, student: Student) -> Deadline:
        granted = (time for who in (student.id, EVERYONE) for time in self._extensions.get(who, ()))
        due = max(filter(None, (student.deadline(self._due), *granted)), default=None)
        return Deadline(due, due != self._due, self._rule, self._zone)
