"""What one entry earned."""

from dataclasses import dataclass
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.bands import Verdict
from bayesquiz.grader.keys.scheme import Blank

_NO_POINTS = Q(0)

MISREAD = "misread"
"""The one mistake that no template has to name."""


class Misreading(NamedTuple):
    """A number in the question that a student took for another."""

    given: Q
    used: Q


@dataclass(slots=True)
class Mark:
    """What one entry earned, and why."""

    blank: Blank
    typed: str
    verdict: Verdict
    points: Q = _NO_POINTS
    mistakes: tuple[str, ...] = ()
    """The named mistake that explains it; several, where nothing tells them apart."""
    note: str = ""
    """The grader's remark: why it needs review, or how an entry was read."""
    value: Value = None
    """What the entry was read as."""
    own: bool = False
    """Judged against the student's own slip."""
    misreading: Misreading | None = None
    withheld: "Mark | None" = None
    """For follow-through that waits for a person: the mark that it gets if they allow it."""
    items: "tuple[Mark, ...]" = ()
    """For a compound answer: the verdict on each of its numbers."""
    key: Value = None
    """What it was compared with, where that is not the blank's key in the record."""
    meant: Value = None
    """After a confusion of convention, such as the scale for the rate: the entry as its writer may have meant it."""
    unmet: str = ""
    """For an answer that a part's condition rejects: why, in words for the student."""

    @property
    def mistake(self) -> str:
        return " or ".join(self.mistakes)

    @property
    def is_held(self) -> bool:
        return self.withheld is not None
