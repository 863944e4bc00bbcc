"""A class list as someone types or pastes it, with a student on each line and no headings."""

import re

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.roster.formats import IDENTIFYING
from bayesquiz.grader.tables.delimited import csv_text
from bayesquiz.grader.tables.headers import role

_EMAIL = re.compile(r"(?:mailto:)?([^\s@<>()\[\],;|\"]+@[^\s@<>()\[\],;|\"]+\.\w+)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
_BETWEEN_CELLS = re.compile(r"[,;\t|]")
_NOT_IN_A_NAME = re.compile(r'[<>\[\]"“”]|\(\s*\)')
_ID = re.compile(r"[^\s,;|()<>\"]*\d[^\s,;|()<>\"]*")
_LONG_NUMBER = re.compile(r"\d{3}")
_COLUMNS = ("id", "name", "email")
_ONE_EACH = "put each student on a line of their own or, for other columns, put headings on the first line"


def as_table(typed: str) -> str:
    """CSV with headings. Text whose first line has headings already is left as it is.

    A line has a name, an id with a digit in it and an email, in any order, or only some of them.
    """
    lines = [(number, line.strip()) for number, line in enumerate(typed.splitlines(), 1) if line.strip()]
    cells = _BETWEEN_CELLS.split(lines[0][1]) if lines else []
    if any(role(cell) in IDENTIFYING for cell in cells):
        if cells[1:] or "<" not in typed:
            return typed
        del lines[0]
    students = _students(lines)
    header = [name for name in _COLUMNS if any(each[name] for each in students)]
    return csv_text(header, ([each[name] for name in header] for each in students))


def _students(lines: list[tuple[int, str]]) -> list[dict[str, str]]:
    students: dict[str, dict[str, str]] = {}
    for number, line in lines:
        for student in (_student(each, number) for each in _people(_BULLET.sub("", line))):
            known_by = student["id"] or student["email"] or student["name"]
            if students.setdefault(loose_spelling(known_by), student) is not student:
                raise InputError(f"{known_by!r} is listed twice; delete one, or give each an id", line=number)
    return list(students.values())


def _people(line: str) -> list[str]:
    """The recipients of an email come on one line, each ending with their address."""
    ends = [found.end() for found in _EMAIL.finditer(line)]
    if len(ends) < 2 or re.search(r"\w", line[ends[-1] :]):
        return [line]
    return [line[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _student(text: str, line: int) -> dict[str, str]:
    emails, rest = _EMAIL.findall(text), _EMAIL.sub("", text)
    ids, rest = _ids_and_rest(rest)
    cells = (" ".join(cell.split()).strip(" -–:") for cell in _BETWEEN_CELLS.split(_NOT_IN_A_NAME.sub("", rest)))
    names = [cell for cell in cells if cell]
    if emails[1:] or ids[1:] or _is_several(names, has_account=bool(ids or emails)):
        raise InputError(f"this seems to be more than one student; {_ONE_EACH}", line=line)
    if "@" in rest or not (emails or ids or names):
        raise InputError(f"{text!r} is not a name, an id or a whole email address", line=line)
    return {"id": "".join(ids), "name": (", " if "," in rest else " ").join(names), "email": "".join(emails)}


def _ids_and_rest(text: str) -> tuple[list[str], str]:
    """An id that has a cell to itself is the only one: a digit or two elsewhere are part of the name."""
    cells = [cell.strip() for cell in _BETWEEN_CELLS.split(text)]
    alone = [cell for cell in cells if _ID.fullmatch(cell)]
    if len(alone) == 1:
        rest = ("," if "," in text else " ; ").join(cell for cell in cells if cell not in alone)
        if not _LONG_NUMBER.search(rest):
            return alone, rest
    return _ID.findall(text), _ID.sub("", text)


def _is_several(names: list[str], *, has_account: bool) -> bool:
    """“Newman, Nora Jane” is one student. “Ada Byron, Ben Okri” may be two, and must be said more clearly."""
    return len(names) > 2 or (len(names) == 2 and not has_account and all(" " in name for name in names))
