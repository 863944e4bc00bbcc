"""All that needs a person, as a table that becomes a decisions file when it is filled in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bayesquiz.grader.decisions.meanings import problem_cells
from bayesquiz.grader.decisions.model import EVERYONE, HELP_WORKSHEET, LONGEST_CELL
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.results.review_pictures import pictures_for
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.tables import write_csv, write_workbook

Describe = Callable[[Work, int, Blank], tuple[str, str]]
"""The question and the key of a blank, given a student's work on its exercise, and that exercise's index."""

_HELP = (
    ("Say how to read an entry", "Put it under read_as, as in 9/14. Later blanks follow through from it."),
    ("Confirm a scanned box", "Put what its picture says under read_as, or blank if it has no answer."),
    ("Give points", "Put a number from 0 to out_of under points. Written answers need this."),
    ("Allow working that was held", "Give that row its out_of under points, or 0. It settles the whole exercise's."),
    ("Tell the student why", "Write under note. It goes on their feedback page."),
    ("Say whose a file or row is", "In the row that starts with file:, put the student's id under read_as."),
    ("Choose which submission counts", "In the row that starts with file:, put count under read_as."),
    ("Add a partial submission to an earlier one", "In the row that starts with file:, put combine under read_as."),
    ("Leave out a file or row", "In the row that starts with file:, put ignore under read_as."),
    ("Change any other mark", "Add a row with the student, the blank, what was typed, and read_as or points."),
    ("Mark a whole exercise", "Add a row with the student, points 2 (for exercise 2) under blank, and the points."),
    ("Drop a blank for the class", f"Add a row with {EVERYONE} under student, the blank, and drop under read_as."),
    ("Extend a deadline", "Add a row with the student, due under blank, and 2027-01-15 17:00, say, under read_as."),
    ("Excuse a student", "Add a row with the student, excused under blank, and yes under read_as."),
    ("Leave a row for later", "Leave read_as and points empty."),
    ("Finish", "Save a copy in the set's decisions folder, under a new name, and run grade again."),
    ("Keep decisions valid", "Leave typed as it is: a decision lapses if the student's entry no longer matches it."),
)


class Waiting(NamedTuple):
    """An entry or a file that needs a person: one row of review.xlsx. For a file, `blank` is `file: <its name>`."""

    student: str
    blank: str
    typed: str
    read_as: str = ""
    points: str = ""
    note: str = ""
    out_of: str = ""
    key: str = ""
    cause: str = ""
    question: str = ""
    source: str = ""

    @property
    def is_file(self) -> bool:
        return not self.out_of


def awaiting(marked: MarkedClass, describe: Describe, memo: Memo) -> list[Waiting]:
    """Files first, and then entries blank by blank, so that a marker takes one question at a time."""
    files = [
        Waiting(*problem_cells(problem), cause=f"{problem.source} {problem.cause}", source=problem.source)
        for problem in marked.inbox.problems
    ]
    entries = []
    for result in marked.scored:
        entries += memo.recall(("waiting", result.student.id), result, partial(_entries_of, result, describe))
    return files + [row for _, row in sorted(entries, key=lambda entry: entry[0])]


def _entries_of(result: Result, describe: Describe) -> list[tuple[tuple[int, int], Waiting]]:
    """Each after the indexes of its exercise and its blank."""
    if result.status != "review":
        return []
    return [
        ((at, work.marks.index(mark)), _waiting(result, at, mark, describe))
        for at, work in result.work.items()
        for mark in result.to_review(work)
    ]


def _waiting(result: Result, at: int, mark: Mark, describe: Describe) -> Waiting:
    assert result.submission
    work, entry = result.work[at], result.entry(mark.blank.label)
    question, key = ("", "") if work.by_hand else describe(work, at, mark.blank)
    if mark.is_held:
        question += f"\n\n{_all_entries(work, at, describe)}"
    return Waiting(
        result.student.id,
        mark.blank.label,
        typed=entry.seen if entry.scan else mark.typed[:LONGEST_CELL],
        out_of=score_text(mark.blank.points),
        key=key,
        cause=mark.note,
        question=question,
        source=result.submission.source,
    )


def _all_entries(work: Work, at: int, describe: Describe) -> str:
    """Whether working is the student's own can be judged only from the whole of it."""
    lines = (
        f"{mark.blank.label}: {mark.typed[:40] or 'empty'} (key {describe(work, at, mark.blank)[1]})"
        for mark in work.marks
        if mark.blank.kind.box is not Box.WRITING
    )
    return "Their entries: " + "; ".join(lines)


def write_review(folder: Path, waiting: Sequence[Waiting], marked: MarkedClass) -> None:
    write_csv(folder / ResultFile.REVIEW_TABLE, Waiting._fields, waiting)
    review: tuple[Sequence[str], Sequence[Sequence[object]]] = Waiting._fields, waiting
    if any(pictures := pictures_for(marked, [(*row[:3], row.source) for row in waiting])):
        at = Waiting._fields.index("typed")
        rows = [(*row[:at], jpeg or None, *row[at:]) for row, jpeg in zip(waiting, pictures, strict=True)]
        review = (*Waiting._fields[:at], "scan", *Waiting._fields[at:]), rows
    write_workbook(folder / ResultFile.REVIEW_WORKBOOK, {"Review": review, HELP_WORKSHEET: (("To", "Do this"), _HELP)})
