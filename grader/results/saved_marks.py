"""A set's marks in brief and exactly, saved with its results for whatever adds up or follows up several sets."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes, write_whole
from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.marked_class import MarkedClass, Result, Status
from bayesquiz.grader.marking.whole_class import lateness_of
from bayesquiz.grader.record import MAX_RECORD_BYTES, Record
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.deadlines import Deadlines
from bayesquiz.grader.submissions.model import points_label

_ZERO, _ONE = Q(0), Q(1)


class Loss(NamedTuple):
    """A blank on which a student lost points for good: it is not waiting for a person."""

    label: str
    verdict: str
    mistakes: tuple[str, ...]


class SavedWork(Struct, array_like=True, frozen=True, gc=False):
    """One student's marks for one exercise, before any penalty."""

    at: int
    """The exercise's index in the record."""
    earned: Q
    out_of: Q
    blanks: int
    attempted: int
    """How many of its blanks have an answer."""
    losses: tuple[Loss, ...] = ()
    waiting: Q = _ZERO
    """The points that may yet be given for entries in review."""
    kept: Q = _ONE
    """The share that is left after the penalty for lateness."""
    copy: str = ""
    """The code of the copy whose numbers they answered, if it was not a sheet of their own."""


class SavedResult(Struct, array_like=True, frozen=True, gc=False):
    """One student's marks for the set. Without a submission there is no score and no work."""

    student: str
    name: str
    status: Status
    score: Q | None
    out_of: Q
    work: tuple[SavedWork, ...] = ()
    extended_to: datetime | None = None


class SavedMarks(Struct, frozen=True):
    """What the last run of `grade` gave."""

    set_id: str
    results: tuple[SavedResult, ...]
    unassigned: int = 0
    """How many files or rows wait for a person to say whose they are."""
    made_from: dict[str, str] = {}
    """Digests of what the marks depend on: see `staleness`."""


def exercise_indexes(record: Record) -> dict[str, int]:
    """By the label of each blank, and of each exercise as a whole."""
    return {
        label: at
        for at, exercise in enumerate(record.exercises)
        for label in (points_label(at + 1), *(blank.label for blank in exercise.scheme.blanks))
    }


def save_marks(folder: Path, marked: MarkedClass, decisions: Decisions, made_from: dict[str, str]) -> None:
    record = marked.record
    directory = Directory(result.student for result in marked.results)
    deadlines = Deadlines(None, None, record.quiz.zone, decisions.extensions, directory)
    results = tuple(_saved_result(each, marked, deadlines.of(Student(each.student.id)).due) for each in marked.results)
    saved = SavedMarks(record.set_id, results, sum(not each.student for each in marked.inbox.problems), made_from)
    write_whole(folder / ResultFile.MARKS, msgspec.json.encode(saved, enc_hook=str))


def _saved_result(result: Result, marked: MarkedClass, extended_to: datetime | None) -> SavedResult:
    work = tuple(_saved_work(each, at, result, marked) for at, each in result.work.items())
    out_of = sum((each.out_of for each in work), _ZERO)
    return SavedResult(result.student.id, result.student.name, result.status, result.score, out_of, work, extended_to)


def _saved_work(work: Work, at: int, result: Result, marked: MarkedClass) -> SavedWork:
    cancelled, out_of = marked.cancelled_blanks, marked.worths[at]
    marks = [mark for mark in work.marks if mark.blank.label not in cancelled]
    short = [mark for mark in marks if mark.points != mark.blank.points]
    blanks = sum(blank.label not in cancelled for blank in marked.record.exercises[at].scheme.blanks)
    attempted = _attempted(work, blanks, short)
    losses = tuple(Loss(each.blank.label, each.verdict, each.mistakes) for each in short if each.verdict != "review")
    waiting = sum((each.blank.points - each.points for each in short if each.verdict == "review"), _ZERO)
    kept = 1 - lateness_of(work, result.submission).share if result.submission and result.deductions else _ONE
    return SavedWork(
        at, work.score, out_of, blanks, attempted, losses, waiting, kept, work.sheet.owner if work.sheet.coded else ""
    )


def _attempted(work: Work, blanks: int, short: Iterable[Mark]) -> int:
    """Points given by hand do not say which blanks were tried, so any at all are taken to show an attempt."""
    if work.by_hand:
        return blanks if work.score else 0
    return blanks - sum(mark.verdict == "blank" and not mark.points for mark in short)


def load_marks(folder: Path) -> SavedMarks:
    path, number = folder / ResultFile.MARKS, cache(Q)
    try:
        return msgspec.json.decode(
            read_bytes(path, MAX_RECORD_BYTES), type=SavedMarks, dec_hook=lambda _, text: number(text)
        )
    except (msgspec.DecodeError, ZeroDivisionError):
        raise InputError("is damaged; mark this set again", path) from None
