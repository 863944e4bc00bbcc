"""From a set's files to its marks. `grade` and `open_set` both stand on this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from pathlib import Path

from bayesquiz.commands.program import PROGRAM
from bayesquiz.commands.views import Grade
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.decisions.assigning import collect_as_decided
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.files.watch import Watch
from bayesquiz.grader.marking.decided_exercise import points_available
from bayesquiz.grader.marking.judging import KeyJudge
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.marking.whole_class import SubmissionMarker, expected_by, mark_class
from bayesquiz.grader.record import Record, load_record
from bayesquiz.grader.results.folder import ResultsFolder, deciding_files
from bayesquiz.grader.results.review import Waiting, awaiting
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.scans.codes import set_number
from bayesquiz.grader.scans.store import ScanStore, can_read_scans
from bayesquiz.grader.submissions.collect import read_candidates
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.reports.remarks import RemarkWriter
from bayesquiz.reports.review_context import ReviewContext


@dataclass(frozen=True, eq=False)
class Marking:
    """One reading of a set's submissions and decisions, and the marks that they give."""

    problem_set: ProblemSet
    decisions: Decisions
    marked: MarkedClass
    memo: Memo

    @cached_property
    def remark_writer(self) -> RemarkWriter:
        return RemarkWriter(self.problem_set, self.marked)

    @cached_property
    def waiting(self) -> list[Waiting]:
        return awaiting(self.marked, ReviewContext(self.problem_set, self.remark_writer).question_and_key, self.memo)

    @cached_property
    def grades(self) -> list[Grade]:
        return [
            Grade(each.student.id, each.student.name, public_score(each.score), each.status, each.late)
            for each in self.marked.results
        ]

    def student(self, name: str) -> Student:
        """By any of their names."""
        directory = self.marked.directory
        if not (found := directory.find(str(name))):
            raise InputError(f"{name!r} is not one student in this class{did_you_mean(str(name), directory.by_id)}")
        return found

    def result(self, name: str) -> Result:
        student = self.student(name)
        return next(result for result in self.marked.results if result.student.id == student.id)


class WatchedSet:
    """A set's files, and the marks that they give. It writes nothing.

    Each step, from loading the record to marking one student, is done when it is first needed, and again only if what
    it stands on has changed by the latest `refresh`.
    """

    def __init__(self, folder: SetFolder, given: Sequence[str | Path], results: Path) -> None:
        self.folder, self._given, self._results_path = folder, [Path(path) for path in given], results
        self._memo = Memo()
        self._record, self._neighbours, self._submissions = Watch(), Watch(), Watch()
        self._decisions, self._results = Watch(), Watch()
        self.refresh()
        # So that a folder which is no set is refused at once.
        _ = self.problem_set

    def refresh(self) -> None:
        self._record.look([self.folder.record])
        self._neighbours.look(each.record for each in _folders_beside(self.folder))
        self._submissions.look(self._given or [self.folder.submissions])
        self.refresh_decisions()
        self._results.look(deciding_files(self._results_path))
        # The extra may be installed while the app is open.
        self._can_read_scans = can_read_scans()

    def refresh_decisions(self) -> None:
        self._decisions.look([self.folder.decisions])

    @property
    def work_version(self) -> tuple[int, int]:
        """It changes with the record and the submissions, and not with decisions."""
        return self._record.version, self._submissions.version

    @property
    def submissions(self) -> list[Path]:
        return submission_paths(self.folder, self._given)

    @property
    def problem_set(self) -> ProblemSet:
        return self._memo.recall("set", self._record.version, lambda: ProblemSet.restored(load_record(self.folder)))

    @property
    def results(self) -> ResultsFolder:
        set_id = self.problem_set.record.set_id
        inputs = set_id, self._results.version
        return self._memo.recall("results", inputs, lambda: ResultsFolder(self._results_path, set_id))

    @cached_property
    def memory(self) -> Memory:
        return Memory.load(self._results_path / ResultFile.MEMORY, PROGRAM)

    @property
    def marking(self) -> Marking:
        """The same object for as long as nothing that it stands on has changed."""
        grounds = self._record.version, self._neighbours.version, self._can_read_scans
        memo = self._memo.recall("steps", grounds, self._new_memo)
        filled_in = memo.recall("filled in", self._results.version, self._filled_in)
        inputs = self._submissions.version, self._decisions.version, filled_in
        return memo.recall("marking", inputs, partial(self._mark, filled_in, memo))

    def _new_memo(self) -> Memo:
        """Nearly every step reads the record. The memory still spares those whose numbers and keys are as they were."""
        self.memory.begin_again()
        return Memo()

    def _filled_in(self) -> Decisions:
        record = self.problem_set.record
        return self.results.filled_in(points_available(record), record.quiz.zone)

    def _mark(self, filled_in: Decisions, memo: Memo) -> Marking:
        folder, record = self.folder, self.problem_set.record
        decisions = read_decisions(folder.decisions, points_available(record), record.quiz.zone)
        decisions.add(filled_in)
        expected = memo.recall("expected", None, partial(_expected, record, folder, self.memory))
        candidates = memo.recall(
            "candidates", self._submissions.version, lambda: read_candidates(self.submissions, expected, memo)
        )
        cancelled = decisions.cancelled_blanks
        marker = memo.recall("marker", cancelled, lambda: SubmissionMarker(record, cancelled, self.memory))
        judge = KeyJudge(marker, decisions, partial(_sets_beside, folder), memo)
        expected = replace(expected, extensions=decisions.extensions)
        inbox = collect_as_decided(candidates, expected, decisions.files, judge, memo)
        return Marking(self.problem_set, decisions, mark_class(marker, inbox, decisions, memo), memo)


def submission_paths(folder: SetFolder, given: Sequence[str | Path]) -> list[Path]:
    """Those that were given, or else the set's own folder of submissions if it has one."""
    return [Path(path) for path in given] or ([folder.submissions] if folder.submissions.is_dir() else [])


def _expected(record: Record, folder: SetFolder, memory: Memory) -> Expected:
    scans = ScanStore(folder, record.printed) if record.printings else None
    set_names = cache(lambda: {set_number(other.set_id): name for name, other in _sets_beside(folder)})
    private = folder.private.resolve()
    return replace(expected_by(record), private=private, scans=scans, set_names=set_names, memory=memory)


def _folders_beside(folder: SetFolder) -> Iterator[SetFolder]:
    """The other sets in the folder that holds this one."""
    own = folder.path.resolve()
    for path in sorted(own.parent.glob("*/")):
        if path != own and (other := SetFolder(path)).is_made:
            yield other


def _sets_beside(folder: SetFolder) -> Iterator[tuple[str, Record]]:
    for other in _folders_beside(folder):
        with suppress(InputError, OSError):
            yield other.path.name, load_record(other)


def public_score(score: Q | None) -> Fraction | None:
    return None if score is None else standard_fraction(score)
