"""From a set's files to its marks. `grade` and `open_set` both stand on this."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from bayesquiz.commands.views import Grade
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.decisions.assigning import collect_as_decided
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.whole_class import MarkedClass, expected_by, mark_class, points_available
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.results.review import Waiting, awaiting
from bayesquiz.reports.remarks import RemarkWriter
from bayesquiz.reports.review_context import ReviewContext


class Marking:
    """One reading of a set's submissions and decisions, and the marks that they give. It writes nothing."""

    def __init__(
        self, folder: SetFolder, problem_set: ProblemSet, submissions: Sequence[Path], results: ResultsFolder
    ) -> None:
        record = problem_set.record
        worth = points_available(record)
        self.decisions: Decisions = read_decisions(folder.decisions, worth)
        self.decisions.add(results.filled_in(worth))
        inbox = collect_as_decided(submissions, expected_by(record), self.decisions.files)
        self.marked: MarkedClass = mark_class(record, inbox, self.decisions)
        self.remark_writer = RemarkWriter(problem_set, self.marked)
        self._context = ReviewContext(problem_set, self.remark_writer)

    @cached_property
    def waiting(self) -> list[Waiting]:
        return awaiting(self.marked, self._context.question_and_key)

    @cached_property
    def grades(self) -> list[Grade]:
        return [
            Grade(each.student.id, each.student.name, public_score(each.score), each.status, each.late)
            for each in self.marked.results
        ]


def public_score(score: Q | None) -> Fraction | None:
    return None if score is None else standard_fraction(score)
