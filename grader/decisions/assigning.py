"""Collecting submissions under the markers' decisions about files."""

from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.decisions.model import FileDecision
from bayesquiz.grader.roster.directory import Directory, loose_spelling
from bayesquiz.grader.submissions.collect import collect
from bayesquiz.grader.submissions.model import Assignment, Expected, Inbox, Problem


def collect_as_decided(paths: Sequence[Path], expected: Expected, decisions: Sequence[FileDecision]) -> Inbox:
    """Collect submissions with markers' decisions applied. Decisions that disagree about a file become a problem."""
    directory = Directory(expected.students)

    def owner(decision: FileDecision) -> str:
        student = directory.find(decision.student) if decision.student else None
        return student.id if student else loose_spelling(decision.student)

    assigned, disputes = {}, {}
    for source, rivals in _current_by_source(decisions, paths, expected).items():
        if len(set(map(owner, rivals))) == 1:
            assigned[source] = Assignment(rivals[0].student, rivals[0].content)
        else:
            disputes[source] = rivals
    inbox = collect(paths, expected, assigned)
    for receipt in inbox.receipts:
        if rivals := disputes.get(receipt.source, []):
            views = "; ".join(f"{each.place} says {each.student or 'ignore'}" for each in rivals)
            cause = f"has decisions that disagree ({views}); change or delete one of them"
            inbox.problems.append(Problem(receipt.source, receipt.student, cause, rivals[0].content))
    return inbox


def _current_by_source(
    decisions: Sequence[FileDecision], paths: Sequence[Path], expected: Expected
) -> dict[str, list[FileDecision]]:
    """A file that was replaced can have decisions about each version. Only reading it tells which is here now."""
    by_source: dict[str, list[FileDecision]] = {}
    for decision in decisions:
        by_source.setdefault(decision.source, []).append(decision)
    if any(len({decision.content for decision in rivals}) > 1 for rivals in by_source.values()):
        for problem in collect(paths, expected).problems:
            if rivals := by_source.get(problem.source):
                by_source[problem.source] = [each for each in rivals if each.content in ("", problem.content)] or rivals
    return by_source
