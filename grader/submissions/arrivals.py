"""When each of a student's submissions came: whether it is late, and which of two is the later."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.submissions.attribution import Attributed
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.deadlines import Deadline, Lateness

_LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)
_FAR_OFF = datetime(2999, 1, 1, tzinfo=UTC)
_UNSURE = (
    "its time could be read in two ways (day and month swapped, or no time of day), which changes how late it is; "
    "write the times like 2027-01-08 17:00"
)
_UNREAD = "may be late: its time, {!r}, cannot be read; write it like 2027-01-08 17:00"
_WHICH_TIME = with_steps(
    "was handed in more than once, and the worksheets do not say when this version came, which changes how late it is",
    "Under read_as, put count to take its earliest possible time, count late to take its latest, or ignore",
)
_HOW_LATE = "is marked late by {}, whose download does not say how late"
_LEAST_PENALTY = "Put count under read_as to take the least penalty, or give the student a due decision"


class Arrival(NamedTuple):
    """A candidate that can count, and how late it is."""

    sent: Attributed
    lateness: Lateness | None
    """None if it is on time. Where that is in doubt, the kinder reading."""
    doubt: str = ""

    @property
    def candidate(self) -> Candidate:
        return self.sent.candidate

    @property
    def is_attested(self) -> bool:
        """Whether a form or course system, not just the student's clock, says when it came."""
        lms = self.candidate.lms
        return bool(self.candidate.times or (lms and SYSTEMS[lms.system].download.marks_late))

    def is_before(self, other: "Arrival") -> bool:
        """Whether it certainly came first, however the times are read."""
        one, two = self.candidate, other.candidate
        if not (one.time and two.time):
            return False
        if bool(self.lateness) != bool(other.lateness) and not (self.doubt or other.doubt):
            return not self.lateness
        has_rival_times = one.has_rival_times or two.has_rival_times
        if has_rival_times and one.packed and two.packed and one.packed != two.packed:
            return one.packed < two.packed
        if (one.times == two.times or has_rival_times) and one.own_time and two.own_time:
            return one.own_time < two.own_time
        if one.file == two.file and len(one.times) == len(two.times) > 1:
            return all(first < second for first, second in zip(one.times, two.times, strict=True))
        return max(one.times, default=one.time) < two.time


def in_order(own: Sequence[Attributed], deadline: Deadline) -> list[Arrival]:
    """Earliest first. One that a marker chose comes after all that are not certainly later."""
    arrivals = [_arrival(each, deadline) for each in own]
    chosen = [each for each in arrivals if each.sent.chosen]
    has_rival_times = any(each.candidate.has_rival_times for each in own)

    def place(each: Arrival) -> tuple[object, ...]:
        stage = 1 if each.sent.chosen else 2 * all(other.is_before(each) for other in chosen)
        candidate = each.candidate
        times = candidate.packed if has_rival_times else None, candidate.time, candidate.own_time
        return stage, bool(each.lateness), *(time or _LONG_AGO for time in times)

    return sorted(arrivals, key=place)


def _arrival(sent: Attributed, deadline: Deadline) -> Arrival:
    readings, doubt = _readings(sent.candidate, deadline)
    kindest, *others = sorted(readings, key=lambda lateness: (bool(lateness), lateness and lateness.share))
    if sent.is_as_late_as_possible and others:
        return Arrival(sent, others[-1])
    is_sure = sent.chosen or len({lateness and lateness.share for lateness in readings}) == 1
    return Arrival(sent, kindest, "" if is_sure else doubt)


def _readings(candidate: Candidate, deadline: Deadline) -> tuple[list[Lateness | None], str]:
    """How late it could be, and what to tell a person should that matter."""
    lms, time, late = candidate.lms, candidate.time, deadline.lateness
    if candidate.unread_time:
        return [late(time or _LONG_AGO), late(_FAR_OFF)], _UNREAD.format(candidate.unread_time[:80])
    # A course system may not know of an extension, and the student's own clock may admit how late the work is.
    if lms and lms.late and not (time and deadline.due and (deadline.is_extended or time > deadline.due)):
        if not (deadline.due and deadline.rule):
            return [Lateness()], ""
        soonest = None if deadline.is_extended else late(deadline.due + deadline.rule.grace + timedelta(seconds=1))
        return [soonest, late(_FAR_OFF)], with_steps(_HOW_LATE.format(SYSTEMS[lms.system].title), _LEAST_PENALTY)
    doubt = _WHICH_TIME if candidate.has_rival_times else _UNSURE
    times = (*candidate.times, _LONG_AGO) if lms and lms.may_be_earlier else candidate.times
    return [late(each) for each in times or (time or _LONG_AGO,)], doubt
