"""results.xlsx: every table in one file. Points are numbers; ids and answers are text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bayesquiz.grader.marking.whole_class import MarkedClass
from bayesquiz.grader.results import copying, review
from bayesquiz.grader.results import rows as tables
from bayesquiz.grader.results.history import Change
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.results.statistics import Item
from bayesquiz.grader.tables import write_workbook

Rows = Iterable[Sequence[object]]

_BLANKS = ("blank", "name", "out_of", "marked", "share_of_points", "discrimination", "mistakes")


def write_results(
    path: Path,
    marked: MarkedClass,
    waiting: Sequence[review.Waiting],
    items: Sequence[Item],
    suspicions: Sequence[copying.Suspicion],
    changes: Sequence[Change],
) -> None:
    exercises = [f"exercise {at}" for at, _ in enumerate(marked.worths, 1)]
    sheets: dict[str, tuple[Sequence[str], Rows]] = {
        "Grades": ((*tables.GRADES, "late", *exercises), _grades(marked)),
        "Answers": (tables.ANSWERS, ((*row[:5], _number(row[5]), row[6]) for row in tables.answer_rows(marked))),
        "Blanks": (_BLANKS, map(_blank, items)),
        # Under other headings than review.xlsx's, so that nobody fills in this copy.
        "Awaiting review": (("student", "blank", "typed", "cause"), ((*row[:3], row.cause) for row in waiting)),
        "Submissions": (tables.SUBMISSIONS, tables.submission_rows(marked)),
    }
    if suspicions:
        sheets["Copying check"] = copying.HEADER, copying.rows(suspicions)
    if marked.notices:
        sheets["Notes"] = ("note",), [(notice,) for notice in marked.notices]
    if changes:
        rows = [(each.student, _number(score_text(each.before)), _number(score_text(each.after))) for each in changes]
        sheets["Changes"] = ("student", "before", "after"), rows
    write_workbook(path, sheets)


def _number(text: str) -> float | None:
    return float(text) if text else None


def _grades(marked: MarkedClass) -> Iterator[Sequence[object]]:
    for result, (student, name, score, out_of, status) in zip(marked.results, tables.grade_rows(marked), strict=True):
        scores = [_number(score_text(work.score)) for work in result.work]
        yield student, name, _number(score), _number(out_of), status, "late" if result.late else "", *scores


def _blank(item: Item) -> Sequence[object]:
    figures = [None if value is None else round(value, 3) for value in (item.share, item.discrimination)]
    mistakes = ", ".join(f"{name} ({count})" for name, count in item.mistakes.most_common())
    return item.blank.label, item.name, _number(score_text(item.blank.points)), item.marked, *figures, mistakes
