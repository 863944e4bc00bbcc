"""What the last run into a results folder left, for comparing this run with it."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

import msgspec

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files.disk import read_bytes, write_whole
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.submissions.model import FROM_DECISIONS

FILE = ".last-run.json"


class Seen(msgspec.Struct, array_like=True, frozen=True):
    """A student who was not missing."""

    score: str
    """Exact; empty if nothing of theirs could be marked."""
    source: str
    labels: int = 0
    """How many blanks their submissions spoke for."""


class Run(msgspec.Struct, frozen=True):
    set_id: str
    students: dict[str, Seen] = {}
    digests: dict[str, str] = {}
    """Of the files that a marker may fill in where they are."""

    @property
    def had_submissions(self) -> bool:
        """Whether it marked anything besides decisions."""
        return any(seen.source not in ("", FROM_DECISIONS) for seen in self.students.values())


class Change(NamedTuple):
    student: str
    before: Q | None
    after: Q | None


def load_run(folder: Path) -> Run | None:
    if not (folder / FILE).is_file():
        return None
    try:
        return msgspec.json.decode(read_bytes(folder / FILE), type=Run)
    except msgspec.DecodeError:
        return None


def save_run(folder: Path, run: Run) -> None:
    write_whole(folder / FILE, msgspec.json.encode(run), durable=True)


def seen_in(marked: MarkedClass) -> dict[str, Seen]:
    return {
        result.student.id: Seen(str(result.score), sent.source, len(sent.answers))
        if (sent := result.submission)
        else Seen("", "")
        for result in marked.results
        if result.status != "missing"
    }


def changes(before: Run, marked: MarkedClass) -> list[Change]:
    """Those who had a score, and now have another or none."""
    scores = {result.student.id: result.score for result in marked.results}
    had = {student: Q(seen.score) for student, seen in before.students.items() if seen.score}
    return [Change(student, old, scores.get(student)) for student, old in had.items() if scores.get(student) != old]


def lacking(before: Run, marked: MarkedClass, decided: Container[str]) -> list[str]:
    """Those whose work, or a part of it, was left out this time, rather than held or ruled out by a decision."""
    now = seen_in(marked)
    excused = set(marked.with_status("excused"))
    given = {receipt.source for receipt in marked.inbox.receipts}

    def is_lost(student: str, seen: Seen) -> bool:
        if not seen.score or seen.source == FROM_DECISIONS or student in excused:
            return False
        if student in now and now[student].score and now[student].labels >= seen.labels:
            return False
        return not all(
            source in given and (student in now or source in decided or source.rpartition(" row ")[0] in decided)
            for source in seen.source.split(" + ")
        )

    return [student for student, seen in before.students.items() if is_lost(student, seen)]
