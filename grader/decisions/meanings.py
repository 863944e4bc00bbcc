"""What one row of a decisions file means."""

import re
from collections.abc import Mapping
from datetime import tzinfo

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.comments import read_comment, split_points
from bayesquiz.grader.decisions.model import (
    COPY,
    EVERYONE,
    WAYS_TO_COUNT,
    Cancellation,
    Cells,
    Decision,
    FileDecision,
    Meaning,
    StudentDecision,
    is_formula,
)
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.decisions.shares import SPLIT, TAKEN, read_sharing
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.submissions.model import Entry, Problem, points_label
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables.headers import bare_words
from bayesquiz.grader.tables.times import read_time

_FILE = re.compile(r"file:\s*(.+)", re.IGNORECASE | re.DOTALL)
IN_FILE = re.compile(r"([\w ]{1,20}) in file:\s*(.+)", re.IGNORECASE | re.DOTALL)
COMMENT = re.compile(r"comment:\s*(.+)", re.IGNORECASE)
_CONTENTS = re.compile(r"(?:contents (\w*)(?:, from (.*))?)?", re.DOTALL)


def problem_cells(problem: Problem) -> tuple[str, str, str]:
    """The student, blank and typed cells of a row about a file.

    The student is repeated under `typed`, so that a marker's change to the first cell can be told from the original.
    """
    sender = f", from {problem.student}" if problem.student else ""
    return problem.student, f"file: {problem.source}", f"contents {problem.content}{sender}"


def meaning_of(cells: Cells, place: str, worth: Mapping[str, Q], zone: tzinfo) -> Meaning | None:
    """None if the row was left unfilled. Raises `InputError` or `Unreadable` if it is not clear."""
    student, blank, typed, read_as, points, note = cells
    if file := _FILE.fullmatch(blank):
        if points:
            raise InputError("a file cannot be given points; add a row with the student and a blank, or `points 1`")
        return _about_file(file[1], student, typed, read_as, place)
    if in_file := IN_FILE.fullmatch(blank):
        return _typed_out(in_file[1], in_file[2], cells, place, worth)
    if (topic := bare_words(blank)) in ("due", "excused"):
        return _about_student(student, topic, read_as, place, zone)
    if not (read_as or points or note):
        return None
    if (taken := TAKEN.fullmatch(blank)) or topic == SPLIT:
        return read_sharing(label_named(taken[1], worth) if taken else "", read_as)
    if comment := COMMENT.fullmatch(blank):
        label = label_named(comment[1], worth)
        return read_comment(typed, label, points, note, worth[label], place)
    return _about_entry(cells, place, worth)


def _about_student(student: str, topic: str, read_as: str, place: str, zone: tzinfo) -> StudentDecision | None:
    if not student or (student == EVERYONE and topic == "excused"):
        raise InputError("names no student; give one")
    if topic == "due":
        if not read_as:
            raise InputError("gives no time; put the new deadline under read_as, like 2027-01-15 17:00")
        return StudentDecision(str(student), read_time(read_as, zone=zone), place)
    if read_as.casefold() not in ("yes", "true", "no", "false"):
        raise InputError("to excuse a student, put yes under read_as")
    return StudentDecision(str(student), None, place) if read_as.casefold() in ("yes", "true") else None


def _about_entry(cells: Cells, place: str, worth: Mapping[str, Q]) -> Decision | Cancellation:
    student, blank, typed, read_as, points, note = cells
    label = label_named(blank, worth)
    if read_as.casefold() == "drop":
        if student.casefold() not in (EVERYONE, "", "all") or label.startswith("points"):
            raise InputError(f"a blank is dropped for the whole class: put {EVERYONE} under student, and one label")
        return Cancellation(label, str(note))
    if not student:
        raise InputError(f"names no student; give one, or {EVERYONE} for the whole class")
    entry = _entry_read_as(read_as, typed) if read_as else None
    points, comments = split_points(points)
    given = read_points(entry_of(points), worth[label]) if points else None
    if read_as and is_formula(cells):
        raise InputError("those who fit a formula typed different numbers; give points or a note, not read_as")
    return Decision(str(student), label, typed, entry, given, str(note), place, comments)


def _entry_read_as(read_as: str, typed: str) -> Entry:
    entry = entry_read_as(read_as)
    # If the marker confirms the student's own figures, this is no date that the marker's spreadsheet made.
    return Entry(read_as) if entry.doubt and read_as in re.sub(r"\D", "", typed) else entry


def _typed_out(what: str, source: str, cells: Cells, place: str, worth: Mapping[str, Q]) -> FileDecision | None:
    label = COPY if what.casefold() == COPY else label_named(what, worth)
    is_whole = label.startswith("points")
    if not cells.student or (cells.read_as if is_whole else cells.points):
        raise InputError("give the student, and then points for an exercise or read_as for a blank")
    if not (cells.points or cells.read_as):
        return None
    entry = entry_read_as(cells.read_as)
    if is_whole:
        entry = entry_of(cells.points)._replace(out_of=points_text(worth[label]))
        read_points(entry, worth[label])
    content, sender = _contents(cells.typed)
    return FileDecision(source, content, str(cells.student), place, sender=sender, typed_out=(label, entry))


def _contents(typed: str) -> tuple[str, str]:
    """The file's digest, and whose it was taken for."""
    contents = _CONTENTS.fullmatch(typed)
    if not contents:
        raise InputError("under typed, a row about a file keeps what review.xlsx had, or is empty")
    return contents[1] or "", contents[2] or ""


def _about_file(source: str, student: str, typed: str, read_as: str, place: str) -> FileDecision | None:
    content, sender = _contents(typed)
    if (word := read_as.casefold()) in WAYS_TO_COUNT:
        counted = FileDecision(source, content, str(student), place, True, sender)
        return counted._replace(combines=word == "combine", is_late=word == "count late")
    if owner := read_as or (student if loose_spelling(student) != loose_spelling(sender) else ""):
        return FileDecision(source, content, "" if owner.casefold() == "ignore" else str(owner), place, False, sender)
    return None


def label_named(text: str, worth: Mapping[str, Q]) -> str:
    label = bare_words(text).replace(" ", "").removeprefix("q")
    if number := re.fullmatch(r"(?:points)?([0-9]{1,4})", label):
        label = points_label(int(number[1]))
    if label not in worth:
        raise InputError(f"this set has no blank {text[:40]!r}{did_you_mean(label, worth)}")
    return label


def entry_read_as(read_as: str) -> Entry:
    return Entry("") if read_as.casefold() == "blank" else entry_of(read_as)
