"""Which of a student's submissions count: the latest, or the latest on time, blank by blank."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import product
from string import ascii_lowercase
from typing import Literal, NamedTuple

from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.attribution import Sent
from bayesquiz.grader.submissions.candidate import Parcel
from bayesquiz.grader.submissions.model import Entry, Submission

_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_MOST_AMBIGUOUS_FILES = 6
_UNSURE = (
    "its time could be read in two ways (day and month swapped, or no time of day), which changes {what}; "
    "write the times like 2027-01-08 17:00"
)
_CONFLICT = "differs from {others}, and no time says which is later; assign the one that counts to the student"


class Fate(NamedTuple):
    sent: Sent
    outcome: Literal["counted", "superseded", "duplicate", "review", "ignored"]
    note: str = ""
    problem: bool = False
    holds: bool = True
    """Whether the problem keeps the student's status at `review`."""


class _Copy(NamedTuple):
    """A submission under one reading of its time."""

    sent: Sent
    time: datetime | None
    late: bool
    attested: bool
    """A form or course system, not just the student's clock, says when it came."""

    @property
    def recency(self) -> tuple[datetime, datetime]:
        return self.time or _LONG_AGO, self.sent.parcel.saved or _LONG_AGO


def choose(student: Student, sent: Sequence[Sent], class_due: datetime | None) -> tuple[Submission | None, list[Fate]]:
    """Every parcel's fate, and the submission that those which count add up to."""
    due = student.due or class_due
    due = due.astimezone() if due and not due.tzinfo else due
    groups = _label_groups(sent)
    readings = [
        [_latest([copies[at] for at in members], labels, due) for members, labels in groups.items()]
        for copies in _readings(sent, student, due)
    ]
    outcomes = zip(groups, *readings, strict=True)
    if disputed := {at for members, *picks in outcomes if not _agreed(picks) for at in members}:
        cause = _UNSURE.format(what="which submission counts") if any(map(all, readings)) else _CONFLICT
        return None, _disputed(sent, sorted(disputed), cause)
    winners = [copy for copy in readings[0] if copy]
    answers = {
        label: copy.sent.parcel.answers[label]
        for copy, labels in zip(winners, groups.values(), strict=True)
        for label in labels
    }
    sheets = {copy.sent.sheet for copy in winners if copy.sent.sheet}
    sheet = min(sheets) if sheets else next(iter(answers.values())).sheet
    if len(sheets) > 1 or (len(winners) > 1 and _mixes_variants(answers, sheet)):
        return None, _disputed(
            sent, range(len(sent)), "answers another sheet than {others}; mend the code, or ignore one"
        )
    lateness = {any(copy.late for copy in each if copy) for each in readings}
    counted = {copy.sent.parcel.source: copy for copy in winners}
    times = {max((copy.time for copy in each if copy and copy.time), default=None) for each in readings}
    # Feedback goes back the way that the answers came, or else the way that any copy did.
    envelopes = (each.parcel.envelope for each in (*(copy.sent for copy in winners), *sent))
    envelope = next((envelope for envelope in envelopes if envelope and envelope.return_as), None)
    submission = Submission(
        student,
        sheet,
        " + ".join(sorted(counted)),
        answers,
        times.pop() if len(times) == 1 else None,
        lateness == {True},
        envelope.system if envelope else None,
        envelope.return_as if envelope else "",
    )
    fates = [
        _counted(copy, due, unsure=len(lateness) > 1)
        if (copy := counted.get(each.parcel.source))
        else _not_counted(each, submission, _is_late(each.parcel, 0, student, due))
        for each in sent
    ]
    return submission, fates


def _mixes_variants(answers: Mapping[str, Entry], sheet: str) -> bool:
    """Whether one exercise has answers to the numbers of two sheets."""
    drawn = {(label.rstrip(ascii_lowercase), entry.sheet or sheet) for label, entry in answers.items()}
    return len(drawn) > len(dict(drawn))


def _agreed(picks: Sequence[_Copy | None]) -> bool:
    """Whether every reading of the times picks one same submission."""
    return all(picks) and len({copy.sent.parcel.source for copy in picks if copy}) == 1


