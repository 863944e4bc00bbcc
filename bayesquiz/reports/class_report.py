"""report.html: how the class did, and what the teacher has still to do. It names students, so it is not for them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import NDArray

from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.model.mistake_titles import mistake_title
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.results.findings import Findings
from bayesquiz.grader.results.review import Waiting
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.results.statistics import FEWEST_TO_CORRELATE, Item, Lesson, lessons
from bayesquiz.grader.results.summary import summarise
from bayesquiz.reports.feedback import page_names
from bayesquiz.reports.mistakes import explanation
from bayesquiz.reports.patterns import shown_pattern
from bayesquiz.reports.remarks import RemarkWriter

_MOST_ROWS = 300
_QUOTED = 40
_HARD = 0.5


class ReviewGroup(NamedTuple):
    blank: str
    """Empty for files and rows."""
    cause: str
    rows: list[Waiting]


def write_report(path: Path, problem_set: ProblemSet, findings: Findings, remark_writer: RemarkWriter) -> None:
    marked, items = findings.marked, findings.items
    scores = np.array([float(marked.scaled_score(result) or 0) for result in marked.scored])
    html = layout("report.html").render(
        title=marked.record.quiz.title,
        scored=scores.size,
        students=len(marked.results),
        out_of=score_text(marked.out_of),
        cancelled_blanks=marked.cancelled_blanks,
        summary=summarise(marked),
        distribution=_distribution(scores, float(marked.out_of)) if scores.size and marked.out_of else "",
        lessons=[_lesson(lesson, problem_set, remark_writer) for lesson in lessons(marked, mistake_title)],
        patterns=[shown_pattern(pattern, marked.record) for pattern in findings.patterns],
        hard=_hardest(items),
        exercises=[
            (each, [item for item in items if item.exercise == at]) for at, each in enumerate(problem_set.exercises)
        ],
        late=[result.student.id for result in marked.scored if result.late],
        penalties={result.student.id: result.lost for result in marked.scored if result.deductions},
        missing=marked.with_status("missing"),
        excused=marked.with_status("excused"),
        waiting=findings.waiting,
        review_groups=_review_groups(findings.waiting),
        statuses=Counter(result.status for result in marked.results),
        suspicions=findings.suspicions,
        changes=findings.changes,
        notices=marked.notices,
        most=_MOST_ROWS,
        fewest_to_correlate=FEWEST_TO_CORRELATE,
        person=_linker(marked),
        score_text=score_text,
        percent=_percent,
        counted=counted,
        mistake_title=mistake_title,
    )
    path.write_bytes(html.encode("utf-8", "replace"))


def _linker(marked: MarkedClass) -> Callable[[str], Markup]:
    """Gives a student's name and id, as a link to their feedback if they have any."""
    names, pages = {result.student.id: result.student.name_and_id for result in marked.results}, page_names(marked)

    def person(student: str) -> Markup:
        text = names.get(student, student)
        return Markup('<a href="{}">{}</a>').format(quote(pages[student]), text) if student in pages else escape(text)

    return person


def _hardest(items: Sequence[Item]) -> list[Item]:
    hard = [item for item in items if item.share is not None and item.share < _HARD]
    return sorted(hard, key=lambda item: item.share or 0)


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _review_groups(waiting: Sequence[Waiting]) -> list[ReviewGroup]:
    """Rows for one blank with one cause, the smallest groups first, so that a common cause hides no rare one."""
    groups = defaultdict(list)
    for row in waiting:
        # A cause may quote the row's own file or entry.
        own = row.source if row.is_file else " ".join(row.typed.split())[:_QUOTED]
        cause = row.cause.replace(f'"{own}"', "it") if not row.is_file else row.cause.replace(own, "Each", 1)
        groups["" if row.is_file else row.blank, cause].append(row)
    return [
        ReviewGroup(blank, rows[0].cause if len(rows) == 1 else cause, rows)
        for (blank, cause), rows in sorted(groups.items(), key=lambda group: len(group[1]))
    ]


def _distribution(scores: NDArray[np.float64], out_of: float) -> Markup:
    counts = np.bincount(np.minimum(scores / out_of * 10 + 1e-9, 9).astype(int), minlength=10).tolist()
    tenths = tuple(f"{tenth}0–{tenth}9" if 0 < tenth < 9 else "90–100" if tenth else "0–9" for tenth in range(10))
    said = ", ".join(f"{count} with {tenth}%" for tenth, count in zip(tenths, counts, strict=True) if count)
    plot = Plot(
        f"Students by score: {said}.", "Score (%)", bars=(("", tuple(counts)),), categories=tenths, y_label="Students"
    )
    return Markup(svg(plot))


def _lesson(lesson: Lesson, problem_set: ProblemSet, remark_writer: RemarkWriter) -> dict[str, object]:
    at, work, mark = lesson.example
    told = remark_writer.attempt(work.sheet.owner, explanation, problem_set.exercises[at].wording, work.variant, mark)
    return {
        "title": lesson.title,
        "share": lesson.share,
        "where": ", ".join(blank.label for blank in lesson.blanks),
        "told": Markup(HtmlWriter().write(told)) if told else "",
    }
