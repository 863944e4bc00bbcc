"""Typed-in answers that belong with other numbers: a table from another set, a wrong code, or a replaced sheet."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.submissions.attribution import Attributed
from bayesquiz.grader.submissions.candidate import Candidate, digest
from bayesquiz.grader.submissions.model import Judge, Problem, Submission

_OTHER_COPY = "gives the code {0}, but its answers fit copy {1}; look at the paper"
_WHICH_COPY = "Put {1} under read_as to mark it against that copy, or count to keep {0}"
_EARLIER_SHEET = (
    "fits the sheet that they had before it was reissued; ask for answers to the new sheet, or mark it by "
    "hand and ignore it"
)
_OTHER_SET = "Put ignore under read_as to leave the table out, or count to mark it with this set"


def table_contents(candidates: Iterable[Candidate]) -> dict[str, str]:
    """For each file that is a table, a digest of its rows: a decision may be about all of them."""
    rows = defaultdict(list)
    for each in candidates:
        if each.source != each.file:
            rows[each.file].append(each.content)
    return {file: digest("".join(sorted(contents)).encode()) for file, contents in rows.items()}


def other_sets(
    attributed: Sequence[Attributed], contents: Mapping[str, str], confirmed: Container[str], judge: Judge
) -> dict[str, Problem]:
    """By file, one problem for each table that does not seem to be this set's, unless a marker has said that it is."""
    tables = defaultdict(list)
    for each in attributed:
        file = each.candidate.file
        if file in contents and file not in confirmed and not each.assigned and (row := _typed_in(each)):
            tables[file].append(row)
    causes = {file: judge.other_set(rows) for file, rows in tables.items()}
    return {
        file: Problem(file, "", with_steps(cause, _OTHER_SET), contents[file])
        for file, cause in causes.items()
        if cause
    }


def doubt_other_sheet(sent: Attributed, judge: Judge) -> Attributed:
    if not (row := _typed_in(sent)):
        return sent
    # A marker may have said whose it is before the reissue.
    if not sent.chosen and judge.fits_earlier_sheet(row):
        return sent._replace(doubt=_EARLIER_SHEET)
    if sent.assigned or not (fitting := judge.other_copy(row)):
        return sent
    codes = sent.sheet_owner, fitting
    return sent._replace(doubt=with_steps(_OTHER_COPY.format(*codes), _WHICH_COPY.format(*codes)))


def _typed_in(sent: Attributed) -> Submission | None:
    """None if the answers themselves say which numbers they are for."""
    candidate = sent.candidate
    if not (sent.can_count and sent.student and sent.sheet_owner) or candidate.fingerprint:
        return None
    if any(entry.sheet_owner for entry in candidate.answers.values()):
        return None
    return Submission(sent.student, sent.sheet_owner, candidate.source, candidate.answers)
