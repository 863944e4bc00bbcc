"""From whatever was sent to the answers that count, with a receipt for every file and row."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.submissions import lms_records, misfits
from bayesquiz.grader.submissions.attribution import Attributed, Attribution, Outcomes
from bayesquiz.grader.submissions.by_hand import as_typed_out
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.copies import Copies, as_copy_of
from bayesquiz.grader.submissions.deadlines import Deadlines
from bayesquiz.grader.submissions.lms_filenames import lms_upload
from bayesquiz.grader.submissions.model import (
    Assignment,
    Expected,
    Inbox,
    Judge,
    Problem,
    Receipt,
    Sent,
)
from bayesquiz.grader.submissions.paper.files import check_readable
from bayesquiz.grader.submissions.paper.gathering import gather_papers
from bayesquiz.grader.submissions.readers.any_file import read_file
from bayesquiz.grader.submissions.settling import settle_class
from bayesquiz.grader.submissions.unpacking import unpack
from bayesquiz.grader.typed import is_blank


def read_candidates(paths: Sequence[Path], expected: Expected, memo: Memo) -> list[Candidate]:
    """All that files, folders and zips hold. `memo` lasts no longer than the record, and spares unchanged files."""
    candidates = lms_records.applied(list(_read(paths, expected, memo)))
    check_readable(candidates)
    return candidates


def sort_out(
    candidates: Sequence[Candidate], expected: Expected, assigned: Mapping[str, Assignment], judge: Judge, memo: Memo
) -> Inbox:
    """Find each student's answers. `assigned` has markers' decisions, by source."""
    trace = partial(_traced, candidates, expected, assigned, judge)
    traced = memo.recall(("traced", bool(assigned)), (candidates, assigned), trace)
    deadlines = Deadlines(expected.due, expected.late, expected.zone, expected.extensions, traced.directory)
    counted, outcomes = settle_class(traced.usable, deadlines, judge, memo)
    outcomes += (each.settled("review", "waits for a decision about its table")[0] for each in traced.waiting)
    problems, receipts = _in_order_of(traced.candidates, outcomes)
    notices = [*traced.notices, *lms_records.notices(traced.usable, counted, has_late_rule=bool(expected.late))]
    held = {each.student.id for each in traced.waiting if each.student and each.can_count}
    pages = {each.source: each.scans for each in traced.candidates if each.scans}
    return Inbox(counted, [*traced.strays, *problems], receipts, notices, held, traced.sent, pages, expected.scans)


class _Traced(NamedTuple):
    """Whose each candidate is, which no decision about marks or deadlines can change."""

    candidates: Sequence[Candidate]
    """With papers in place of their scanned pages."""
    usable: list[Attributed]
    waiting: list[Attributed]
    """The rows of the tables that do not seem to be this set's, for each of which `strays` has a problem."""
    strays: list[Problem]
    sent: list[Sent]
    notices: list[Notice]
    directory: Directory


def _traced(
    candidates: Sequence[Candidate], expected: Expected, assigned: Mapping[str, Assignment], judge: Judge
) -> _Traced:
    candidates, assigned = gather_papers(candidates, expected, assigned)
    notices = list(dict.fromkeys(Notice("submission", text) for each in candidates for text in each.notices))
    copies = Copies(expected, candidates)
    attribution = copies.attribution
    tables = misfits.table_contents(candidates)
    decided = _current_decisions(assigned, candidates, tables, attribution, notices)
    attributed = [_attribute(each, _decision_on(each, decided), attribution, notices) for each in candidates]
    strays = misfits.other_sets(attributed, tables, decided, judge)
    waiting = [each for each in attributed if each.candidate.file in strays]
    usable = _without_repeats([each for each in attributed if each.candidate.file not in strays], copies, decided)
    usable = [misfits.doubt_other_sheet(each, judge) for each in usable]
    sent = [_as_sent(each) for each in usable + waiting if not each.candidate.is_copy]
    return _Traced(candidates, usable, waiting, list(strays.values()), sent, notices, attribution.directory)


def _without_repeats(
    attributed: Sequence[Attributed], copies: Copies, decided: Mapping[str, Assignment]
) -> list[Attributed]:
    """Of each piece of work that came several times, one stands for the rest: the one that a marker saw, if any."""
    by_source = {each.candidate.source: each for each in attributed}
    for sources in copies.groups():
        group = [by_source[source] for source in sources if source in by_source]
        # Ignoring a whole table, or a name whatever it holds, says nothing about the same work elsewhere.
        seen = [each for each in group if (own := decided.get(each.candidate.source)) and own.content]
        undecided = [each for each in group if not _decision_on(each.candidate, decided)]
        original = min(seen or undecided, key=lambda each: each.candidate.kind == "ignored", default=None)
        for each in undecided:
            if original and each is not original:
                by_source[each.candidate.source] = as_copy_of(original, each.candidate)
    return list(by_source.values())


