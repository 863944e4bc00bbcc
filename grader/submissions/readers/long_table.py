"""A table with a row for each answer: a blank's label beside what was typed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bayesquiz.grader.submissions.candidate import Candidate, File, Kind, Sender
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers.columns import OVERFLOW, above_header, senders
from bayesquiz.grader.submissions.readers.labels import absent_notice, bare_label, label_of
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import roles
from bayesquiz.grader.tables.model import HEADER_WITHIN_ROWS

_UNNAMED = "names no student, and may belong with the row above; put the student on every row, in unmerged cells"


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """A candidate for each sender's rows, and one for each row that is out of place, in the table's order."""
    labels = set(expected.labels)
    if not table.headed(_score):
        table = _with_header(table, labels)
    if not (found := table.headed(_score)):
        return []
    header, rows = found
    columns = roles(header.cells)
    # Every student repeats the same few labels.
    label_in = {cell: label_of(cell, labels) for cell in {row.cells[at] for row in rows for at in columns["blank"]}}
    blank = max(columns["blank"], key=lambda column: sum(label_in[row.cells[column]] in labels for row in rows))
    answer = columns["answer"][0]
    known = {row.cells[blank]: label for row in rows if (label := label_in[row.cells[blank]]) in labels}
    if not known:
        return []
    notices = absent_notice(file.place(table), expected.labels, known.values())
    sent = zip(rows, senders(table, header, rows, (blank, answer), expected), strict=True)
    by_line = dict(_candidates(file, table, sent, (blank, answer), known, notices))
    return above_header(file, table, header, expected) + [by_line[line] for line in sorted(by_line)]


def _candidates(
    file: File,
    table: Table,
    rows: Iterator[tuple[Row, Sender]],
    columns: tuple[int, int],
    labels: dict[str, str],
    notices: tuple[str, ...],
) -> Iterator[tuple[int, Candidate]]:
    """Each candidate, after its first line. `labels` gives the label for each way that the table spells one."""
    blank, answer = columns
    submissions: defaultdict[tuple[Sender, int], list[Row]] = defaultdict(list)
    seen: Counter[tuple[Sender, str]] = Counter()
    above = None
    for row, sender in rows:
        is_named = any((sender.ids, sender.accounts, sender.names, sender.sheet_owner))
        above = sender if is_named else above
        if above and not is_named and row.cells[answer]:
            # Merged cells leave the name on a student's first row alone. Their score must not pass as complete.
            yield row.line, file.row_candidate(table, [row], above).with_kind("fault", _UNNAMED)
        elif row.overflows or row.cells[blank] not in labels:
            yield row.line, file.row_candidate(table, [row], sender).with_kind(*_why_unused(row, blank, answer))
        else:
            # A second row for the same blank starts a second submission.
            key = sender, labels[row.cells[blank]]
            seen[key] += 1
            submissions[sender, seen[key]].append(row)
    for (sender, _), own in submissions.items():
        answers = {labels[row.cells[blank]]: entry_of(row.cells[answer]) for row in own}
        candidate = file.row_candidate(table, own, sender)._replace(answers=answers, notices=notices)
        is_unfilled = len(submissions) > 1 and not sender.times and not candidate.is_answered
        yield own[0].line, candidate.with_kind("ignored", "holds no answers") if is_unfilled else candidate


def _why_unused(row: Row, blank: int, answer: int) -> tuple[Kind, str]:
    if row.overflows:
        return "fault", OVERFLOW
    note = f"answers {row.cells[blank][:40]!r}, which is not a blank in this set"
    return "fault" if row.cells[answer] else "ignored", note


def _score(cells: Sequence[str]) -> int:
    return roles(cells).keys() >= {"blank", "answer"}


def _with_header(table: Table, labels: set[str]) -> Table:
    """Labels down the first column and answers beside them need no header."""
    rows = table.rows[:HEADER_WITHIN_ROWS]
    starts = [at for at, row in enumerate(rows) if row.cells[1:] and bare_label(row.cells[0], labels) in labels]
    if len({rows[at].cells[0] for at in starts}) < 2:
        return table
    return table._replace(rows=[*rows[: starts[0]], Row(0, ["blank", "answer"]), *table.rows[starts[0] :]])
