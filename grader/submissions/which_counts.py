"""Which of a student's submissions count: the latest, or the latest on time, blank by blank."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import product
from string import ascii_lowercase
from typing import TypeVar

from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.attribution import Attributed, Outcomes
from bayesquiz.grader.submissions.model import Entry, Lms, Submission

T = TypeVar("T")
Groups = Mapping[tuple[int, ...], Sequence[str]]
"""Labels, by the places of the candidates that speak for them: tables with different columns add up, not compete."""

_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_MOST_AMBIGUOUS_FILES = 6
_UNSURE = (
    "its time could be read in two ways (day and month swapped, or no time of day), which changes {what}; "
    "write the times like 2027-01-08 17:00"
)
_CONFLICT = "differs from {others}, and no time says which is later; assign the one that counts to the student"
_OTHER_SHEET = "answers another sheet than {others}; mend the code, or ignore one"
_UNREAD = "may be late: its time, {!r}, cannot be read; write it like 2027-01-08 17:00"


def choose(student: Student, own: Sequence[Attributed], due: datetime | None) -> tuple[Submission | None, Outcomes]:
    """Make one submission of a student's candidates, or none if a person must choose. `due` is the class's deadline."""
    if not own:
        return None, []
    due = _deadline(student, due)
    groups = _label_groups(own)
    picks = [_latest_of_each(groups, reading, due) for reading in _time_readings(own)]
    if rivals := _undecided(groups, picks):
        cause = _UNSURE.format(what="which submission counts") if any(map(all, picks)) else _CONFLICT
        return None, _disputed(own, rivals, cause)
    readings = [list(filter(None, reading)) for reading in picks]
    winners = readings[0]
    answers = _combined_answers(winners, groups)
    if (sheet_owner := _one_sheet_owner(winners, answers)) is None:
        return None, _disputed(own, range(len(own)), _OTHER_SHEET)
    late = _agreed({any(_is_late(each, due) for each in reading) for reading in readings})
    time = _agreed({max(filter(None, map(_time, reading)), default=None) for reading in readings})
    sources = sorted({each.candidate.source for each in winners})
    submission = Submission(student, sheet_owner, " + ".join(sources), answers, time, bool(late), *_route(winners, own))
    return submission, _outcomes(own, sources, submission, due, unsure=late is None)


def _deadline(student: Student, class_due: datetime | None) -> datetime | None:
    due = student.due or class_due
    return due.astimezone() if due and not due.tzinfo else due


def _label_groups(own: Sequence[Attributed]) -> Groups:
    speakers = defaultdict(list)
    for at, each in enumerate(own):
        for label in each.candidate.answers:
            speakers[label].append(at)
    groups = defaultdict(list)
    for label, members in speakers.items():
        groups[tuple(members)].append(label)
    return groups


def _time_readings(own: Sequence[Attributed]) -> Iterator[list[Attributed]]:
    """The candidates, with one time each, under every way of reading the files whose times are ambiguous."""
    files = sorted({each.candidate.file for each in own if len(each.candidate.sender.times) > 1})
    slots = {file: at % _MOST_AMBIGUOUS_FILES for at, file in enumerate(files)}

    def read_as(each: Attributed, orders: Sequence[int]) -> Attributed:
        candidate = each.candidate
        if len(times := candidate.sender.times) < 2:
            return each
        sender = candidate.sender._replace(times=(times[orders[slots[candidate.file]]],))
        return each._replace(candidate=candidate._replace(sender=sender))

    for orders in product((0, -1), repeat=min(len(files), _MOST_AMBIGUOUS_FILES)):
        yield [read_as(each, orders) for each in own]


def _time(each: Attributed) -> datetime | None:
    return next(iter(each.candidate.sender.times), each.candidate.saved)


def _is_attested(each: Attributed) -> bool:
    """Whether a form or course system, not just the student's clock, says when it came."""
    lms = each.candidate.lms
    return bool(each.candidate.sender.times or (lms and lms.system == "canvas"))


def _is_late(each: Attributed, due: datetime | None) -> bool:
    time, lms = _time(each), each.candidate.lms
    # Canvas may not know of a student's own deadline.
    if lms and lms.late and not (each.student and each.student.due and time):
        return True
    return bool(due and time and time > due)


def _recency(each: Attributed) -> tuple[datetime, datetime]:
    return _time(each) or _LONG_AGO, each.candidate.saved or _LONG_AGO


def _latest_of_each(groups: Groups, own: Sequence[Attributed], due: datetime | None) -> list[Attributed | None]:
    """For each group of labels, the candidate that counts; None where their times do not say."""
    return [_latest(_versions([own[at] for at in group], labels, due), due) for group, labels in groups.items()]


