"""A table with a row for each submission: a column for each blank, or one for a sheet's copied answers.

A teacher's table may also have a column for each exercise, holding the points that were given on paper.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import above_header, identifying, senders
from bayesquiz.grader.submissions.readers.labels import (
    absent_notice,
    bare_label,
    exercise_points,
    label_of,
    most_points,
    points_of,
)
from bayesquiz.grader.submissions.readers.wide_row import RowReader
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import filled_cells
from bayesquiz.grader.tables.model import HEADER_WITHIN_ROWS


def has_header(text: str, expected: Expected) -> bool:
    """Whether text that could not be split into rows was meant as a table."""
    cells = re.split(r"[,;\t]", text[:2000].partition("\n")[0])
    return any(label_of(cell.strip('" \r'), expected.labels) in expected.labels for cell in cells)


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """The candidates of each row, then one for each column that is headed like a blank which the set lacks."""
    labels = set(expected.labels)
    keys = dict.fromkeys([*expected.labels, *map(exercise_points, expected.labels)])

    def score(cells: Sequence[str]) -> int:
        if any(map(_is_pasted, cells)):
            return 0
        return identifying(cells) + sum(len(at) for key, at in _columns(cells, labels).items() if key in keys)

    if not (found := table.headed(score)):
        return []
    header, rows = found
    if sections := _sections(table, header, score):
        return [candidate for section in sections for candidate in read(file, section, expected)]
    columns = _columns(header.cells, labels)
    known = {label: columns.pop(label) for label in keys if label in columns}
    pasted = _pasted_columns(header, rows)
    if not (known or (pasted and len(header.cells) > 1)) or _is_list(header, rows, labels):
        return []
    if not rows:
        return [file.table_candidate(table, "attachment", "has a header but no rows")]
    place = file.place(table)
    points = {label: most_points(header.cells[at[0]]) for label, at in known.items() if label not in labels}
    reader = RowReader(expected, place, known, points, pasted, len(rows) == 1, _is_a_markers(file, table, expected))
    strays = [_stray_column(file, table, [header, *rows], label, at) for label, at in columns.items()]
    return [*above_header(file, table, header, expected), *_rows(file, table, header, rows, reader), *strays]


def _is_pasted(cell: str) -> bool:
    return answers_json.MARK in cell and "{" in cell


def _pasted_columns(header: Row, rows: Sequence[Row]) -> list[int]:
    return [at for at in range(len(header.cells)) if any(_is_pasted(row.cells[at]) for row in rows)]


def _columns(header: Sequence[str], labels: Container[str]) -> dict[str, list[int]]:
    """The columns headed like each blank, or like an exercise's points, whether or not the set has it."""
    columns: dict[str, list[int]] = {}
    headings = set(header)
    for column, heading in enumerate(header):
        # A form's own score and feedback, in whatever language, follow the question's title in square brackets.
        title, _, aside = heading.rpartition(" [")
        if title and title in headings and aside.endswith("]") and not label_of(aside, labels):
            continue
        if label := points_of(heading) or label_of(heading, labels):
            columns.setdefault(label, []).append(column)
    return columns


def _sections(table: Table, header: Row, score: Callable[[Sequence[str]], int]) -> list[Table]:
    """The tables that were pasted one under another, whose columns may be in different orders; none if it is one."""
    headings = set(header.cells) - {""}
    similar = ((at, row.cells) for at, row in enumerate(table.rows) if not headings.isdisjoint(row.cells))
    starts = [at for at, cells in similar if score(cells) > identifying(cells) > 0][1:]
    return [table._replace(rows=table.rows[start:end]) for start, end in pairwise([0, *starts, None]) if starts]


def _is_list(header: Row, rows: Sequence[Row], labels: set[str]) -> bool:
    """Lines such as `1a: 9/14` are not a header over answers, though the first looks like one."""
    if identifying(header.cells):
        return False
    if (len(header.cells) == 1 or not rows) and not bare_label(header.cells[0], labels):
        return True
    columns = [column for column, heading in enumerate(header.cells) if label_of(heading, labels)]
    return any(label_of(row.cells[column], labels) in labels for row in rows[:5] for column in columns)


def _rows(file: File, table: Table, header: Row, rows: Sequence[Row], reader: RowReader) -> Iterator[Candidate]:
    place, columns = reader.place, reader.columns
    unscored = [label for label in reader.expected.labels if exercise_points(label) not in reader.points]
    notices = absent_notice(place, unscored, columns) if columns and not reader.pasted else ()
    notices += tuple(f"{place} has {len(at)} columns for {label}." for label, at in columns.items() if len(at) > 1)
    answer_columns = {column for at in columns.values() for column in at}
    for row, sender in zip(rows, senders(table, header, rows, answer_columns, reader.expected), strict=True):
        yield from reader.read(
            row, file.row_candidate(table, [row], sender)._replace(notices=notices, is_markers=reader.is_a_markers)
        )


def _is_a_markers(file: File, table: Table, expected: Expected) -> bool:
    """Students must not be able to give anyone points, and can neither write in `private` nor know the stamp."""
    if expected.private and file.batch == str(expected.private):
        return True
    cells = (cell for row in table.rows[:HEADER_WITHIN_ROWS] for cell in row.cells)
    return bool(expected.stamp) and any(expected.stamp in cell for cell in cells)


def _stray_column(file: File, table: Table, rows: Sequence[Row], label: str, columns: Sequence[int]) -> Candidate:
    """A column of answers to a blank that the set lacks: a mistyped heading, or another set's table."""
    cells = [cell for row in rows for cell in filled_cells(row.cells, columns)]
    source = f"{file.place(table)} column {label}"
    note = f"is headed like a blank, but this set has no {label}; mend the heading, or check that it is this set's"
    column = file.row_candidate(table, [Row(0, cells)], Sender())._replace(source=source, kind="fault", note=note)
    if len(cells) > len(columns):
        return column
    return column._replace(kind="ignored", notices=(f"{source} is empty, and this set has no such blank.",))
