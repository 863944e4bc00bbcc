"""Mark submissions against a set's record."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.decisions.assigning import collect_as_decided
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.whole_class import MarkedClass, Status, expected_by, mark_class, points_available
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import load_record
from bayesquiz.grader.results import copying, history, rows
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.results.gradebooks import write_gradebooks
from bayesquiz.grader.results.review import awaiting, write_review
from bayesquiz.grader.results.statistics import blank_statistics
from bayesquiz.grader.results.workbook import write_results
from bayesquiz.grader.tables import write_csv
from bayesquiz.reports.class_report import write_report
from bayesquiz.reports.feedback import write_feedback
from bayesquiz.reports.remarks import RemarkWriter
from bayesquiz.reports.review_context import Describer


class Grade(NamedTuple):
    student: str
    name: str
    score: Fraction | None
    """None without a submission that could be marked."""
    status: Status
    late: bool


@dataclass(frozen=True)
class Graded:
    folder: Path
    decisions: Path
    """The folder that decisions are read from."""
    grades: list[Grade]
    out_of: Fraction
    to_review: int
    changes: dict[str, tuple[Fraction | None, Fraction | None]]
    """For each student whose score is not what the last run gave: that score, and the new one."""
    suspicions: list[copying.Suspicion]
    notices: list[Notice]

    @property
    def scores(self) -> dict[str, Fraction | None]:
        return {grade.student: grade.score for grade in self.grades}


def grade(
    set_folder: str | Path, *submissions: str | Path, out: str | Path | None = None, replace: bool = False
) -> Graded:
    """Mark files, folders and zips of submissions, and write the results into `out` or the set's `results`.

    Results that have marks for students whom this run lacks are replaced only with `replace`.
    """
    folder, paths = Path(set_folder), [Path(path) for path in submissions]
    record = load_record(SetFolder(folder))
    if out:
        _check_apart(Path(out), folder)
    with SetFolder(folder).locked():
        results = ResultsFolder(Path(out) if out else folder / "results", record.set_id, paths, replace=replace)
        worth = points_available(record)
        decisions = read_decisions(folder / "decisions", worth)
        decisions.add(results.filled_in(worth))
        marked = mark_class(record, collect_as_decided(paths, expected_by(record), decisions.files), decisions)
        if not replace:
            _check_nobody_is_lost(
                history.lacking(results.last, marked, {each.source for each in decisions.files}), results
            )
        marked.notices.extend(results.keep_filled_in(folder / "decisions"))
        changes, suspicions = history.changes(results.last, marked), copying.check_copying(marked)
        with results.replaced(history.seen_in(marked)) as aside:
            to_review = _write(aside, marked, suspicions, changes)
    return Graded(
        results.path,
        folder / "decisions",
        [
            Grade(each.student.id, each.student.name, _plain(each.score), each.status, each.late)
            for each in marked.results
        ],
        standard_fraction(marked.out_of),
        to_review,
        {student: (_plain(before), _plain(after)) for student, before, after in changes},
        suspicions,
        marked.notices,
    )


def _plain(score: Q | None) -> Fraction | None:
    return None if score is None else standard_fraction(score)


def _check_apart(out: Path, folder: Path) -> None:
    if out.resolve().is_relative_to((folder / "handout").resolve()):
        raise InputError("is handed out to students, and results show keys and marks; choose another folder", out)
    if out.resolve() == (folder / "decisions").resolve():
        raise InputError("is where decisions are read from; choose another folder for the results", out)


def _check_nobody_is_lost(lacking: Sequence[str], results: ResultsFolder) -> None:
    if lacking:
        raise InputError(
            f"has marks for {some_of(lacking)}, and this run has none. "
            "Give all the submissions, old and new, or add `replace` to let those marks go",
            results.path,
            options=["replace"],
        )


def _write(
    folder: Path, marked: MarkedClass, suspicions: Sequence[copying.Suspicion], changes: Sequence[history.Change]
) -> int:
    """Every results file. Gives the number of rows that await review."""
    problem_set = ProblemSet.restored(marked.record)
    remark_writer = RemarkWriter(problem_set, marked)
    waiting = awaiting(marked, Describer(problem_set, remark_writer))

    write_feedback(folder, marked, remark_writer)
    # Only now is it known whose feedback could not be worded, which the workbook and the report list.
    marked.notices.extend(remark_writer.notices())
    write_csv(folder / ResultFile.GRADES, rows.GRADES, rows.grade_rows(marked))
    write_csv(folder / ResultFile.ANSWERS, rows.ANSWERS, rows.answer_rows(marked))
    write_csv(folder / ResultFile.SUBMISSIONS, rows.SUBMISSIONS, rows.submission_rows(marked))
    if suspicions:
        write_csv(folder / ResultFile.COPYING, copying.HEADER, copying.rows(suspicions))
    write_review(folder, waiting)
    write_gradebooks(folder, marked)
    items = blank_statistics(marked)
    write_results(folder / ResultFile.WORKBOOK, marked, waiting, items, suspicions, changes)
    write_report(
        folder / ResultFile.REPORT,
        problem_set,
        marked,
        remark_writer,
        waiting=waiting,
        items=items,
        suspicions=suspicions,
        changes=changes,
    )
    return len(waiting)
