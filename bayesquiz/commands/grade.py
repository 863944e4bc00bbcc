"""Mark submissions against a set's record."""

from dataclasses import dataclass
from pathlib import Path

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files import make_folder
from bayesquiz.grader.grading import Result, expected_by, mark_class
from bayesquiz.grader.record import load_record, locked
from bayesquiz.grader.results import tables
from bayesquiz.grader.submissions.collect import collect
from bayesquiz.grader.tables import write_csv


@dataclass(frozen=True)
class Graded:
    folder: Path
    results: list[Result]
    out_of: Q
    to_review: int
    notices: list[str]


def grade(set_folder: str | Path, *submissions: str | Path, out: str | Path | None = None) -> Graded:
    """Mark files, folders and zips of submissions, and write the results into `out` or the set's `results`."""
    folder = Path(set_folder)
    record = load_record(folder)
    with locked(folder):
        inbox = collect([Path(path) for path in submissions], expected_by(record))
        results = mark_class(record, inbox)
        out_of = sum((blank.points for blank in record.blanks), Q(0))
        review = list(tables.review_rows(results, inbox.problems))
        target = Path(out) if out else folder / "results"
        make_folder(target)
        write_csv(target / "answers.csv", tables.ANSWERS, tables.answer_rows(results))
        write_csv(target / "review.csv", tables.REVIEW, review)
        write_csv(target / "grades.csv", tables.GRADES, tables.grade_rows(results, out_of))
    return Graded(target, results, out_of, len(review), inbox.notices)
