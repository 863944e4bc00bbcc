"""results.xlsx: every table in one file. Points are numbers; ids and answers are text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.results import copying, rows
from bayesquiz.grader.results.findings import Findings
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.results.statistics import Item
from bayesquiz.grader.tables import write_workbook

Rows = Iterable[Sequence[object]]

_BLANKS = ("blank", "name", "out_of", "marked", "share_of_points", "discrimination", "mistakes")


def write_results(path: Path, findings: Findings) -> None:
    marked = findings.marked
    exercises = [f"exercise {at}" for at, _ in enumerate(marked.worths, 1)]
    sheets: dict[str, tuple[Sequence[str], Rows]] = {
        "Grades": (
            (*rows.GRADES, "late", *exercises, *["late penalty"] * bool(marked.record.quiz.late)),
            _grades(marked),
        ),
        "Answers": (rows.ANSWERS, map(_answer, rows.answer_rows(marked))),
        "Blanks": (_BLANKS, map(_blank, findings.items)),
        # Under other headings than review.xlsx's, so that nobody fills in this copy.
        "Awaiting review": (
            ("student", "blank", "typed", "cause"),
            ((*row[:3], row.cause) for row in findings.waiting),
        ),
        "Submissions": (rows.SUBMISSIONS, rows.submission_rows(marked)),
    }
    if findings.suspicions:
        sheets["Copying check"] = copying.HEADER, copying.rows(findings.suspicions)
    if marked.notices:
        sheets["Notes"] = ("note",), [(notice,) for notice in marked.notices]
    if findings.changes:
        changed = [
            (each.student, _number(score_text(each.before)), _number(score_text(each.after)))
            for each in findings.changes
        ]
        sheets["Changes"] = ("student", "before", "after"), changed
    write_workbook(path, sheets)


def _number(text: str) -> float | None:
    return float(text) if text else None


def _answer(row: Sequence[str]) -> Sequence[object]:
    *entry, mistake, points, note = row
    return *entry, mistake or None, _number(points), note or None


def _grades(marked: MarkedClass) -> Iterator[Sequence[object]]:
    for result, (student, name, score, out_of, status) in zip(marked.results, rows.grade_rows(marked), strict=True):
        scores = [
            _number(score_text(work.score)) if work else None
            for work in map(result.work.get, range(len(marked.worths)))
        ]
        scores += [_number(score_text(result.lost))] if result.deductions else []
        yield student, name, _number(score), _number(out_of), status, "late" if result.late else "", *scores


def _blank(item: Item) -> Sequence[object]:
    rounded = [None if value is None else round(value, 3) for value in (item.share, item.discrimination)]
    mistakes = ", ".join(f"{name} ({count})" for name, count in item.mistakes.most_common())
    return item.blank.label, item.name, _number(score_text(item.blank.points)), item.marked, *rounded, mistakes
