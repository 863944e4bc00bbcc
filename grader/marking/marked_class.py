"""What marking gives: each student's result, and the class's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.marking.decided_exercise import Work, worth
from bayesquiz.grader.marking.one_exercise import Mark
from bayesquiz.grader.marking.rulings import Ruling
from bayesquiz.grader.marking.scanned import awaits_its_page
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.deadlines import Lateness
from bayesquiz.grader.submissions.model import Entry, Inbox, Submission

Status = Literal["graded", "review", "missing", "excused"]

_ZERO = Q(0)


class Deduction(NamedTuple):
    """What some of a student's work loses for being late."""

    earned: Q
    lateness: Lateness

    @property
    def lost(self) -> Q:
        return Q(self.earned * self.lateness.share)


@dataclass(frozen=True, slots=True)
class Result:
    """One student's marks. Without a submission there are none."""

    student: Student
    status: Status
    submission: Submission | None = None
    score: Q | None = None
    work: Mapping[int, Work] = field(default_factory=dict)
    """By the index of each exercise that they were set."""
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    deductions: tuple[Deduction, ...] = ()
    """Already taken from the score."""
    open_until: datetime | None = None
    """The set's closing, or the end of the student's extension."""

    @property
    def marks(self) -> Iterator[Mark]:
        return chain.from_iterable(work.marks for work in self.work.values())

    @property
    def lost(self) -> Q:
        """The points lost by being late."""
        return Q(sum((each.lost for each in self.deductions), _ZERO))

    @property
    def late(self) -> bool:
        return bool(self.submission and self.submission.late)

    def entry(self, label: str) -> Entry:
        """As it was handed in; empty if it was not."""
        return self.submission.answers.get(label, Entry("")) if self.submission else Entry("")

    def to_review(self, work: Work) -> list[Mark]:
        """The marks of one exercise that are each an item for a person.

        Follow-through that is held is one item, under its first blank. A missing page is an item about a file.
        """
        waiting = [mark for mark in work.marks if mark.verdict == "review"]
        first_held = next((mark for mark in waiting if mark.is_held), None)
        return [
            mark
            for mark in waiting
            if (mark is first_held or not mark.is_held) and not awaits_its_page(mark, self.entry(mark.blank.label))
        ]


@dataclass(frozen=True)
class MarkedClass:
    """Every student's marks, and what became of every file. Nothing has been written yet."""

    record: Record
    inbox: Inbox
    results: list[Result]
    """One for each student on the roster, in its order, and then for anyone else who handed in."""
    cancelled_blanks: Mapping[str, str]
    notices: list[Notice]
    directory: Directory
    """Of those who have a result."""

    @cached_property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.submission]

    def with_status(self, status: Status) -> list[str]:
        """The ids of those students."""
        return [result.student.id for result in self.results if result.status == status]

    @cached_property
    def final(self) -> list[Result]:
        """Those whose scores are not provisional, and so may leave the teacher's hands."""
        return [result for result in self.scored if result.status == "graded"]

    @cached_property
    def worths(self) -> list[Q]:
        """The points available in each exercise."""
        return [worth(exercise.scheme.blanks, self.cancelled_blanks) for exercise in self.record.exercises]

    @cached_property
    def out_of(self) -> Q:
        """The most that any sheet is worth."""
        return max(self._worth_of_sheets.values(), default=sum(self.worths, _ZERO))

    def out_of_for(self, result: Result) -> Q:
        """What this student's own exercises are worth."""
        return self._worth_of(result.work) if result.work else self._worth_of_sheets.get(result.student.id, self.out_of)

    def scaled_score(self, result: Result) -> Q | None:
        """As a share of `out_of`, for places that have one total for the whole class."""
        own = self.out_of_for(result)
        return result.score and own and result.score * self.out_of / own

    @cached_property
    def _worth_of_sheets(self) -> dict[str, Q]:
        return {sheet.owner: self._worth_of(sheet.dealt) for sheet in self.record.sheets}

    def _worth_of(self, indexes: Iterable[int]) -> Q:
        return sum((self.worths[at] for at in indexes), _ZERO)
