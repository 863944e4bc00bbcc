"""From whatever was sent to the answers that count, with a receipt for every file and row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions import set_aside, which_counts
from bayesquiz.grader.submissions.attribution import Attributed, Attribution, Outcomes
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.model import Assignment, Expected, Inbox, Problem, Receipt, Submission
from bayesquiz.grader.submissions.readers import moodle_worksheet, read_file
from bayesquiz.grader.submissions.unpacking import unpack


def collect(paths: Sequence[Path], expected: Expected, assigned: Mapping[str, Assignment] | None = None) -> Inbox:
    """Read files, folders and zips, and find each student's answers. `assigned` has markers' decisions, by source."""
    candidates = moodle_worksheet.add_emails_and_times(list(_read(paths, expected)))
    notices = list(dict.fromkeys(Notice("submission", text) for each in candidates for text in each.notices))
    attribution = Attribution(expected, candidates)
    owners = _assigned_owners(assigned or {}, candidates, attribution, notices)
    attributed = [_attribute(each, owners.get(each.source), attribution, notices) for each in candidates]
    counted, outcomes = _settle_class(attributed, expected.due)
    problems = {each.source: each for each in outcomes if isinstance(each, Problem)}
    receipts = {each.source: each for each in outcomes if isinstance(each, Receipt)}
    return Inbox(
        counted,
        [problems[each.source] for each in candidates if each.source in problems],
        [receipts[each.source]._replace(source=row) for each in candidates for row in (each.source, *each.more_rows)],
        notices,
    )


def _read(paths: Sequence[Path], expected: Expected) -> Iterator[Candidate]:
    """Every candidate, numbered where a source would repeat, as when a file holds two sets of answers."""
    counts: Counter[str] = Counter()
    for file in unpack(paths):
        for candidate in [file] if isinstance(file, Candidate) else read_file(file, expected):
            source = candidate.source
            counts[source] += 1
            while counts[source] > 1:
                source = f"{source} #{counts[source]}"
                counts[source] += 1
            yield candidate._replace(source=source)


def _assigned_owners(
    assigned: Mapping[str, Assignment], candidates: Sequence[Candidate], attribution: Attribution, notices: list[Notice]
) -> dict[str, str]:
    """Map each source to whom a marker assigned it, skipping with a notice those that have since changed or gone."""
    contents = {candidate.source: candidate.content for candidate in candidates}
    by_content = defaultdict(list)
    for candidate in candidates:
        by_content[candidate.content].append(candidate)
    decided = Counter(content for _, content in assigned.values())
    owners = {}
    for source, (who, content) in sorted(assigned.items()):
        moved = [
            each.source
            for each in by_content[content]
            # A file's source gains its folder when another file of the same name arrives.
            if (source not in contents and each.source.endswith(f"/{source}") and each.source not in assigned)
            or (decided[content] == 1 and _names_its_sender(each))
        ]
        now = moved[0] if contents.get(source) != content and len(moved) == 1 else source
        if why := _why_unused(content, contents.get(now)):
            student = attribution.directory.find(who)
            notices.append(Notice("decision", f"The decision about {source} {why}.", student.id if student else ""))
        else:
            owners[now] = who.strip()
    return owners


def _why_unused(decided_content: str, present_content: str | None) -> str:
    if present_content is None:
        return "was not used: no such file or row was given"
    return "" if decided_content in ("", present_content) else "has lapsed: what it holds has changed"


def _names_its_sender(row: Candidate) -> bool:
    """Such a row is known by what it holds, even once its table is sorted or downloaded under another name."""
    return row.source != row.file and not row.lms and bool(row.sender.ids or row.sender.accounts or row.sender.names)


def _attribute(candidate: Candidate, who: str | None, attribution: Attribution, notices: list[Notice]) -> Attributed:
    """Say whose a candidate is. `who` is a marker's word, which comes first, and is empty to have it ignored."""
    if who == "":
        candidate = candidate.with_kind("ignored", "ignored by a decision")
    elif who:
        if assigned := attribution.assign(candidate, who):
            return assigned
        text = f"The decision about {candidate.source} was not used: {who!r} is not one student on the roster."
        notices.append(Notice("decision", text))
    return attribution.identify(candidate)


def _settle_class(attributed: Sequence[Attributed], due: datetime | None) -> tuple[dict[str, Submission], Outcomes]:
    """The submission that counts for each student, and what became of every candidate."""
    counted, outcomes = {}, []
    students: dict[str, Student] = {}
    by_student = defaultdict(list)
    for each in attributed:
        if each.student and each.candidate.kind != "ignored":
            students.setdefault(each.student.id, each.student)
            by_student[each.student.id].append(each)
        else:
            outcomes += set_aside.outcomes([each], None)
    for student_id in sorted(students):
        own = set_aside.doubt_empty_copies(set_aside.doubt_unknown_accounts(by_student[student_id]))
        submission, chosen = which_counts.choose(students[student_id], [each for each in own if each.can_count], due)
        outcomes += chosen + set_aside.outcomes(own, submission)
        if submission:
            counted[student_id] = submission
    return counted, outcomes
