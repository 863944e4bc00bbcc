"""Collecting submissions under the markers' decisions about files."""

from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.decisions.model import FileDecision
from bayesquiz.grader.roster.directory import Directory, loose_spelling
from bayesquiz.grader.submissions.collect import collect
from bayesquiz.grader.submissions.model import Assignment, Expected, Inbox, Judge, Problem


def collect_as_decided(
    paths: Sequence[Path], expected: Expected, decisions: Sequence[FileDecision], judge: Judge
) -> Inbox:
    """Collect submissions with markers' decisions applied. Decisions that disagree about a file become a problem."""
    directory = Directory(expected.students)

    def owner(decision: FileDecision) -> str:
        student = directory.find(decision.student) if decision.student else None
        return student.id if student else loose_spelling(decision.student) or "count" * decision.counts

    assigned, disputes = {}, {}
    for source, given in _current_by_source(decisions, paths, expected, judge).items():
        # A file that was assigned can come back for review, and what is then decided follows on from the assignment.
        assignees = {owner(each) for each in given if each.student and each.sender != owner(each)}
        rivals = [each for each in given if each.sender in assignees] or given
        if len(set(map(owner, rivals))) == 1:
            counts, combines = any(each.counts for each in rivals), any(each.combines for each in rivals)
            assigned[source] = Assignment(rivals[0].student, rivals[0].content, counts, combines)
        else:
            disputes[source] = rivals
    inbox = collect(paths, expected, assigned, judge)
    for receipt in inbox.receipts:
        if rivals := disputes.get(receipt.source, []):
            views = "; ".join(f"{each.place} says {each.student or 'ignore'}" for each in rivals)
            cause = f"has decisions that disagree ({views}); change or delete one of them"
            inbox.problems.append(Problem(receipt.source, receipt.student, cause, rivals[0].content))
    return inbox


def _current_by_source(
    decisions: Sequence[FileDecision], paths: Sequence[Path], expected: Expected, judge: Judge
) -> dict[str, list[FileDecision]]:
    """A file that was replaced can have decisions about each version. Only reading it tells which is here now."""
    by_source: dict[str, list[FileDecision]] = {}
    for decision in decisions:
        by_source.setdefault(decision.source, []).append(decision)
    if any(len({decision.content for decision in rivals}) > 1 for rivals in by_source.values()):
        for problem in collect(paths, expected, judge=judge).problems:
            if rivals := by_source.get(problem.source):
                by_source[problem.source] = [each for each in rivals if each.content in ("", problem.content)] or rivals
    return by_source
