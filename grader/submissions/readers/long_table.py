"""A table with a row for each answer: a blank's label beside what was typed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers.columns import (
    OVERFLOW,
    above_header,
    absent_notice,
    bare_label,
    label_of,
    senders,
)
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import roles
from bayesquiz.grader.tables.model import HEADER_WITHIN_ROWS

_UNNAMED = "names no student, and may belong with the row above; put the student on every row, in unmerged cells"


def read(file: File, table: Table, expected: Expected) -> list[Parcel]:
    labels = set(expected.labels)
    label_in = cache(lambda cell: label_of(cell, labels))
    if not table.headed(_score):
        table = _with_header(table, labels)
    if not (found := table.headed(_score)):
        return []
    header, rows = found
    columns = roles(header.cells)
    blank = max(columns["blank"], key=lambda column: sum(label_in(row.cells[column]) in labels for row in rows))
    answer = columns["answer"][0]
    present = {label_in(row.cells[blank]) for row in rows} & labels
    if not present:
        return []
    notices = absent_notice(file.place(table), expected.labels, present)
    parcels: dict[int, Parcel] = {}
    groups: dict[tuple[Any, ...], tuple[dict[str, Any], list[Row], dict[str, Entry]]] = {}
    seen: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    above: dict[str, Any] | None = None
    for row, sender in zip(rows, senders(table, header, rows, (blank, answer)), strict=True):
        label, typed = label_in(row.cells[blank]), row.cells[answer]
        if any(sender[field] for field in ("ids", "accounts", "names", "sheet")):
            above = sender
        elif above and typed:
            # Merged cells leave the name on a student's first row alone. Their score must not pass as complete.
            parcels[row.line] = file.row_parcel(table, [row], kind="fault", note=_UNNAMED, **above)
            continue
        if row.overflows or label not in labels:
            note = OVERFLOW if row.overflows else f"answers {row.cells[blank][:40]!r}, which is not a blank in this set"
            kind = "fault" if typed or row.overflows else "ignored"
            parcels[row.line] = file.row_parcel(table, [row], kind=kind, note=note, **sender)
            continue
        # A second row for the same blank starts a second submission.
        who = tuple(sender.values())
        counts = seen[who]
        counts[label] += 1
        _, its_rows, answers = groups.setdefault((who, counts[label]), (sender, [], {}))
        its_rows.append(row)
        answers[label] = entry_of(typed)
    for sender, its_rows, answers in groups.values():
        fields = sender | {"answers": answers, "notices": notices}
        if len(groups) > 1 and not sender["times"] and not any(entry.typed for entry in answers.values()):
            fields |= {"kind": "ignored", "note": "holds no answers"}
        parcels[its_rows[0].line] = file.row_parcel(table, its_rows, **fields)
    return above_header(file, table, header, expected) + [parcels[line] for line in sorted(parcels)]


def _score(cells: Sequence[str]) -> int:
    return roles(cells).keys() >= {"blank", "answer"}


def _with_header(table: Table, labels: set[str]) -> Table:
    """Labels down the first column and answers beside them need no header."""
    rows = table.rows[:HEADER_WITHIN_ROWS]
    starts = [at for at, row in enumerate(rows) if row.cells[1:] and bare_label(row.cells[0], labels) in labels]
    if len({rows[at].cells[0] for at in starts}) < 2:
        return table
    return table._replace(rows=[*rows[: starts[0]], Row(0, ["blank", "answer"]), *table.rows[starts[0] :]])
