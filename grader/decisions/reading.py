"""Reading decisions files. Anything unclear stops the run, since marking without a decision would give wrong marks."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, tzinfo
from pathlib import Path

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import (
    AS_IF,
    COLUMNS,
    EVERYONE,
    HELP_WORKSHEET,
    Decision,
    Decisions,
    FileDecision,
    StudentDecision,
)
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.submissions.model import Entry, Problem, points_label
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import Row, read_table
from bayesquiz.grader.tables.headers import bare_words
from bayesquiz.grader.tables.times import read_time
from bayesquiz.grader.typed import Unreadable

_SUFFIXES = (".xlsx", ".csv", ".tsv", ".xls", ".ods")
_HEADINGS = [bare_words(column) for column in COLUMNS]
_FILE = re.compile(r"file:\s*(.+)", re.IGNORECASE | re.DOTALL)
_FORMULA = re.compile(rf"{AS_IF}\b:?\s*(.*)", re.IGNORECASE | re.DOTALL)
_CONTENTS = re.compile(r"(?:contents (\w*)(?:, from (.*))?)?", re.DOTALL)


def problem_cells(problem: Problem) -> tuple[str, str, str]:
    """The student, blank and typed cells of a row about a file.

    The student is repeated under `typed`, so that a marker's change to the first cell can be told from the original.
    """
    sender = f", from {problem.student}" if problem.student else ""
    return problem.student, f"file: {problem.source}", f"contents {problem.content}{sender}"


def read_decisions(folder: Path, worth: Mapping[str, Q], zone: tzinfo = UTC) -> Decisions:
    """Read every decisions file in a folder. `worth` gives the points under each label; times are in `zone`."""
    decisions = Decisions()
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith((".", "~$")):
            continue
        if path.suffix.lower() in _SUFFIXES and not path.is_dir():
            decisions.add(read_file(path, worth, zone))
        else:
            text = f"{path} was not read: decisions are xlsx or CSV files, directly in {folder}."
            decisions.notices.append(Notice("decision", text))
    return decisions


def read_file(path: Path, worth: Mapping[str, Q], zone: tzinfo = UTC) -> Decisions:
    """Read the decisions on every worksheet of one file."""
    decisions = Decisions()
    tables = [table for table in read_table(path) if table.rows and table.name != HELP_WORKSHEET]
    found = [(table, table.headed(_header_score)) for table in tables]
    if not any(headed for _, headed in found):
        cause = f"has no header with the columns {', '.join(COLUMNS)}; restore it, or move it out of this folder"
        raise InputError(cause, path)
    for table, headed in found:
        if not headed:
            text = f"{path.name}: the worksheet {table.name!r} has no header of decisions."
            decisions.notices.append(Notice("decision", text))
            continue
        header, rows = headed
        columns = _columns(header, path)
        worksheet = f" [{table.name}]" if len(tables) > 1 else ""
        for row in rows:
            try:
                _read_row(_cells(row, columns), f"{path.name}{worksheet} row {row.line}", worth, zone, decisions)
            except (InputError, Unreadable) as error:
                raise InputError(str(error), f"{path}{worksheet}", row.line) from None
    return decisions


def _columns(header: Row, path: Path) -> list[int | None]:
    """Where each of `COLUMNS` is."""
    headings = [bare_words(cell) for cell in header.cells]
    if twice := [column for column, name in zip(COLUMNS, _HEADINGS, strict=True) if headings.count(name) > 1]:
        raise InputError(f"has two columns headed {twice[0]}; keep one", path, header.line)
    return [headings.index(name) if name in headings else None for name in _HEADINGS]


def _cells(row: Row, columns: Sequence[int | None]) -> list[str]:
    if row.overflows:
        raise InputError("has more cells than the header; put quotation marks round any that hold a comma")
    return ["" if column is None else row.cells[column] for column in columns]


def _header_score(cells: Sequence[str]) -> int:
    """Only `note` may be left out: a column under a misspelled heading would be lost."""
    return set(_HEADINGS[:-1]) <= {bare_words(cell[:20]) for cell in cells}


def _read_row(cells: Sequence[str], place: str, worth: Mapping[str, Q], zone: tzinfo, decisions: Decisions) -> None:
    student, blank, typed, read_as, points, note = cells
    if file := _FILE.fullmatch(blank):
        if points:
            raise InputError("a file cannot be given points; add a row with the student and a blank, or `points 1`")
        decisions.files += _about_file(file[1], student, typed, read_as, place)
    elif (topic := bare_words(blank)) in ("due", "excused"):
        decisions.students += _about_student(student, topic, read_as, place, zone)
    elif read_as or points or note:
        _read_entry(cells, place, worth, decisions)


def _about_student(student: str, topic: str, read_as: str, place: str, zone: tzinfo) -> list[StudentDecision]:
    if not student or (student == EVERYONE and topic == "excused"):
        raise InputError("names no student; give one")
    if topic == "due":
        if not read_as:
            raise InputError("gives no time; put the new deadline under read_as, like 2027-01-15 17:00")
        return [StudentDecision(str(student), read_time(read_as, zone=zone), place)]
    if read_as.casefold() not in ("yes", "true", "no", "false"):
        raise InputError("to excuse a student, put yes under read_as")
    return [StudentDecision(str(student), None, place)] if read_as.casefold() in ("yes", "true") else []


def _read_entry(cells: Sequence[str], place: str, worth: Mapping[str, Q], decisions: Decisions) -> None:
    student, blank, typed, read_as, points, note = cells
    label = _label(blank, worth)
    if read_as.casefold() == "drop":
        if student.casefold() not in (EVERYONE, "", "all") or label.startswith("points"):
            raise InputError(f"a blank is dropped for the whole class: put {EVERYONE} under student, and one label")
        decisions.cancelled_blanks[label] = str(note)
        return
    if not student:
        raise InputError(f"names no student; give one, or {EVERYONE} for the whole class")
    entry = _entry_read_as(read_as, typed) if read_as else None
    given = read_points(entry_of(points), worth[label]) if points else None
    decision = Decision(str(student), label, typed, entry, given, str(note), place)
    if student == EVERYONE and (formula := _FORMULA.fullmatch(typed)):
        if read_as:
            raise InputError("those who fit a formula typed different numbers; give points or a note, not read_as")
        decisions.by_formula.append(decision._replace(typed=formula[1]))
    else:
        decisions.entries.append(decision)


def _entry_read_as(read_as: str, typed: str) -> Entry:
    entry = entry_read_as(read_as)
    # If the marker confirms the student's own figures, this is no date that the marker's spreadsheet made.
    return Entry(read_as) if entry.doubt and read_as in re.sub(r"\D", "", typed) else entry


def _about_file(source: str, student: str, typed: str, read_as: str, place: str) -> list[FileDecision]:
    contents = _CONTENTS.fullmatch(typed)
    if not contents:
        raise InputError("under typed, a row about a file keeps what review.xlsx had, or is empty")
    content, sender = contents.groups("")
    if (word := read_as.casefold()) in ("count", "combine"):
        return [FileDecision(source, content, str(student), place, True, sender, combines=word == "combine")]
    if owner := read_as or (student if loose_spelling(student) != loose_spelling(sender) else ""):
        return [FileDecision(source, content, "" if owner.casefold() == "ignore" else str(owner), place, False, sender)]
    return []


def _label(text: str, worth: Mapping[str, Q]) -> str:
    label = bare_words(text).replace(" ", "").removeprefix("q")
    if number := re.fullmatch(r"(?:points)?([0-9]{1,4})", label):
        label = points_label(int(number[1]))
    if label not in worth:
        raise InputError(f"this set has no blank {text[:40]!r}{did_you_mean(label, worth)}")
    return label


def entry_read_as(read_as: str) -> Entry:
    return Entry("") if read_as.casefold() == "blank" else entry_of(read_as)