def _versions(rivals: Sequence[Attributed], labels: Sequence[str], due: datetime | None) -> list[Attributed]:
    """Of each set of identical answers, the copy whose time is best known. Assigned copies shut out the rest."""
    alike = defaultdict(list)
    for each in [each for each in rivals if each.assigned] or rivals:
        alike[each.sheet_owner, tuple(each.candidate.answers[label] for label in labels)].append(each)
    return [
        max(same, key=lambda each: (_is_attested(each), bool(_time(each)), not _is_late(each, due), _recency(each)))
        for same in alike.values()
    ]


def _latest(versions: Sequence[Attributed], due: datetime | None) -> Attributed | None:
    not_late = [each for each in versions if not _is_late(each, due)]
    if due and any(_time(each) or _is_attested(each) for each in not_late):
        versions = not_late
    if len(versions) == 1:
        return versions[0]
    *_, second, last = sorted(versions, key=_recency)
    tied = _time(second) == _time(last) and (_recency(second) == _recency(last) or not second.candidate.saved)
    return None if tied or not all(map(_time, versions)) else last


def _undecided(groups: Groups, picks: Sequence[Sequence[Attributed | None]]) -> list[int]:
    """The candidates in each group for which the readings of the times do not all pick the same one."""
    undecided: set[int] = set()
    for group, picked in zip(groups, zip(*picks, strict=True), strict=True):
        if not all(picked) or len({each.candidate.source for each in picked}) > 1:
            undecided.update(group)
    return sorted(undecided)


def _combined_answers(winners: Sequence[Attributed], groups: Groups) -> dict[str, Entry]:
    pairs = zip(winners, groups.values(), strict=True)
    return {label: winner.candidate.answers[label] for winner, labels in pairs for label in labels}


def _one_sheet_owner(winners: Sequence[Attributed], answers: Mapping[str, Entry]) -> str | None:
    """Whose sheet was answered; None if it was several, or if one exercise has answers to the numbers of two."""
    owners = {each.sheet_owner for each in winners if each.sheet_owner}
    owner = min(owners) if owners else next(iter(answers.values())).sheet_owner
    drawn = {(label.rstrip(ascii_lowercase), entry.sheet_owner or owner) for label, entry in answers.items()}
    return None if len(owners) > 1 or (len(winners) > 1 and len(drawn) > len(dict(drawn))) else owner


def _agreed(readings: set[T]) -> T | None:
    return readings.pop() if len(readings) == 1 else None


def _route(winners: Sequence[Attributed], own: Sequence[Attributed]) -> tuple[Lms | None, str]:
    """Feedback goes back the way that the answers came, or else the way that any copy did."""
    uploads = (each.candidate.lms for each in (*winners, *own))
    return next(((lms.system, lms.return_as) for lms in uploads if lms and lms.return_as), (None, ""))


def _disputed(own: Sequence[Attributed], rivals: Sequence[int], cause: str) -> Outcomes:
    outcomes = [each.settled("review", "waits for a decision about the student's other submissions") for each in own]
    for at in rivals:
        others = " and ".join([own[other].candidate.source for other in rivals[:4] if other != at][:3])
        outcomes[at] = own[at].for_review(cause.replace("{others}", others))
    return [outcome for each in outcomes for outcome in each]


def _outcomes(
    own: Sequence[Attributed], winners: Sequence[str], counted: Submission, due: datetime | None, *, unsure: bool
) -> Outcomes:
    """What became of each candidate. `unsure` means that readings of the times disagree on whether the work is late."""
    outcomes: Outcomes = []
    for each in own:
        candidate, late = each.candidate, _is_late(each, due)
        if candidate.source not in winners:
            if each.sheet_owner in ("", counted.sheet_owner) and candidate.answers.items() <= counted.answers.items():
                outcomes += each.settled("duplicate", f"the same answers as {counted.source}")
            else:
                outcomes += each.settled("superseded", f"{'late; ' * late}{counted.source} counts instead")
        elif each.assigned:
            outcomes += each.settled("counted", "assigned by a decision")
        elif unsure and len(candidate.sender.times) > 1:
            outcomes += each.for_review(_UNSURE.format(what="whether it is late"), "counted")
        elif due and candidate.sender.unread_time:
            outcomes += each.for_review(_UNREAD.format(candidate.sender.unread_time[:80]), "counted")
        else:
            outcomes += each.settled("counted", "late" if late else "")
    return outcomes
