"""Reading a class list: a plain one, a Canvas gradebook, or Moodle's participants or grading worksheet."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.roster.students import Roster, Student
from bayesquiz.grader.tables import Converted, Row, Table, read_table
from bayesquiz.grader.tables.headers import bare_words, filled_cells, full_names, roles
from bayesquiz.grader.tables.times import read_time, read_times

System = Literal["canvas", "moodle", "plain"]

MAX_ID_LENGTH = 200
_IDENTIFYING = ("id", "bare id", "login", "email", "name", "first", "last", "participant")
_CANVAS_IDENTITY = {"student", "lastname", "firstname", "id", "sis user id", "sis login id", "section"}
_CANVAS_IDENTITY |= {"integration id", "root account"}
_CANVAS_ASSIGNMENT = re.compile(r".* \(\d+\)", re.DOTALL)
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_LIKE_AN_ID = re.compile(r"[A-Za-z]?[0-9]+|[^@\s]+@\S+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")


def read_roster(path: Path) -> Roster:
    tables = [table for table in read_table(path) if table.rows]
    lists = [(table, found) for table in tables if (found := table.headed(_header_score)) and found[1]]
    if not lists:
        return _bare_list(tables, path)
    students: list[tuple[Row, Student]] = []
    notices = [
        Notice("roster", f"{path.name}: the worksheet {table.name!r} lists no students and was not used.")
        for table in tables
        if all(table is not used for used, _ in lists)
    ]
    if len(lists) > 1:
        notices.append(
            Notice("roster", f"{path.name}: students come from the worksheets {', '.join(t.name for t, _ in lists)}.")
        )
    for table, (header, rows) in lists:
        if titles := [row for row in table.rows if row.line < header.line]:
            lines = f"line {titles[0].line}" + (f" to line {titles[-1].line}" if titles[1:] else "")
            notices.append(Notice("roster", f"{path.name}: {lines}, above the header, was taken as a title."))
        students += _students(header.cells, rows, path, notices)
    header = lists[0][1][0]
    system = _system(header.cells)
    assignments = tuple(filter(_CANVAS_ASSIGNMENT.fullmatch, header.cells)) if system == "canvas" else ()
    return Roster(_distinct(students, path), system, assignments, tuple(notices))


def _header_score(cells: Sequence[str]) -> int:
    known = sum(role in _IDENTIFYING for role in roles(cells))
    # Width tells a header from a title such as "Students" above it.
    return known and known * 1000 + sum(map(bool, cells))


def _system(header: Sequence[str]) -> System:
    headings = set(map(bare_words, header))
    if {"id", "section"} <= headings and headings & {"student", "lastname"}:
        canvas_order = bare_words(header[0]) in ("student", "lastname") and "ID" in header[1:3]
        if canvas_order or "sis login id" in headings:
            return "canvas"
    if {"identifier", "full name"} <= headings or {"first name", "email address", "groups"} <= headings:
        return "moodle"
    return "plain"


def _bare_list(tables: Sequence[Table], path: Path) -> Roster:
    """One column with no heading: each line is a student."""
    rows = [row for table in tables for row in table.rows]
    if not rows or (len(rows) == 1 and _header_score(rows[0].cells)):
        raise InputError("lists no students; add a row for each", path)
    if any(sum(map(bool, row.cells)) > 1 for row in rows):
        cause = "has no column headed id, student, login, email or name; add a header row such as: id,name,email"
        raise InputError(cause, path, rows[0].line)
    students = []
    for row in rows:
        text = _checked(next(filter(None, row.cells)), path, row)
        students.append((row, Student(text, email=text if "@" in text else "")))
    first, *rest = (student.id for _, student in students)
    is_heading = len(rest) > 1 and all(map(_LIKE_AN_ID.fullmatch, rest)) and not re.search(r"^\S*[0-9@]\S*$", first)
    notice = f"{path.name}: its first line, {first!r}, was taken as a {'heading' if is_heading else 'student'}."
    notices = () if _LIKE_AN_ID.fullmatch(first) else (Notice("roster", notice),)
    return Roster(_distinct(students[is_heading:], path), notices=notices)


def _students(header: Sequence[str], rows: list[Row], path: Path, notices: list[Notice]) -> list[tuple[Row, Student]]:
    columns = roles(header)
    kept = sorted(column for role in _IDENTIFYING for column in columns.get(role, ()))
    ids, others = columns.get("id", []) + columns.get("bare id", []), columns.get("participant", [])
    named = [column for column in ids if bare_words(header[column]) == "student"]
    if _system(header) == "canvas":
        kept = [column for column, heading in enumerate(header) if bare_words(heading) in _CANVAS_IDENTITY]
        # Students never see Canvas's own `ID`.
        others = columns["bare id"] + [column for column in kept if bare_words(header[column]) == "integration id"]
        ids = [column for column in columns.get("id", ()) if column not in named]
        columns["name"] = named
        rows = _canvas_students(rows, columns, path, notices)
    elif named and len(ids) > 1 and "name" not in columns and any(" " in row.cells[named[0]] for row in rows):
        ids, columns["name"] = [column for column in ids if column not in named], named
    students = []
    for row, due in zip(rows, _dues(rows, columns.get("due", []), path), strict=True):
        if row.overflows:
            if len(header) > 1 or "name" not in columns:
                cause = "has more cells than the header; put quotation marks round any cell that holds a comma"
                raise InputError(cause, path, row.line)
            row = Row(row.line, [", ".join(filter(None, row.cells))])
        cells = row.cells
        logins, emails = filled_cells(cells, columns.get("login", ())), filled_cells(cells, columns.get("email", ()))
        names = full_names(cells, columns)
        known_by = filled_cells(cells, ids) + logins + emails or names or filled_cells(cells, others)
        if not known_by:
            raise InputError("has no id, login, email or name; fill one in or delete the row", path, row.line)
        own_id = _checked(known_by[0], path, row)
        name, login = next(iter(names), ""), next(iter(logins), "")
        email = next(iter(emails), "") or next((text for text in known_by if "@" in text), "")
        aliases = dict.fromkeys(str(text) for text in known_by + filled_cells(cells, others))
        extra = tuple(alias for alias in aliases if alias not in (own_id, login, email))
        identity = {str(header[column]): str(cells[column]) for column in kept}
        students.append((row, Student(own_id, " ".join(name.split()), str(email), str(login), extra, identity, due)))
    return students


def _canvas_students(rows: list[Row], columns: dict[str, list[int]], path: Path, notices: list[Notice]) -> list[Row]:
    kept = []
    for row in rows:
        name, logins = next(iter(full_names(row.cells, columns)), ""), filled_cells(row.cells, columns.get("login", ()))
        identifiers = logins + filled_cells(row.cells, columns["bare id"])
        if not identifiers and bare_words(name) in ("", "points possible"):
            continue
        if any(map(_CANVAS_TEST_LOGIN.fullmatch, logins)) or (not logins and name in ("Student, Test", "Test Student")):
            notices.append(Notice("roster", f"{path.name}:{row.line}: Canvas's test student is left out."))
        else:
            kept.append(row)
    return kept


def _checked(own_id: str, path: Path, row: Row) -> str:
    if isinstance(own_id, Converted) or _ROUNDED.fullmatch(own_id):
        cause = f"a spreadsheet has turned this id into {own_id!r}; format the column as Text and type it again"
        raise InputError(cause, path, row.line)
    if len(own_id) > MAX_ID_LENGTH:
        raise InputError(f"this id is longer than the limit of {MAX_ID_LENGTH} characters", path, row.line)
    if not loose_spelling(own_id):
        raise InputError("this id has no visible characters; fill it in or delete the row", path, row.line)
    return " ".join(own_id.split())


def _dues(rows: Sequence[Row], columns: Sequence[int], path: Path) -> list[datetime | None]:
    texts = [next(iter(filled_cells(row.cells, columns)), "") for row in rows]
    dues: list[datetime | None] = []
    for row, text, readings in zip(rows, texts, read_times(texts), strict=True):
        try:
            dues.append(None if not text else readings[0] if len(readings) == 1 else read_time(text))
        except InputError as error:
            raise InputError(f"due: {error.cause}", path, row.line) from None
    return dues


def _distinct(students: Sequence[tuple[Row, Student]], path: Path) -> tuple[Student, ...]:
    if not students:
        raise InputError("lists no students; add a row for each", path)
    seen: dict[str, tuple[int, str]] = {}
    for row, student in students:
        key = loose_spelling(student.id)
        if key in seen:
            line, other = seen[key]
            spelled = "" if other == student.id else f", as {other!r}"
            cause = f"{student.id!r} is listed twice (also on line {line}{spelled})"
            raise InputError(f"{cause}; delete one row, or give each student their own id", path, row.line)
        seen[key] = row.line, student.id
    return tuple(student for _, student in students)
