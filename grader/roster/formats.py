"""What the columns and rows of a class list mean, going by its course system's description or by what they hold."""

import re
from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.students import System
from bayesquiz.grader.roster.systems import SYSTEMS, ClassList
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import EMAIL, bare_words, filled_cells, full_names, role
from bayesquiz.grader.tables.model import HEADER_WITHIN_ROWS

IDENTIFYING = ("id", "bare id", "login", "email", "name", "first", "last", "participant")
ACCOUNTS = ("id", "login", "email", "participant")

Columns = dict[str, list[int]]
"""The columns in each role of `headers.roles`. `participant` has ids that students never see, `contact` emails that
were not headed as such, and `identity` all that a gradebook must repeat."""

_NUMBER = re.compile(r"[A-Za-z]{0,2}[0-9]{4,}")
_NAME = re.compile(r"[^\d@]*[^\d@A-Z][^\d@]*|[A-Z]{2,}")
_SECTIONS = ("sections?(?: name| number)?", "(?:tutorial|seminar|lab|recitation)(?: group| section)?", "groups?")
_ABOUT_ASSIGNMENTS = ("date", "points", "points possible", "class average")


def system_of(header: Sequence[str]) -> System:
    headings = f"|{'|'.join(map(bare_words, header))}|"
    return next(
        name for name, each in SYSTEMS.items() if any(re.search(sign, headings) for sign in each.class_list.signs)
    )


def headed_by_emails(table: Table) -> tuple[Row, list[Row]] | None:
    """In a language whose headings are unknown, the header is the row above the first email."""
    rows = table.rows[:HEADER_WITHIN_ROWS]
    first = next((at for at, row in enumerate(rows) if any(map(EMAIL.fullmatch, row.cells))), 0)
    if not first:
        return None
    column = next(at for at, cell in enumerate(rows[first].cells) if EMAIL.fullmatch(cell))
    # Students who have no email may come first.
    headers = [row.cells for row in rows[:first] if any(row.cells[column:][:1]) and sum(map(bool, row.cells)) > 1]
    return table.headed(lambda cells: cells == headers[-1]) if headers else None


def columns_of(layout: ClassList, header: Sequence[str], rows: Sequence[Row]) -> Columns:
    headings = list(map(bare_words, header))
    columns: Columns = {}
    for at, heading in enumerate(headings):
        columns.setdefault(layout.roles.get(heading) or role(header[at]), []).append(at)
    columns |= _by_content(columns, rows)
    columns["section"] = [
        at for word in _SECTIONS for at, heading in enumerate(headings) if re.fullmatch(word, heading)
    ]
    identifying = sorted(at for each in IDENTIFYING for at in columns.get(each, ()))
    repeated = [at for at, heading in enumerate(headings) if layout.identity and re.fullmatch(layout.identity, heading)]
    columns["identity"] = repeated or identifying
    return columns | _ids_and_names(columns, headings, rows)


def _ids_and_names(columns: Columns, headings: Sequence[str], rows: Sequence[Row]) -> Columns:
    ids = columns.get("id", []) + columns.get("bare id", [])
    named = [at for at in ids if headings[at] == "student"]
    # Beside another id, a column headed `student` may hold names.
    if named and len(ids) > 1 and "name" not in columns and any(" " in row.cells[named[0]] for row in rows):
        return {"id": [at for at in ids if at not in named], "name": named}
    return {"id": ids}


def _by_content(known: Columns, rows: Sequence[Row]) -> Columns:
    """Roles for columns whose headings say nothing. They never displace what a known heading identifies students by."""

    def holding(pattern: re.Pattern[str], *, distinct: bool) -> list[int]:
        held = {at: [row.cells[at] for row in rows if row.cells[at]] for at in known.get("", ())}
        fitting = [at for at, cells in held.items() if cells and all(map(pattern.fullmatch, cells))]
        return [at for at in fitting if not distinct or len(set(held[at])) == len(held[at])]

    emails = known.get("email") or holding(EMAIL, distinct=True)[:1]
    if not emails:
        return {}
    found = {"contact": emails}
    if known.keys().isdisjoint(IDENTIFYING):
        found |= {"email": emails, "id": [at for at in holding(_NUMBER, distinct=True) if at < emails[0]][:1]}
    if known.keys().isdisjoint(("name", "first", "last")):
        names = [at for at in holding(_NAME, distinct=False) if at < emails[0]]
        found |= {part: [at] for part, at in zip(("first", "last"), names, strict=False)}
    return found


def student_rows(
    layout: ClassList, header: Sequence[str], rows: Sequence[Row], columns: Columns, path: Path, notices: list[Notice]
) -> list[Row]:
    """The rows that are real students."""
    accounts = [at for each in ACCOUNTS for at in columns.get(each, ())]
    headings = list(map(bare_words, header))
    tests = [(headings.index(name), pattern, who) for name, pattern, who in layout.not_students if name in headings]
    kept: list[Row] = []
    for row in rows:
        if who := next((who for at, pattern, who in tests if re.fullmatch(pattern, row.cells[at])), ""):
            notices.append(Notice("roster", f"{path.name}:{row.line}: {who} is left out."))
        elif filled_cells(row.cells, accounts) or _is_named_student(
            row, columns, is_early=layout.needs_account and not kept
        ):
            kept.append(row)
    return kept


def _is_named_student(row: Row, columns: Columns, *, is_early: bool) -> bool:
    """Whether a row with no account could be a student's. Gradebooks put rows about assignments above the students."""
    return not is_early and bare_words(next(iter(full_names(row.cells, columns)), "")) not in _ABOUT_ASSIGNMENTS


def assignment_title(layout: ClassList, heading: str) -> str:
    """Empty unless the course system would take marks back under this heading."""
    match = re.fullmatch(layout.assignment, heading, re.DOTALL) if layout.assignment else None
    return match["title"] if match else ""
