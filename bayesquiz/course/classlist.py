"""One class, across sets whose rosters may differ."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.grader.notices import Notice, Students
from bayesquiz.grader.results.saved_marks import SavedResult, SavedWork
from bayesquiz.grader.roster.joining import may_be_called
from bayesquiz.grader.roster.students import Roster, Student


class Attempt(NamedTuple):
    """One student's work on one exercise of one set."""

    marked_set: MarkedSet
    work: SavedWork

    @property
    def exercise(self) -> tuple[MarkedSet, int]:
        return self.marked_set, self.work.at


class ClassList:
    """The students on a roster, then anyone else who has marks, and who each of them is in every set."""

    def __init__(self, roster: Roster, sets: Sequence[MarkedSet]) -> None:
        self.roster = roster
        self.others: list[Student] = []
        """Those who have marks but are not on the roster."""
        self._known: dict[MarkedSet, dict[str, Student]] = {}
        for each in reversed(sets):
            found = self._known[each] = each.find(self.everyone)
            matched = {known.id for known in found.values()}
            for result in each.results.values():
                if result.student not in matched and result.status in ("graded", "review"):
                    self.others.append(each.people[result.student])
                    found[result.student] = each.people[result.student]
        # Someone who has marks only in an early set may have had a sheet in a later one.
        self._known = (
            {each: each.find(self.everyone) | self._known[each] for each in sets} if self.others else self._known
        )

    @property
    def everyone(self) -> list[Student]:
        return [*self.roster.students, *self.others]

    def known_in(self, marked_set: MarkedSet, student: Student) -> Student | None:
        return self._known[marked_set].get(student.id)

    def result_in(self, marked_set: MarkedSet, student: Student) -> SavedResult | None:
        known = self.known_in(marked_set, student)
        return marked_set.results.get(known.id) if known else None

    def attempts(self, sets: Sequence[MarkedSet], student: Student) -> list[Attempt]:
        results = ((each, self.result_in(each, student)) for each in sets)
        return [Attempt(each, work) for each, result in results if result for work in result.work if work.out_of]

    def notices(self) -> Iterator[Notice]:
        if self.others:
            others = Students([student.id for student in self.others])
            yield Notice.of("roster", "Not on the roster, but with marks: ", others, ". They are in no gradebook.")
        for student in self.roster.students:
            earlier = (found.get(student.id, student) for found in self._known.values())
            for name in dict.fromkeys(
                k.name for k in earlier if k.name != student.name and not may_be_called(student, k)
            ):
                text = (
                    f"{student.id} is {student.name} on the roster and {name} in a set, and is taken to be one student."
                )
                yield Notice("roster", text, student.id)


def latest_roster(sets: Sequence[MarkedSet]) -> Roster:
    """For want of a course's own."""
    return next((each.record.roster for each in reversed(sets) if each.record.roster.students), Roster(()))


def in_order(sets: Sequence[MarkedSet]) -> list[MarkedSet]:
    """Those with deadlines are sorted by them, into the places that they hold in the list. The others stay put."""
    dated = iter(sorted(((due, at) for at, each in enumerate(sets) if (due := each.record.quiz.due))))
    return [sets[next(dated)[1]] if each.record.quiz.due else each for each in sets]
