"""Collecting submissions under the markers' decisions about files."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter

from bayesquiz.grader.decisions.model import COPY, FileDecision
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.roster.directory import Directory, loose_spelling
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.collect import sort_out
from bayesquiz.grader.submissions.copies import Copies
from bayesquiz.grader.submissions.model import Assignment, Entry, Expected, Inbox, Judge, Problem


def collect_as_decided(
    candidates: Sequence[Candidate], expected: Expected, decisions: Sequence[FileDecision], judge: Judge, memo: Memo
) -> Inbox:
    """Collect submissions with markers' decisions applied. Decisions that disagree about a file become a problem."""
    directory = memo.recall("assignees", None, lambda: Directory(expected.students))

    def owner(decision: FileDecision) -> str:
        student = directory.find(decision.student) if decision.student else None
        return student.id if student else loose_spelling(decision.student) or "count" * decision.counts

    moved = _moved(decisions, memo.recall("copies", candidates, partial(Copies, expected, candidates)))
    decisions = [each._replace(source=moved.get((each.source, each.content), each.source)) for each in decisions]
    assigned, disputes = {}, {}
    undecided = partial(sort_out, candidates, expected, {}, judge, memo)
    for source, given in _current_by_source(decisions, undecided).items():
        # A file that was assigned can come back for review, and what is then decided follows on from the assignment.
        assignees = {owner(each) for each in given if each.student and each.sender != owner(each)}
        rivals = [each for each in given if each.sender in assignees] or given
        if len(set(map(owner, rivals))) == 1:
            assigned[source] = _agreed(rivals, _typed_out(each for each in given if owner(each) == owner(rivals[0])))
        else:
            disputes[source] = rivals
    inbox = sort_out(candidates, expected, assigned, judge, memo)
    for receipt in inbox.receipts:
        if rivals := disputes.get(receipt.source, []):
            views = "; ".join(f"{each.place} says {each.student or 'ignore'}" for each in rivals)
            cause = with_steps(f"has decisions that disagree ({views})", "Change or delete one of them")
            inbox.problems.append(Problem(receipt.source, receipt.student, cause, rivals[0].content))
    inbox.moved = moved
    return inbox


def _moved(decisions: Iterable[FileDecision], copies: Copies) -> dict[tuple[str, str], str]:
    senders = {(each.source, each.content): each.sender for each in sorted(decisions, key=attrgetter("sender"))}
    present = {seen: copies.present_source(*seen, sender) for seen, sender in senders.items()}
    return {seen: source for seen, source in present.items() if source != seen[0]}


def _agreed(decisions: Sequence[FileDecision], typed_out: dict[str, Entry]) -> Assignment:
    counts, combines = any(each.counts for each in decisions), any(each.combines for each in decisions)
    is_late = any(each.is_late for each in decisions)
    copy = typed_out.pop(COPY, Entry("")).typed
    return Assignment(decisions[0].student, decisions[0].content, counts, combines, typed_out, copy, is_late)


def _typed_out(decisions: Iterable[FileDecision]) -> dict[str, Entry]:
    """By label. What markers typed differently goes to review."""
    answers: dict[str, Entry] = {}
    for label, entry in filter(None, (each.typed_out for each in decisions)):
        if (first := answers.setdefault(label, entry)).typed != entry.typed:
            problem = f"markers typed this out differently, as {first.typed[:40]!r} and as {entry.typed[:40]!r}"
            answers[label] = first._replace(problem=problem)
    return answers


def _current_by_source(
    decisions: Sequence[FileDecision], undecided: Callable[[], Inbox]
) -> dict[str, list[FileDecision]]:
    """A file that was replaced can have decisions about each version. Only reading it tells which is here now."""
    by_source: dict[str, list[FileDecision]] = {}
    for decision in decisions:
        by_source.setdefault(decision.source, []).append(decision)
    if any(len({decision.content for decision in rivals}) > 1 for rivals in by_source.values()):
        for problem in undecided().problems:
            if rivals := by_source.get(problem.source):
                by_source[problem.source] = [each for each in rivals if each.content in ("", problem.content)] or rivals
    return by_source