def _label_groups(sent: Sequence[Sent]) -> dict[tuple[int, ...], list[str]]:
    """Labels, by the parcels that speak for them: tables with different columns add up instead of competing."""
    if len(sent) == 1:
        return {(0,): list(sent[0].parcel.answers)}
    speakers = defaultdict(list)
    for at, each in enumerate(sent):
        for label in each.parcel.answers:
            speakers[label].append(at)
    groups = defaultdict(list)
    for label, members in speakers.items():
        groups[tuple(members)].append(label)
    return groups


def _readings(sent: Sequence[Sent], student: Student, due: datetime | None) -> Iterator[list[_Copy]]:
    """The submissions under each way of reading the files whose day and month could be swapped."""
    files = sorted({each.parcel.file for each in sent if len(each.parcel.times) > 1})
    slots = {file: at % _MOST_AMBIGUOUS_FILES for at, file in enumerate(files)}
    for orders in product((0, -1), repeat=min(len(files), _MOST_AMBIGUOUS_FILES)):
        copies = []
        for each in sent:
            parcel = each.parcel
            order = orders[slots[parcel.file]] if parcel.file in slots else 0
            attested = bool(parcel.times or (parcel.envelope and parcel.envelope.system == "canvas"))
            copies.append(_Copy(each, _time(parcel, order), _is_late(parcel, order, student, due), attested))
        yield copies


def _time(parcel: Parcel, order: int) -> datetime | None:
    return parcel.times[order] if parcel.times else parcel.saved


def _is_late(parcel: Parcel, order: int, student: Student, due: datetime | None) -> bool:
    time = _time(parcel, order)
    # Canvas may not know of a student's own deadline.
    if parcel.envelope and parcel.envelope.late and not (student.due and time):
        return True
    return bool(due and time and time > due)


def _latest(copies: Sequence[_Copy], labels: Sequence[str], due: datetime | None) -> _Copy | None:
    """None when copies differ and their times do not say which counts."""
    if len(copies) == 1:
        return copies[0]
    versions: defaultdict[tuple[str, tuple[Entry, ...]], list[_Copy]] = defaultdict(list)
    for copy in [copy for copy in copies if copy.sent.assigned] or copies:
        versions[copy.sent.sheet, tuple(copy.sent.parcel.answers[label] for label in labels)].append(copy)
    pool = [
        max(same, key=lambda copy: (copy.attested, bool(copy.time), not copy.late, copy.recency))
        for same in versions.values()
    ]
    if due and any(not copy.late and (copy.time or copy.attested) for copy in pool):
        pool = [copy for copy in pool if not copy.late]
    if len(pool) == 1:
        return pool[0]
    *_, second, last = sorted(pool, key=lambda copy: copy.recency)
    tied = second.time == last.time and (second.recency == last.recency or not second.sent.parcel.saved)
    return None if tied or not all(copy.time for copy in pool) else last


def _disputed(sent: Sequence[Sent], rivals: Sequence[int], cause: str) -> list[Fate]:
    fates = [Fate(each, "review", "waits for a decision about the student's other submissions") for each in sent]
    for at in rivals:
        others = " and ".join([sent[other].parcel.source for other in rivals[:4] if other != at][:3])
        fates[at] = Fate(sent[at], "review", cause.replace("{others}", others), problem=True)
    return fates


def _counted(copy: _Copy, due: datetime | None, *, unsure: bool) -> Fate:
    sent = copy.sent
    if sent.assigned:
        return Fate(sent, "counted", "assigned by a decision")
    if unsure and len(sent.parcel.times) > 1:
        return Fate(sent, "counted", _UNSURE.format(what="whether it is late"), problem=True)
    if due and sent.parcel.unread_time:
        note = (
            f"may be late: its time, {sent.parcel.unread_time[:80]!r}, cannot be read; write it like 2027-01-08 17:00"
        )
        return Fate(sent, "counted", note, problem=True)
    return Fate(sent, "counted", "late" if copy.late else "")


def _not_counted(sent: Sent, submission: Submission, late: bool) -> Fate:
    if sent.sheet in ("", submission.sheet) and _agrees(sent.parcel.answers, submission.answers):
        return Fate(sent, "duplicate", f"the same answers as {submission.source}")
    return Fate(sent, "superseded", f"{'late; ' if late else ''}{submission.source} counts instead")


def _agrees(answers: Mapping[str, Entry], counted: Mapping[str, Entry]) -> bool:
    return all(counted[label] == entry for label, entry in answers.items())
