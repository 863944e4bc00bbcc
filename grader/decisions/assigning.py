"""Collecting submissions under the markers' decisions about files."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.decisions.model import FileDecision
from bayesquiz.grader.roster.directory import Directory, loose_spelling
from bayesquiz.grader.submissions.collect import collect
from bayesquiz.grader.submissions.model import Assignment, Expected, Inbox, Problem


def collect_as_decided(paths: Sequence[Path], expected: Expected, decisions: Sequence[FileDecision]) -> Inbox:
    directory = Directory(expected.students)

    def owner(decision: FileDecision) -> str:
        student = directory.find(decision.student) if decision.student else None
        return student.id if student else loose_spelling(decision.student)

    by_source = defaultdict(list)
    for decision in decisions:
        by_source[decision.source].append(decision)
    # A file that was replaced can have decisions about each version. Only reading it tells which is here now.
    contents = {}
    if any(len({decision.content for decision in rivals}) > 1 for rivals in by_source.values()):
        contents = {problem.source: problem.content for problem in collect(paths, expected).problems}
    assigned, disputes = {}, {}
    for source, rivals in by_source.items():
        standing = [decision for decision in rivals if decision.content in ("", contents.get(source))]
        standing = (standing or rivals) if source in contents else rivals
        if len(set(map(owner, standing))) == 1:
            assigned[source] = Assignment(standing[0].student, standing[0].content)
        else:
            disputes[source] = standing
    inbox = collect(paths, expected, assigned)
    for receipt in inbox.receipts if disputes else ():
        if rivals := disputes.get(receipt.source, []):
            views = "; ".join(f"{each.place} says {each.student or 'ignore'}" for each in rivals)
            cause = f"has decisions that disagree ({views}); change or delete one of them"
            inbox.problems.append(Problem(receipt.source, receipt.student, cause, rivals[0].content))
    return inbox
