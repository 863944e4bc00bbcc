"""What a course system writes beside students' files: a receipt for each, or a list of when everyone handed in."""

import re
from collections.abc import Sequence

from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json, typed_lines
from bayesquiz.grader.submissions.readers.columns import senders
from bayesquiz.grader.tables import Table
from bayesquiz.grader.tables.headers import bare_words, first_filled, roles

_SECTION = re.compile(r"\n\s*\n[^\n\d<{]{1,40}[:：] *\r?\n")
_LAST_SUBMISSION = re.compile(r"(?:date of )?last submission|(?:datum der )?letzten? abgabe")
_NO_ANSWERS = "{} lists a submission, but no answers came with it; look at it there"


def read(file: File, expected: Expected) -> list[Candidate]:
    """A receipt is a listing, unless it has answers that were typed into the system's text box."""
    candidate = file.candidate
    if not ((lms := candidate.lms) and lms.is_receipt):
        return []
    system = SYSTEMS[lms.system]
    listing = candidate.with_kind("listing", _NO_ANSWERS.format(system.title))
    if file.parts[-1] == system.download.time_file:
        return [listing._replace(lms=lms.timed(file.text.strip(), expected.zone))]
    if system.download.time_file:
        return [candidate.with_kind("ignored", f"written by {system.title} or the teacher, not by the student")]
    # Who and when come first, then the text box, and then comments and the names of files.
    text_box = "".join(_SECTION.split(file.text)[1:2])
    pasted = list(answers_json.find(file.text, candidate, expected))
    return pasted or typed_lines.find(text_box, candidate, expected) or [listing]


def read_list(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """The table in a download from ILIAS, whose folders have no times."""
    if file.candidate.lms or not (found := table.headed(_score)):
        return []
    header, rows = found
    logins = roles(header.cells)["login"]
    named = header._replace(cells=["Submitted" if _is_time(cell) else cell for cell in header.cells])
    listings = []
    for row, sender in zip(rows, senders(table, named, rows, (), expected), strict=True):
        login = first_filled(row.cells, logins)
        lms = LmsUpload("ilias", login, "", login=login, times=sender.times, unread_time=sender.unread_time)
        listed = file.row_candidate(table, [row], sender._replace(names=(), times=()))._replace(lms=lms)
        listings.append(listed.with_kind("listing", _NO_ANSWERS.format(SYSTEMS["ilias"].title)))
    return listings


def _is_time(heading: str) -> bool:
    return bool(_LAST_SUBMISSION.fullmatch(bare_words(heading[:40])))


def _score(cells: Sequence[str]) -> int:
    return any(map(_is_time, cells)) and "login" in roles(cells)
