"""Reading a class list into students. What differs between course systems is in `systems`."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo
from pathlib import Path

from msgspec.structs import replace

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.roster.formats import (
    ACCOUNTS,
    IDENTIFYING,
    Columns,
    assignment_title,
    columns_of,
    headed_by_emails,
    student_rows,
    system_of,
)
from bayesquiz.grader.roster.students import Roster, Student
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.tables import Converted, Row, Table, read_table
from bayesquiz.grader.tables.headers import filled_cells, first_filled, full_names, roles
from bayesquiz.grader.tables.times import read_time, read_times

MAX_ID_LENGTH = 200
_LIKE_AN_ID = re.compile(r"[A-Za-z]?[0-9]+|[^@\s]+@\S+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")


def read_roster(path: Path, zone: tzinfo | None = None) -> Roster:
    """The students on every worksheet of a class list. Their deadlines are in `zone`, or else this computer's.

    Raises `InputError`, with the line, for a list that is unclear.
    """
    tables = [table for table in read_table(path) if table.rows]
    lists = headed_lists(tables)
    roster = _roster_of(tables, lists, path, zone) if lists else _bare_list(tables, path)
    names = (student.name_or_id for student in roster.students)
    doubts = (Notice("roster", text) for table in tables[:1] for text in table.encoding_doubts(path.name, names))
    return replace(roster, notices=(*doubts, *roster.notices))


def headed_lists(tables: Sequence[Table]) -> list[tuple[Table, Row, list[Row]]]:
    """Each table that lists students under headings, with its header and the rows below that."""
    return [
        (table, *found)
        for table in tables
        if (found := table.headed(_header_score) or headed_by_emails(table)) and found[1]
    ]


def _roster_of(
    tables: Sequence[Table], lists: Sequence[tuple[Table, Row, list[Row]]], path: Path, zone: tzinfo | None
) -> Roster:
    notices = _worksheet_notices(tables, [table for table, _, _ in lists], path)
    students: list[tuple[Row, Student]] = []
    for table, header, rows in lists:
        if titles := [row for row in table.rows if row.line < header.line]:
            lines = f"line {titles[0].line}" + (f" to line {titles[-1].line}" if titles[1:] else "")
            notices.append(Notice("roster", f"{path.name}: {lines}, above the header, was taken as a title."))
        students += _students(header.cells, rows, path, zone, notices)
    headings = lists[0][1].cells
    system = system_of(headings)
    assignments = tuple(heading for heading in headings if assignment_title(SYSTEMS[system].class_list, heading))
    return Roster(_distinct(students, path), system, assignments, tuple(notices))


def _worksheet_notices(tables: Sequence[Table], used: Sequence[Table], path: Path) -> list[Notice]:
    texts = [f"the worksheet {each.name!r} lists no students and was not used" for each in tables if each not in used]
    if len(used) > 1:
        texts.append(f"students come from the worksheets {', '.join(table.name for table in used)}")
    return [Notice("roster", f"{path.name}: {text}.") for text in texts]


def _header_score(cells: Sequence[str]) -> int:
    known = sum(role in IDENTIFYING for role in roles(cells))
    # Width tells a header from a title such as "Students" above it.
    return known and known * 1000 + sum(map(bool, cells))


def _bare_list(tables: Sequence[Table], path: Path) -> Roster:
    """One column with no heading: each line is a student."""
    rows = [row for table in tables for row in table.rows]
    if not rows or (len(rows) == 1 and _header_score(rows[0].cells)):
        raise InputError("lists no students; add a row for each", path)
    if any(sum(map(bool, row.cells)) > 1 for row in rows):
        cause = "has no column headed id, student, login, email or name; add a header row such as: id,name,email"
        raise InputError(cause, path, rows[0].line)
    first, *rest = ids = [_checked(next(filter(None, row.cells)), path, row) for row in rows]
    students = [(row, Student(text, email=text if "@" in text else "")) for row, text in zip(rows, ids, strict=True)]
    is_heading = _is_heading(first, rest)
    notice = f"{path.name}: its first line, {first!r}, was taken as a {'heading' if is_heading else 'student'}."
    notices = () if _LIKE_AN_ID.fullmatch(first) else (Notice("roster", notice, "" if is_heading else first),)
    return Roster(_distinct(students[is_heading:], path), notices=notices)


def _is_heading(first: str, rest: Sequence[str]) -> bool:
    return len(rest) > 1 and all(map(_LIKE_AN_ID.fullmatch, rest)) and not re.search(r"^\S*[0-9@]\S*$", first)


def _students(
    header: Sequence[str], rows: list[Row], path: Path, zone: tzinfo | None, notices: list[Notice]
) -> list[tuple[Row, Student]]:
    layout = SYSTEMS[system_of(header)].class_list
    columns = columns_of(layout, header, rows)
    rows = student_rows(layout, header, rows, columns, path, notices)
    students = []
    for row, due in zip(rows, _dues(rows, columns.get("due", []), path, zone), strict=True):
        if row.overflows:
            if len(header) > 1 or "name" not in columns:
                cause = "has more cells than the header; put quotation marks round any cell that holds a comma"
                raise InputError(cause, path, row.line)
            row = Row(row.line, [", ".join(filter(None, row.cells))])
        students.append((row, _student(header, row, columns, due, path, layout.id_prefix)))
    return students


def _student(
    header: Sequence[str], row: Row, columns: Columns, due: datetime | None, path: Path, id_prefix: str
) -> Student:
    cells = [cell.removeprefix(id_prefix) for cell in row.cells] if id_prefix else row.cells
    ids, logins, emails, hidden_ids = (filled_cells(cells, columns.get(role, ())) for role in ACCOUNTS)
    names = full_names(row.cells, columns)
    known_by = ids + logins + emails or names or hidden_ids
    if not known_by:
        raise InputError("has no id, login, email or name; fill one in or delete the row", path, row.line)
    own_id = _checked(known_by[0], path, row)
    name, login = next(iter(names), ""), next(iter(logins), "")
    contacts = filled_cells(cells, columns.get("contact", ()))
    email = next(iter(emails + contacts + [text for text in known_by if "@" in text]), "")
    aliases = dict.fromkeys(str(text) for text in known_by + hidden_ids if text not in (own_id, login, email))
    identity = {str(header[column]): str(row.cells[column]) for column in columns["identity"]}
    section = " ".join(first_filled(row.cells, columns.get("section", ())).split())
    return Student(own_id, " ".join(name.split()), str(email), str(login), tuple(aliases), identity, due, section)


def _checked(own_id: str, path: Path, row: Row) -> str:
    if isinstance(own_id, Converted) or _ROUNDED.fullmatch(own_id):
        cause = f"a spreadsheet has turned this id into {own_id!r}; format the column as Text and type it again"
        raise InputError(cause, path, row.line)
    if len(own_id) > MAX_ID_LENGTH:
        raise InputError(f"this id is longer than the limit of {MAX_ID_LENGTH} characters", path, row.line)
    if not loose_spelling(own_id):
        raise InputError("this id has no visible characters; fill it in or delete the row", path, row.line)
    return " ".join(own_id.split())


def _dues(rows: Sequence[Row], columns: Sequence[int], path: Path, zone: tzinfo | None) -> list[datetime | None]:
    texts = [first_filled(row.cells, columns) for row in rows]
    dues: list[datetime | None] = []
    for row, text, readings in zip(rows, texts, read_times(texts, zone), strict=True):
        try:
            dues.append(None if not text else readings[0] if len(readings) == 1 else read_time(text, zone=zone))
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
