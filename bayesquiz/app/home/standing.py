"""Where a set stands, in a few counts."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bayesquiz.app.held_set import HeldSet
from bayesquiz.commands.open_set import OpenSet
from bayesquiz.grader.marking.marked_class import Status


class Standing(NamedTuple):
    """How many of a set's students have each status, and how much waits for a person."""

    statuses: Counter[Status]
    to_review: int = 0
    to_read: int = 0
    """Written answers."""

    @property
    def handed_in(self) -> int:
        return self.statuses["graded"] + self.statuses["review"]

    @property
    def expected(self) -> int:
        return self.handed_in + self.statuses["missing"]

    @property
    def has_work(self) -> bool:
        return bool(self.handed_in or self.to_review)

    @classmethod
    def of(cls, week: OpenSet) -> "Standing":
        review = week.review()
        to_read = sum(each.unread for each in review.questions)
        return cls(Counter(grade.status for grade in week.grades), len(review.items), to_read)


_known: WeakKeyDictionary[HeldSet, tuple[object, Standing]] = WeakKeyDictionary()


def known_standing(held: HeldSet) -> Standing | None:
    """None if the set has changed since its standing was last found."""
    stamp, standing = _known.get(held, (None, None))
    return standing if standing and stamp == held.stamp() else None


def standing_of(held: HeldSet) -> Standing:
    stamp = held.stamp()
    _known[held] = stamp, (standing := _standing(held))
    return standing


def _standing(held: HeldSet) -> Standing:
    """Weeks that are over are not marked again, which would fill the memory of a large course."""
    saved = held.saved()
    if marks := saved.marks:
        statuses = Counter(result.status for result in marks.results)
        if held.is_kept_elsewhere or not (statuses["review"] or marks.unassigned or any(saved.staleness())):
            return Standing(statuses)
    with held.opened() as week:
        return Standing.of(week)
