"""From a set's files to its marks. `grade` and `open_set` both stand on this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path

from bayesquiz.commands.views import Grade
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.decisions.assigning import collect_as_decided
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.judging import KeyJudge
from bayesquiz.grader.marking.whole_class import MarkedClass, expected_by, mark_class, points_available
from bayesquiz.grader.record import Record, load_record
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
        self.decisions: Decisions = read_decisions(folder.decisions, worth, record.quiz.zone)
        self.decisions.add(results.filled_in(worth, record.quiz.zone))
        expected = replace(expected_by(record), extensions=self.decisions.extensions, private=folder.private.resolve())
        judge = KeyJudge(record, self.decisions, partial(_sets_beside, folder))
        inbox = collect_as_decided(submissions, expected, self.decisions.files, judge)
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


def submission_paths(folder: SetFolder, given: Sequence[str | Path]) -> list[Path]:
    """Those that were given, or else the set's own folder of submissions if it has one."""
    return [Path(path) for path in given] or ([folder.submissions] if folder.submissions.is_dir() else [])


def _sets_beside(folder: SetFolder) -> Iterator[tuple[str, Record]]:
    """The other sets in the folder that holds this one, each with its name."""
    own = folder.path.resolve()
    for path in sorted(own.parent.glob("*/")):
        with suppress(InputError, OSError):
            if path != own:
                yield path.name, load_record(SetFolder(path))


def public_score(score: Q | None) -> Fraction | None:
    return None if score is None else standard_fraction(score)
