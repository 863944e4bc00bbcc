"""What every table of answers shares: the columns that say who sent a row and when, and rows out of place."""

import re
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from itertools import takewhile

from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import bare_words, filled_cells, first_filled, full_names, role, roles
from bayesquiz.grader.tables.times import read_times

OVERFLOW = "has more cells than the header, so answers may be under the wrong blanks; is there an unquoted comma?"

_EMAIL = re.compile(r"[^@\s\"]+@[^@\s\"]+\.\w+")
_IDENTIFYING = ("id", "bare id", "email", "login", "name", "first", "last", "sheet", "time")
_NO_ACCOUNT = ("anonymous", "anonym")
_SAMPLE_ROWS = 20


def identifying(header: Sequence[str]) -> int:
    """How many kinds of column about the sender a row would head."""
    return sum(role in _IDENTIFYING for role in roles(header))


def senders(table: Table, header: Row, rows: Sequence[Row], answer_columns: Container[int]) -> Iterator[Sender]:
    """Who sent each row and when, from the columns that do not hold answers."""
    columns = _sender_columns(header.cells, rows[:_SAMPLE_ROWS], answer_columns)
    title = _title_sender(table, header)
    ids = columns.get("id", []) + columns.get("bare id", [])
    accounts = columns.get("email", []) + columns.get("login", [])
    stamps = [first_filled(row.cells, columns["time"][:1]) for row in rows]
    for (_, cells, _), stamp, times in zip(rows, stamps, read_times(stamps), strict=True):
        yield Sender(
            ids=(*filled_cells(cells, ids), *title.ids),
            accounts=tuple(text for text in filled_cells(cells, accounts) if text.lower() not in _NO_ACCOUNT),
            names=tuple(full_names(cells, columns)),
            sheet_owner=first_filled(cells, columns.get("sheet", ())) or ("" if ids else title.sheet_owner),
            times=times if ":" in stamp or not times else _whole_day(times),
            unread_time="" if times or stamp == "-" else stamp,
        )


def _title_sender(table: Table, header: Row) -> Sender:
    """A student's own table may say whose it is above the header: `Student ID, 0042`."""
    above = [row.cells for row in takewhile(lambda row: row is not header, table.rows) if any(row.cells[1:2])]
    own = {role(cells[0]): cells[1] for cells in above if not role(cells[1])}
    ids = tuple(own[key] for key in ("id", "bare id", "email", "name") if key in own)
    return Sender(() if identifying(header.cells) else ids, sheet_owner=own.get("sheet", ""))


def _whole_day(ends: Sequence[datetime]) -> tuple[datetime, ...]:
    """A date with no time could be any moment of that day."""
    return ends[0].replace(hour=0, minute=0, second=0, microsecond=0), ends[-1]


def above_header(file: File, table: Table, header: Row, expected: Expected) -> list[Candidate]:
    """A fault for each student's row that is where a title would be, as when a table is sorted with its header."""
    note = "is above the header, so it was not read; move the header to the top"
    return [
        file.row_candidate(table, [row], Sender(sheet_owner=owner)).with_kind("fault", note)
        for row in takewhile(lambda row: row is not header, table.rows)
        if any(row.cells[1:]) and (owner := next((cell for cell in row.cells if cell in expected.sheets), ""))
        if not role(row.cells[0])
    ]


def _sender_columns(header: Sequence[str], sample: Sequence[Row], answers: Container[int]) -> dict[str, list[int]]:
    """By heading; forms translate theirs, so times and emails are also known by what the column holds."""
    columns = roles(header)

    def held(column: int) -> list[str]:
        usable = column < len(header) and column not in answers
        return [row.cells[column] for row in sample if usable and row.cells[column]]

    def holds_times(column: int) -> bool:
        return bool(texts := held(column)) and all(read_times(texts))

    def holds_emails(column: int) -> bool:
        return bool(texts := held(column)) and all(map(_EMAIL.fullmatch, texts))

    if bare_words(header[0]) == "id" and holds_times(1) and holds_times(2):
        # Microsoft Forms: a serial number that is nobody's id, then the times of starting and finishing.
        columns["bare id"].remove(0)
        columns["time"] = [2]
    elif any(heading.startswith("sis ") or heading == "completion time" for heading in map(bare_words, header)):
        columns.pop("bare id", None)
    if "time" not in columns:
        columns["time"] = [column for column in (*columns.get("bare time", ()), 0) if holds_times(column)]
    if "email" not in columns and "login" not in columns:
        is_class_list = columns.keys() & {"id", "bare id"} and not columns["time"]
        # Further right, an unknown column of emails could be a partner's or a tutor's.
        columns["email"] = [] if is_class_list else list(filter(holds_emails, range(4)))[:1]
    return columns
