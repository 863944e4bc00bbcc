"""Moodle's grading worksheet, which gives the email and time that the folders of its zip lack."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bayesquiz.grader.roster.directory import same_name
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import senders
from bayesquiz.grader.tables import Table
from bayesquiz.grader.tables.headers import bare_words


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """A listing for each participant, and a candidate for any answers pasted into their online text."""
    if not (found := table.headed(_score)):
        return []
    header, rows = found
    identifier = list(map(bare_words, header.cells)).index("identifier")
    candidates = []
    for row, sender in zip(rows, senders(table, header, rows, ()), strict=True):
        lms = LmsUpload("moodle", re.sub(r"\D", "", row.cells[identifier]), next(iter(sender.names), ""))
        times = () if any(cell.startswith("No submission") for cell in row.cells) else sender.times
        listed = file.row_candidate(table, [row], sender._replace(names=(), times=times))._replace(lms=lms)
        note = "Moodle lists a submission, but none of the files given is this student's; download it again"
        candidates.append(listed.with_kind("listing", note))
        text = listed._replace(source=f"{listed.source} text")
        candidates += (each for cell in row.cells for each in answers_json.find(cell, text, expected))
    return candidates


def add_emails_and_times(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Give each file from Moodle the email and time that a grading worksheet lists for its folder."""
    listings = defaultdict(list)
    for each in candidates:
        if each.kind == "listing" and each.lms:
            listings[each.lms.system, each.lms.number].append((each.lms.name, each.sender))

    def completed(file: Candidate) -> Candidate:
        if not (lms := file.lms) or not lms.return_as:
            return file
        # Another assignment's worksheet gives the same numbers to other people.
        rows = [row for name, row in listings[lms.system, lms.number] if not lms.name or same_name(name, lms.name)]
        if len({row.accounts for row in rows}) != 1:
            return file
        row = max(rows, key=lambda row: row.times)
        sender = file.sender._replace(times=row.times, unread_time=row.unread_time)
        return file._replace(sender=sender._replace(accounts=row.accounts + sender.accounts))

    return [completed(each) for each in candidates]


def _score(cells: Sequence[str]) -> int:
    return {"identifier", "status", "grade"} <= {bare_words(cell[:20]) for cell in cells}