def _as_sent(attributed: Attributed) -> Sent:
    each, student = attributed.candidate, attributed.student.id if attributed.student else ""
    sender, account = each.sender, (each.lms.account, each.lms.name) if each.lms else ()
    claims = (*sender.ids, *sender.accounts, *sender.names, sender.sheet_owner, *account, *each.hints)
    return Sent(
        each.source,
        each.file,
        each.content,
        student,
        claims,
        attributed.sheet_owner,
        each.answers,
        each.time,
        attributed.can_count,
        each.fingerprint,
        each.page_fault,
        is_listing=each.kind == "listing",
        has_several_times=len(each.times) > 1 or each.has_rival_times,
    )


def _in_order_of(candidates: Sequence[Candidate], outcomes: Outcomes) -> tuple[list[Problem], list[Receipt]]:
    problems = {each.source: each for each in outcomes if isinstance(each, Problem)}
    receipts = {each.source: each for each in outcomes if isinstance(each, Receipt)}
    return (
        [problems[each.source] for each in candidates if each.source in problems],
        [receipts[each.source]._replace(source=row) for each in candidates for row in (each.source, *each.more_rows)],
    )


def _read(paths: Sequence[Path], expected: Expected, memo: Memo) -> Iterator[Candidate]:
    """Every candidate, numbered where a source would repeat, as when a file holds two sets of answers."""
    counts: Counter[str] = Counter()
    for file in unpack(paths, partial(lms_upload, directory=Directory(expected.students), zone=expected.zone)):
        for candidate in [file] if isinstance(file, Candidate) else _in_file(file, expected, memo):
            source = candidate.source
            counts[source] += 1
            while counts[source] > 1:
                source = f"{source} #{counts[source]}"
                counts[source] += 1
            yield candidate._replace(source=source)


def _in_file(file: File, expected: Expected, memo: Memo) -> list[Candidate]:
    """The file's own candidate has a digest of what it holds, and all that its path tells."""
    return memo.recall(("file", file.source), (file.candidate, file.parts), partial(read_file, file, expected))


def _current_decisions(
    assigned: Mapping[str, Assignment],
    candidates: Sequence[Candidate],
    tables: Mapping[str, str],
    attribution: Attribution,
    notices: list[Notice],
) -> dict[str, Assignment]:
    """Map each source to a marker's decision on it, skipping with a notice those that have since changed or gone."""
    contents = dict(tables) | {candidate.source: candidate.content for candidate in candidates}
    owners = {}
    for source, decision in sorted(assigned.items()):
        if why := _why_unused(decision, contents.get(source)):
            student = attribution.directory.find(decision.student)
            notices.append(Notice("decision", f"The decision about {source} {why}.", student.id if student else ""))
        else:
            owners[source] = decision._replace(student=decision.student.strip())
    return owners


def _why_unused(decision: Assignment, present_content: str | None) -> str:
    if present_content is None:
        return "was not used: no such file or row was given"
    return "" if decision.holds_for(present_content) else "has lapsed: what it holds has changed"


def _decision_on(candidate: Candidate, decided: Mapping[str, Assignment]) -> Assignment | None:
    """A row is also assigned, or left out, with its whole table."""
    whole = decided.get(candidate.file)
    return decided.get(candidate.source) or (whole if whole and not whole.counts else None)


def _attribute(
    candidate: Candidate, decision: Assignment | None, attribution: Attribution, notices: list[Notice]
) -> Attributed:
    """Say whose a candidate is. A marker's word comes first."""
    if not decision:
        return attribution.identify(candidate)
    if decision.ignores:
        return attribution.identify(candidate.with_kind("ignored", "ignored by a decision"))._replace(assigned=True)
    if decision.answers:
        candidate = as_typed_out(candidate, decision)
    if decision.combines:
        given = {label: entry for label, entry in candidate.answers.items() if not is_blank(entry.typed)}
        candidate = candidate._replace(answers=given or candidate.answers)
    found = attribution.identify(candidate)
    who = decision.student or (found.student.id if found.student else "")
    if who and (assigned := attribution.assign(candidate, who)):
        return assigned._replace(chosen=assigned.chosen or decision.counts, is_as_late_as_possible=decision.is_late)
    text = f"The decision about {candidate.source} was not used: {who!r} is not one student on the roster."
    notices.append(Notice("decision", text))
    return found
