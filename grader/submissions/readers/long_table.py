"""A table with a row for each answer: a blank's label beside what was typed."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.parcel import File, Parcel
from bayesquiz.grader.submissions.readers.columns import OVERFLOW, absent_notice, label_of, senders
from bayesquiz.grader.submissions.readers.entries import entry_of
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import roles


def read(file: File, table: Table, expected: Expected) -> list[Parcel]:
    labels = set(expected.labels)
    label_in = cache(lambda cell: label_of(cell, labels))
    found = table.headed(_score)
    if not found and _is_bare_list(table, labels):
        found = Table("", [Row(0, ["blank", "answer"]), *table.rows]).headed(_score)
    if not found:
        return []
    header, rows = found
    columns = roles(header.cells)
    blank = max(columns["blank"], key=lambda column: sum(label_in(row.cells[column]) in labels for row in rows))
    answer = columns["answer"][0]
    present = {label_in(row.cells[blank]) for row in rows} & labels
    if not present:
        return []
    notices = absent_notice(file.place(table), expected.labels, present)
    parcels = []
    groups: dict[tuple[Any, ...], tuple[dict[str, Any], list[Row], dict[str, Entry]]] = {}
    seen: Counter[tuple[Any, ...]] = Counter()
    for row, sender in zip(rows, senders(header, rows, (blank, answer)), strict=True):
        label, typed = label_in(row.cells[blank]), row.cells[answer]
        if row.overflows or label not in labels:
            note = OVERFLOW if row.overflows else f"answers {row.cells[blank][:40]!r}, which is not a blank in this set"
            parcels.append(file.row_parcel(table, [row], kind="fault" if typed else "ignored", note=note, **sender))
            continue
        # A second row for the same blank starts a second submission.
        who = tuple(sender.values())
        seen[who, label] += 1
        _, its_rows, answers = groups.setdefault((who, seen[who, label]), (sender, [], {}))
        its_rows.append(row)
        answers[label] = entry_of(typed)
    for sender, its_rows, answers in groups.values():
        fields = sender | {"answers": answers, "notices": notices}
        if len(groups) > 1 and not sender["times"] and not any(entry.typed for entry in answers.values()):
            fields |= {"kind": "ignored", "note": "holds no answers"}
        parcels.append(file.row_parcel(table, its_rows, **fields))
    return parcels


def _score(cells: Sequence[str]) -> int:
    return roles(cells).keys() >= {"blank", "answer"}


def _is_bare_list(table: Table, labels: set[str]) -> bool:
    """Labels down the first column and answers beside them, with no header."""
    return (
        len(table.rows) > 1
        and all(len(row.cells[0]) < 8 and label_of(row.cells[0], labels) for row in table.rows)
        and any(len(row.cells) > 1 for row in table.rows)
    )
