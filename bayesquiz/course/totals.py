"""From each student's marks to their percentage for each set, and their total. The arithmetic is exact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from bayesquiz.course.classlist import ClassList
from bayesquiz.course.marked_set import MarkedSet, Template
from bayesquiz.exercises.model.course import CountedSet, Course
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.results.saved_marks import SavedResult, SavedWork
from bayesquiz.grader.roster.students import Student

State = Literal["marked", "missing", "excused", "not made", "not marked", "not due", "no sheet"]
TermStatus = Literal["graded", "review", "excused", "pending"]

_ZERO, _ONE = Q(0), Q(1)


class SetScore(NamedTuple):
    """How one set stands for one student."""

    state: State
    share: Q | None = None
    """Of the set's marks. None if the set is left out of their total."""
    in_review: bool = False
    won_back: Q = _ZERO
    """The part of the share that follow-ups restored."""
    late_cost: Q = _ZERO
    """How much higher the share would be if the set had come on time."""
    late_followup_cost: Q = _ZERO
    """How much higher it would be if its follow-ups had."""


class _Repeat(NamedTuple):
    """An exercise that was done again in a follow-up."""

    share: Q
    """Of the points that were lost, what it wins back if it is on time."""
    kept: Q
    """The share of that which its lateness leaves."""


@dataclass(frozen=True)
class Standing:
    """One student's term so far."""

    student: Student
    sets: dict[str, SetScore]
    dropped: set[str]
    groups: dict[str, Q]
    """The mean of each group in which any set counts."""
    total: Q | None

    @property
    def status(self) -> TermStatus:
        # Even a dropped set counts here: once settled, it may no longer be the lowest.
        if any(score.in_review for score in self.sets.values()):
            return "review"
        if self.total is not None:
            return "graded"
        return "excused" if any(score.state == "excused" for score in self.sets.values()) else "pending"


class Totals:
    """Works out standings as they are at one time."""

    def __init__(self, course: Course, sets: Mapping[str, MarkedSet], people: ClassList, now: datetime) -> None:
        self._course, self._sets, self._people, self._now = course, sets, people, now
        self._followups = [
            (sets[name], share)
            for name, share in course.wins_back.items()
            if name in sets and sets[name].is_past_due(now)
        ]

    def standing(self, student: Student) -> Standing:
        scores: dict[str, SetScore] = {}
        dropped: set[str] = set()
        means: dict[str, Q] = {}
        for group in self._course.groups:
            own = {each.name: self._score(each, student) for each in group.sets}
            ranked = sorted(
                ((score.share, name) for name, score in own.items() if score.share is not None),
                key=lambda pair: pair[0],
            )
            # However many may be dropped, one set stays.
            cut = min(group.drop, len(ranked) - 1)
            if ranked:
                dropped.update(name for _, name in ranked[:cut])
                means[group.name] = sum((share for share, _ in ranked[cut:]), _ZERO) / len(ranked[cut:])
            scores |= own
        counted = [group for group in self._course.groups if group.name in means]
        weight = sum((group.weight for group in counted), _ZERO)
        total = sum((group.weight * means[group.name] for group in counted), _ZERO) / weight if weight else None
        return Standing(student, scores, dropped, means, total)

    def _score(self, counted: CountedSet, student: Student) -> SetScore:
        marked_set = self._sets.get(counted.name)
        if not marked_set:
            return SetScore("not made")
        if not marked_set.is_past_due(self._now):
            return SetScore("not due")
        if not marked_set.marks:
            return SetScore("not marked")
        result = self._people.result_in(marked_set, student)
        if result and result.status == "excused":
            return SetScore("excused")
        if result and result.score is not None:
            return self._earned(counted, marked_set, result, result.score, student)
        if result and result.status == "review":
            return SetScore("marked", _ZERO, in_review=True)
        return self._without_work(marked_set, student)

    def _without_work(self, marked_set: MarkedSet, student: Student) -> SetScore:
        known = self._people.known_in(marked_set, student)
        if not marked_set.was_given_to(known):
            return SetScore("no sheet")
        if not marked_set.is_past_due(self._now, known):
            return SetScore("not due")
        return SetScore("missing", _ZERO, in_review=marked_set.has_nameless_work)

    def _earned(
        self, counted: CountedSet, marked_set: MarkedSet, result: SavedResult, score: Q, student: Student
    ) -> SetScore:
        in_review = result.status == "review"
        if counted.completion:
            on_time, kept = _completed(result.work, counted.completion)
            return SetScore("marked", on_time * kept, in_review, late_cost=on_time * (1 - kept))
        if not result.out_of:
            return SetScore("excused")
        repeats, is_waiting = self._repeats(marked_set, student)
        won = won_on_time = penalty = _ZERO
        for work in result.work:
            lost, own = work.out_of - work.earned, repeats.get(marked_set.template(work.at), ())
            best = max((each.share * each.kept for each in own), default=_ZERO)
            # What lateness cost stays lost.
            won += lost * best * work.kept
            won_on_time += lost * max((each.share for each in own), default=_ZERO) * work.kept
            penalty += (work.earned + lost * best) * (1 - work.kept)
        share = min(_ONE, (score + won) / result.out_of) if won else score / result.out_of
        won_back, late_cost, followup_cost = (points / result.out_of for points in (won, penalty, won_on_time - won))
        return SetScore("marked", share, in_review or is_waiting, won_back, late_cost, followup_cost)

    def _repeats(self, original: MarkedSet, student: Student) -> tuple[dict[Template, list[_Repeat]], bool]:
        """The student's work in this set's follow-ups, and whether any of it is in review."""
        repeats: dict[Template, list[_Repeat]] = {}
        is_waiting = False
        for followup, share in self._followups:
            again = self._people.result_in(followup, student)
            if not (again and followup.follows_up(original)):
                continue
            is_waiting |= again.status == "review" or (again.status == "missing" and followup.has_nameless_work)
            for work in again.work:
                if work.out_of:
                    repeat = _Repeat(share * work.earned / work.out_of, work.kept)
                    repeats.setdefault(followup.template(work.at), []).append(repeat)
        return repeats, is_waiting


def _completed(work: Sequence[SavedWork], wanted: Q) -> tuple[Q, Q]:
    """Full credit for attempting the wanted share of the blanks, and in proportion below it;
    and the share of that which lateness leaves."""
    attempted = sum(each.attempted for each in work)
    if not attempted:
        return _ZERO, _ONE
    kept = sum((each.kept * each.attempted for each in work), _ZERO) / attempted
    return min(_ONE, attempted / (wanted * sum(each.blanks for each in work))), kept
