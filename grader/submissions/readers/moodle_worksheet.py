"""Moodle's grading worksheet, which gives the email and time that the folders of its zip lack."""

import re
from collections.abc import Sequence

from bayesquiz.grader.roster.formats import headed_by_emails
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json, typed_lines
from bayesquiz.grader.submissions.readers.columns import senders
from bayesquiz.grader.submissions.readers.labels import label_of
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import EMAIL, bare_words
from bayesquiz.grader.tables.times import looks_like_time

_PARTICIPANT = re.compile(r"[^\d@]{3,}\d+")
_MAXIMUM = re.compile(r"\d+[.,]\d\d")
_DRAFT = re.compile(r"draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast|下書き|草稿")
_NOTHING_SENT = re.compile(r"no submission|keine abgabe|pas de travail|sin entrega|nessuna consegna")
_NO_FILE = "Moodle lists a submission, but none of the files given is this student's; download it again"


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """A listing for each participant, and a candidate for any answers in their online text."""
    # A worksheet inside a student's upload is not Moodle's word.
    if file.candidate.lms or not (found := table.headed(_score) or _headed_by_content(table, expected)):
        return []
    header, rows = found
    headings = list(map(bare_words, header.cells))
    identifier, status = headings.index("identifier"), headings.index("status")
    candidates = []
    for row, sender in zip(rows, senders(table, header, rows, (), expected), strict=True):
        state = row.cells[status].casefold()
        lms = LmsUpload("moodle", re.sub(r"\D", "", row.cells[identifier]), next(iter(sender.names), ""))
        if not _NOTHING_SENT.match(state):
            lms = lms._replace(times=sender.times, unread_time=sender.unread_time, is_draft=bool(_DRAFT.match(state)))
        listed = file.row_candidate(table, [row], sender._replace(names=(), times=()))._replace(lms=lms)
        candidates.append(listed.with_kind("listing", _NO_FILE))
        text = listed._replace(source=f"{listed.source} text", is_listed_text=True)
        pasted = [each for cell in row.cells for each in answers_json.find(cell, text, expected)]
        # In another column, such lines could be a marker's comments.
        typed = row.cells[headings.index("online text")] if "online text" in headings else ""
        candidates += pasted or typed_lines.find(typed, text, expected)
    return candidates


def _score(cells: Sequence[str]) -> int:
    return {"identifier", "status", "grade"} <= {bare_words(cell[:20]) for cell in cells}


def _headed_by_content(table: Table, expected: Expected) -> tuple[Row, list[Row]] | None:
    """In any language it has numbered participants, names, emails, a status, one maximum grade, and then the time."""
    header, rows = headed_by_emails(table) or (table.rows[0], [])
    if not rows or any(label_of(cell, expected.labels) for cell in header.cells):
        return None
    if any(row.overflows or not _PARTICIPANT.fullmatch(row.cells[0]) for row in rows):
        return None
    if not (english := _english_headings(header.cells, list(zip(*(row.cells for row in rows), strict=False)))):
        return None
    return header._replace(cells=[english.get(at, "") for at in range(len(header.cells))]), rows


def _english_headings(header: Sequence[str], columns: Sequence[Sequence[str]]) -> dict[int, str]:
    """For the columns that matter; empty if they are not all there."""
    email = next((at for at, cells in enumerate(columns) if any(map(EMAIL.fullmatch, cells))), len(columns))
    # The status and the grade come between.
    maximum = next((at for at in range(email + 3, len(columns)) if _is_maximum(columns[at])), None)
    if maximum is None:
        return {}
    times = [at for at in range(maximum, len(columns)) if all(map(_is_time, columns[at]))]
    status = next((at for at, cell in enumerate(header) if bare_words(cell) == "status"), email + 1)
    return {0: "Identifier", 1: "Full name", email: "Email", status: "Status"} | dict.fromkeys(times[:1], "Submitted")


def _is_maximum(cells: Sequence[str]) -> bool:
    return len(set(cells)) == 1 and bool(_MAXIMUM.fullmatch(cells[0]))


def _is_time(cell: str) -> bool:
    return cell == "-" or looks_like_time(cell)
