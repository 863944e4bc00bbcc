"""The marks of results that 0.1.0 wrote, from its tables. Scores are exact; a blank's part marks have two places."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import cast

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.decided_exercise import points_available, worth
from bayesquiz.grader.marking.marked_class import Status
from bayesquiz.grader.record import Record
from bayesquiz.grader.results.history import Run
from bayesquiz.grader.results.rows import ANSWERS, GRADES, SUBMISSIONS, score_text
from bayesquiz.grader.results.saved_marks import Loss, SavedMarks, SavedResult, SavedWork, exercise_indexes
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.tables import read_table

Cells = dict[str, str]


def read_printed_marks(folder: SetFolder, record: Record, run: Run) -> SavedMarks:
    try:
        results = tuple(_Tables(folder, record, run).results())
        receipts = list(_rows(folder.results / ResultFile.SUBMISSIONS, SUBMISSIONS))
    except (LookupError, ValueError):
        raise InputError("holds tables that were changed or removed; mark this set again", folder.results) from None
    return SavedMarks(run.set_id, results, sum(row["outcome"] == "review" and not row["student"] for row in receipts))


def _rows(path: Path, header: Sequence[str]) -> Iterator[Cells]:
    first, *rows = read_table(path)[0].rows
    if list(first.cells) != list(header):
        raise LookupError(path)
    return (dict(zip(header, map(str, row.cells), strict=False)) for row in rows)


class _Tables:
    def __init__(self, folder: SetFolder, record: Record, run: Run) -> None:
        self._results, self._record, self._run = folder.results, record, run
        self._indexes, self._points = exercise_indexes(record), points_available(record)
        self._cancelled = read_decisions(folder.decisions, self._points, record.quiz.zone).cancelled_blanks
        self._worths = [worth(each.scheme.blanks, self._cancelled) for each in record.exercises]
        # A table that a spreadsheet has saved again may have lost its ids' zeros.
        self._directory = Directory((*map(Student, run.students), *record.everyone))

    def results(self) -> Iterator[SavedResult]:
        answers: dict[str, dict[int, list[Cells]]] = defaultdict(lambda: defaultdict(list))
        for row in _rows(self._results / ResultFile.ANSWERS, ANSWERS):
            if row["blank"] not in self._cancelled:
                answers[self._id(row)][self._indexes[row["blank"]]].append(row)
        exact = sum(self._worths, Q(0))
        for row in _rows(self._results / ResultFile.GRADES, GRADES):
            student = self._id(row)
            seen = self._run.students.get(student)
            yield SavedResult(
                student,
                row["name"],
                cast(Status, row["status"]),
                Q(seen.score) if seen and seen.score else None,
                _unrounded(row["out_of"], exact),
                tuple(self._work(at, rows) for at, rows in answers[student].items()),
            )

    def _id(self, row: Cells) -> str:
        return (self._directory.find(row["student"]) or Student(row["student"])).id

    def _work(self, at: int, rows: Sequence[Mapping[str, str]]) -> SavedWork:
        earned = [_unrounded(row["points"], self._points[row["blank"]]) for row in rows]
        short = [
            (row, lost) for row, got in zip(rows, earned, strict=True) if (lost := self._points[row["blank"]] - got)
        ]
        losses = tuple(
            Loss(row["blank"], row["verdict"], tuple(filter(None, row["mistake"].split(" or "))))
            for row, _ in short
            if row["verdict"] != "review"
        )
        waiting = sum((lost for row, lost in short if row["verdict"] == "review"), Q(0))
        attempted = sum(row["verdict"] != "blank" for row in rows)
        return SavedWork(at, sum(earned, Q(0)), self._worths[at], len(rows), attempted, losses, waiting)


def _unrounded(printed: str, likely: Q) -> Q:
    return likely if printed == score_text(likely) else Q(printed)
