"""A table with a row for each submission: a column for each blank, or one for a sheet's copied answers.

A teacher's table may also have a column for each exercise, holding the points that were given on paper.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise

from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.lms_filenames import envelope_of
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import (
    OVERFLOW,
    above_header,
    absent_notice,
    bare_label,
    exercise_points,
    identifying,
    label_of,
    points_of,
    senders,
)
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import filled_cells

_SHARE = re.compile(r"[\d.,]+ *(?:/.*|%)")
_NOT_A_MARKERS = (
    "gives points for an exercise, but may have come from a student; if the points are a marker's, assign it to the "
    "student, or enter them in the set's private/entry.xlsx"
)


def has_header(text: str, expected: Expected) -> bool:
    """Whether text that could not be split into rows was meant as a table."""
    cells = re.split(r"[,;\t]", text[:2000].partition("\n")[0])
    return any(label_of(cell.strip('" \r'), expected.labels) in expected.labels for cell in cells)


def read(file: File, table: Table, expected: Expected) -> list[Parcel]:
    labels = set(expected.labels)
    keys = dict.fromkeys([*expected.labels, *map(exercise_points, expected.labels)])

    def key_of(heading: str) -> str:
        return points_of(heading) or label_of(heading, labels)

    def score(cells: Sequence[str]) -> int:
        if any(answers_json.MARK in cell and "{" in cell for cell in cells):
            return 0
        return identifying(cells) + sum(key_of(cell) in keys for cell in cells)

    if not (found := table.headed(score)):
        return []
    header, rows = found
    # Tables pasted one under another may order their columns differently.
    headings = set(header.cells) - {""}
    similar = ((at, row.cells) for at, row in enumerate(table.rows) if not headings.isdisjoint(row.cells))
    if starts := [at for at, cells in similar if score(cells) > identifying(cells) > 0][1:]:
        sections = (table._replace(rows=table.rows[start:end]) for start, end in pairwise([0, *starts, None]))
        return [parcel for section in sections for parcel in read(file, section, expected)]
    columns: dict[str, list[int]] = {}
    for column, heading in enumerate(header.cells):
        if label := key_of(heading):
            columns.setdefault(label, []).append(column)
    known = {label: columns[label] for label in keys if label in columns}
    pasted = sorted(
        {at for row in rows for at, cell in enumerate(row.cells) if answers_json.MARK in cell and "{" in cell}
    )
    pasted = [column for column in pasted if column < len(header.cells)]
    if not (known or (pasted and len(header.cells) > 1)) or _is_list(header, rows, labels):
        return []
    if not rows:
        return [file.parcel(source=file.place(table), kind="attachment", note="has a header but no rows")]
    parcels = above_header(file, table, header, expected)
    parcels += _rows(file, table, expected, header, rows, known, pasted)
    return parcels + list(_remarks(file, table, keys, header, rows, columns))


def _is_list(header: Row, rows: Sequence[Row], labels: set[str]) -> bool:
    """Lines such as `1a: 9/14` are not a header over answers, though the first looks like one."""
    if identifying(header.cells):
        return False
    if (len(header.cells) == 1 or not rows) and not bare_label(header.cells[0], labels):
        return True
    columns = [column for column, heading in enumerate(header.cells) if label_of(heading, labels)]
    return any(label_of(row.cells[column], labels) in labels for row in rows[:5] for column in columns)


def _rows(
    file: File,
    table: Table,
    expected: Expected,
    header: Row,
    rows: Sequence[Row],
    known: Mapping[str, Sequence[int]],
    pasted: Sequence[int],
) -> Iterator[Parcel]:
    place = file.place(table)
    points = known.keys() - set(expected.labels)
    unscored = [label for label in expected.labels if exercise_points(label) not in points]
    notices = absent_notice(place, unscored, known) if known and not pasted else ()
    notices += tuple(f"{place} has {len(at)} columns for {label}." for label, at in known.items() if len(at) > 1)
    answer_columns = {column for at in known.values() for column in at}
    for row, sender in zip(rows, senders(table, header, rows, answer_columns), strict=True):
        sender["notices"] = notices
        texts = filled_cells(row.cells, pasted)
        copies = [fields for text in texts for fields in answers_json.find(text, expected)]
        if row.overflows:
            yield file.row_parcel(table, [row], kind="fault", note=OVERFLOW, **sender)
            continue
        for fields in copies:
            # A sheet that the form names as well must be the one in the pasted answers.
            ids = (*sender["ids"], *fields.get("ids", ()), *filter(None, [sender["sheet"]]))
            yield file.row_parcel(table, [row], **sender | fields | {"ids": ids})
        cells = ["" if at in pasted and answers_json.MARK in cell else cell for at, cell in enumerate(row.cells)]
        answers = {label: _entry(cells, at) for label, at in known.items()}
        answers |= {label: _as_points(answers[label]) for label in points}
        if points and not sender["times"]:
            # Only the filled cells speak, so that markers who share out the exercises can each fill in a copy.
            answers = {label: entry for label, entry in answers.items() if entry.typed}
        if any(entry.typed for label, entry in answers.items() if label in points):
            if sender["times"] or not _may_be_a_markers(file, rows):
                sender |= {"kind": "fault", "note": _NOT_A_MARKERS}
            else:
                sender["notices"] += (f"Points given by hand were taken from {place}.",)
            yield file.row_parcel(table, [row], answers=answers, **sender)
        elif any(entry.typed for entry in answers.values()):
            yield file.row_parcel(table, [row], answers=answers, **sender)
        elif texts and not copies:
            note = "holds text that is not a sheet's copied answers; ask for them again"
            yield file.row_parcel(table, [row], kind="fault", note=note, **sender)
        elif not copies and sender["times"] and not known:
            yield file.row_parcel(table, [row], kind="fault", note="was sent with no answers pasted in", **sender)
        elif not copies and (sender["times"] or (len(rows) == 1 and known and not points)):
            yield file.row_parcel(table, [row], answers=answers, **sender)
        elif not copies:
            # A class list waiting to be filled in: that student is missing, not marked zero.
            yield file.row_parcel(table, [row], kind="ignored", note="holds no answers", **sender)


def _as_points(entry: Entry) -> Entry:
    if not _SHARE.fullmatch(entry.typed):
        return entry
    return entry._replace(problem="this could be a number of points, or a share of them; write the points as a decimal")


def _may_be_a_markers(file: File, rows: Sequence[Row]) -> bool:
    """Students must not be able to give themselves points by adding a column to what they hand in."""
    if envelope_of(file.parts) or file.batch.lower().endswith(".zip"):
        return False
    return len(rows) > 1 or file.parts[-2:-1] == ("private",)


def _entry(cells: Sequence[str], columns: Sequence[int]) -> Entry:
    if len(columns) == 1:
        return entry_of(cells[columns[0]])
    given = list(dict.fromkeys(filled_cells(cells, columns))) or [""]
    if len(given) == 1:
        return entry_of(given[0])
    return Entry(" | ".join(given), problem="the table has several columns for this blank, and they differ")


def _remarks(
    file: File,
    table: Table,
    keys: Container[str],
    header: Row,
    rows: Sequence[Row],
    columns: Mapping[str, Sequence[int]],
) -> Iterator[Parcel]:
    """A column of answers to a blank that the set lacks: a mistyped heading, or another set's table."""
    for label, at in columns.items():
        if label not in keys:
            cells = [Row(0, [cell for row in (header, *rows) for cell in filled_cells(row.cells, at)])]
            note = (
                f"is headed like a blank, but this set has no {label}; mend the heading, or check that it is this set's"
            )
            kind = "fault" if len(cells[0].cells) > len(at) else "ignored"
            source = f"{file.place(table)} column {label}"
            notices = (f"{source} is empty, and this set has no such blank.",) if kind == "ignored" else ()
            yield file.row_parcel(table, cells, source=source, kind=kind, note=note, notices=notices)
