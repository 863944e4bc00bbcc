"""The Interactions report of a SCORM activity: a row for each attempt, with the sheet's line of answers in pieces.

templates/scripts/scorm/attempt.js writes the pieces: a draft as the student types, and a final copy on handing in.
"""

import html
import re
from collections.abc import Iterator, Sequence
from string import digits
from typing import NamedTuple

from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import senders
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import bare_words

_OURS = re.compile(r"bq1[ -](?:draft|final)[ -]")
"""How each response starts, and each question's id."""
_PIECE = re.compile(r"bq1 (draft|final) (\w+) (\d{1,4})/(\d{1,4}) \[(.*)\]", re.DOTALL)
_NUMBERED_ZERO = re.compile(r"(\D{2,30})0")
_TIME = re.compile(r"\b\d{4}\b|\d:\d\d")
_LAST_ACCESSED = "last accessed on"

_NO_RESPONSES = (
    "is a SCORM report without the responses; download the Interactions report, "
    'with "Summary of responses" ticked in its preferences'
)
_NOT_HANDED_IN = "is an attempt by {} that was never handed in; assign it to them if it should count"
_CHANGED = (
    "was handed in by {}, who then typed more in a window that was still open, so its time is that of the typing; "
    "assign it to them to count what they handed in"
)
_DAMAGED = "holds answers by {} that are cut short or altered; download the report again, and do not edit it"
_FOREIGN = "has responses by {} that this set's package did not write; is it the report of another activity?"


class _Piece(NamedTuple):
    kind: str
    stamp: str
    """The same in all the pieces of one save. Pieces of a longer, earlier save may be left after them."""
    number: int
    total: int
    text: str


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """A candidate for each attempt, from the account and at the time that the course system gives."""
    if not (found := table.headed(_score) or _headed_by_content(table)):
        return []
    header, rows = found
    columns = _interaction_columns(header.cells)
    if not columns or _has_only_ids(rows):
        return [file.table_candidate(table, "fault", _NO_RESPONSES)]
    # Moodle escapes the responses and the email for a web page.
    rows = [row._replace(cells=list(map(html.unescape, row.cells))) for row in rows]
    sent_by = senders(table._replace(rows=[]), _in_english(header, rows, columns), rows, set(columns), expected)
    return [
        _attempt(file.row_candidate(table, [row], sender), [row.cells[at] for at in columns], expected)
        for row, sender in zip(rows, sent_by, strict=True)
    ] or [file.table_candidate(table, "attachment", "has a header but no rows")]


def _score(cells: Sequence[str]) -> int:
    return {"attempt", _LAST_ACCESSED} <= {bare_words(cell[:30]) for cell in cells}


def _has_ours(rows: Sequence[Row]) -> bool:
    return any(_OURS.match(cell) for row in rows for cell in row.cells)


def _has_only_ids(rows: Sequence[Row]) -> bool:
    return _has_ours(rows) and not any(_PIECE.match(cell) for row in rows for cell in row.cells)


def _headed_by_content(table: Table) -> tuple[Row, list[Row]] | None:
    """In another language, the report is known by its numbered columns and what they hold."""
    found = table.headed(lambda cells: bool(_interaction_columns(cells)))
    return found if found and _has_ours(found[1]) else None


def _interaction_columns(header: Sequence[str]) -> list[int]:
    """Those that are numbered from 0, as `Response 0` and `Response 1` are. Students cannot change a heading."""
    zeros = (match[1] for cell in header if (match := _NUMBERED_ZERO.fullmatch(cell)))
    words = {word for word in zeros if f"{word}1" in header}
    return [at for at, cell in enumerate(header) if cell.rstrip(digits) in words]


def _in_english(header: Row, rows: Sequence[Row], interactions: Sequence[int]) -> Row:
    """The header, with the words that other readers know for the student's name and the attempt's time."""
    headings = [bare_words(cell[:30]) for cell in header.cells]
    if _LAST_ACCESSED in headings:
        english = {headings.index(_LAST_ACCESSED): "Completed"}
    else:
        attempts = [row.cells for row in rows if any(row.cells[at] for at in interactions)]
        timed = [at for at in range(interactions[0]) if all(_TIME.search(cells[at]) for cells in attempts)]
        english = {0: "Name"} | dict.fromkeys(timed[-1:], "Completed")
    # Two columns after the time is one headed with the set's title, which could be any word.
    english.setdefault(max(english) + 2, "")
    return header._replace(cells=[english.get(at, cell) for at, cell in enumerate(header.cells)])


def _attempt(row: Candidate, responses: Sequence[str], expected: Expected) -> Candidate:
    who = next(iter(row.sender.names + row.sender.accounts), "a student")
    if not any(responses):
        return row.with_kind("ignored", "has no answers in the activity")
    if not (lines := dict(_lines(responses))):
        return row.with_kind("fault", _FOREIGN.format(who))
    copies = {kind: next(answers_json.find(line, row, expected), None) for kind, line in lines.items()}
    draft, latest = copies.get("draft"), copies.get("final", copies.get("draft"))
    if not latest:
        return row.with_kind("fault", _DAMAGED.format(who))
    if latest.kind != "answers":
        return latest
    if "final" not in copies:
        if latest.is_answered:
            return latest.with_kind("fault", _NOT_HANDED_IN.format(who))
        return row.with_kind("ignored", "has no answers in the activity")
    if draft and (draft.answers, draft.sender) != (latest.answers, latest.sender):
        return latest.with_kind("fault", _CHANGED.format(who))
    return latest


def _lines(responses: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each kind of copy that an attempt has, and its line of answers, which is empty if a piece is missing."""
    pieces = [
        _Piece(match[1], match[2], int(match[3]), int(match[4]), match[5])
        for cell in responses
        if (match := _PIECE.fullmatch(cell))
    ]
    for kind in ("draft", "final"):
        if any(cell.startswith(f"bq1 {kind} ") for cell in responses):
            yield kind, _joined([piece for piece in pieces if piece.kind == kind])
    if not pieces:
        # A whole line in one response does not say that it was handed in.
        yield from (("draft", cell) for cell in responses if answers_json.MARK in cell and not _OURS.match(cell))


def _joined(pieces: Sequence[_Piece]) -> str:
    if not (first := next((piece for piece in reversed(pieces) if piece.number == 1), None)):
        return ""
    texts = {piece.number: piece.text for piece in pieces if piece.stamp == first.stamp}
    numbers = range(1, first.total + 1)
    return "".join(texts[number] for number in numbers) if texts.keys() == set(numbers) else ""
