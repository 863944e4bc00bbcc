"""What every table of answers shares: the columns that say who sent a row and when, and rows out of place."""

from collections.abc import Container, Iterator, Sequence
from datetime import UTC, datetime, time
from itertools import takewhile

from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import EMAIL, bare_words, filled_cells, first_filled, full_names, role, roles
from bayesquiz.grader.tables.times import looks_like_time, read_times

OVERFLOW = "has more cells than the header, so answers may be under the wrong blanks; is there an unquoted comma?"

_IDENTIFYING = ("id", "bare id", "email", "login", "name", "first", "last", "sheet", "time")
_NO_ACCOUNT = ("anonymous", "anonym")
_SAMPLE_ROWS = 20

_Held = dict[int, list[str]]
"""The first filled cells of some columns."""


def identifying(header: Sequence[str]) -> int:
    """How many kinds of column about the sender a row would head."""
    return sum(role in _IDENTIFYING for role in roles(header))


def senders(
    table: Table, header: Row, rows: Sequence[Row], answer_columns: Container[int], expected: Expected
) -> Iterator[Sender]:
    """Who sent each row and when, from the columns that do not hold answers."""
    columns = _sender_columns(header.cells, rows[:_SAMPLE_ROWS], answer_columns, expected)
    title = _title_sender(table, header)
    ids = columns.get("id", []) + columns.get("bare id", [])
    accounts = columns.get("email", []) + columns.get("login", [])
    stamps = [first_filled(row.cells, columns["time"][:1]) for row in rows]
    for (_, cells, _), stamp, times in zip(rows, stamps, read_times(stamps, expected.zone), strict=True):
        yield Sender(
            ids=(*filled_cells(cells, ids), *title.ids),
            accounts=tuple(text for text in filled_cells(cells, accounts) if text.lower() not in _NO_ACCOUNT),
            names=tuple(full_names(cells, columns)),
            sheet_owner=first_filled(cells, columns.get("sheet", ())) or ("" if ids else title.sheet_owner),
            times=times if not times or not _is_end_of_day(times[0]) else _whole_day(times),
            unread_time="" if times or stamp == "-" else stamp,
        )


def _title_sender(table: Table, header: Row) -> Sender:
    """A student's own table may say whose it is above the header: `Student ID, 0042`."""
    above = [row.cells for row in takewhile(lambda row: row is not header, table.rows) if any(row.cells[1:2])]
    own = {role(cells[0]): cells[1] for cells in above if not role(cells[1])}
    ids = tuple(own[key] for key in ("id", "bare id", "email", "name") if key in own)
    return Sender(() if identifying(header.cells) else ids, sheet_owner=own.get("sheet", ""))


def _is_end_of_day(moment: datetime) -> bool:
    return moment.time() == time.max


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


def _sender_columns(
    header: Sequence[str], sample: Sequence[Row], answers: Container[int], expected: Expected
) -> dict[str, list[int]]:
    """Forms translate their headings, so times, emails and the roster's ids are also known by what a column holds."""
    columns = roles(header)
    held = _first_cells(sample, [at for at in range(len(header)) if at not in answers])
    timed = [at for at, texts in held.items() if 2 * sum(map(looks_like_time, texts)) >= len(texts)]
    if bare_words(header[0]) == "id" and timed[:2] == [1, 2]:
        # Microsoft Forms: a serial number that is nobody's id, then the times of starting and finishing.
        columns["bare id"].remove(0)
        columns["time"] = [2]
    elif any(heading.startswith("sis ") or heading == "completion time" for heading in map(bare_words, header)):
        columns.pop("bare id", None)
    unknown = {at: texts for at, texts in held.items() if not role(header[at])}
    if "time" not in columns:
        # Forms put their own columns first. After the answers, a time could be when a teacher typed them in.
        leading = unknown.keys() & takewhile(lambda at: at not in answers, range(len(header)))
        columns["time"] = _time_by_content(columns.get("bare time", []), timed, held, leading)
    if "email" not in columns and "login" not in columns:
        columns |= _sender_by_content(columns, unknown, expected)
    return columns


def _first_cells(sample: Sequence[Row], columns: Sequence[int]) -> _Held:
    return {at: texts for at in columns if (texts := [row.cells[at] for row in sample if row.cells[at]])}


def _time_by_content(headed: Sequence[int], timed: Sequence[int], held: _Held, unknown: Container[int]) -> list[int]:
    """`timed` columns hold times of day. Bare dates count only in the first column, or one `headed` like `Date`."""
    if found := [at for at in timed if at in unknown or at in headed]:
        # Side by side are the times of starting and finishing, and the second matters.
        return [found[0] + 1 if found[0] + 1 in found else found[0]]
    return [at for at in (*headed, 0) if at in held and all(read_times(held[at], UTC))]


def _sender_by_content(known: dict[str, list[int]], unknown: _Held, expected: Expected) -> dict[str, list[int]]:
    """The column of the senders' emails, or else of their ids, where no heading gives one."""
    # Further right, an unknown column of emails could be a partner's or a tutor's.
    emails = [at for at, texts in unknown.items() if at < 4 and all(map(EMAIL.fullmatch, texts))][:1]
    if known.get("id") or known.get("bare id"):
        return {"email": emails if known["time"] else []}
    return {"email": emails} if emails or not unknown else {"id": _roster_ids(unknown, expected)[:1]}


def _roster_ids(unknown: _Held, expected: Expected) -> list[int]:
    """The columns that mostly hold ids, exactly as the roster writes them."""
    ids = expected.long_ids
    return [at for at, texts in unknown.items() if 2 * sum(text in ids for text in texts) > len(texts)]
