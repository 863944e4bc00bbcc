"""The term's report, for the teacher, and a page for each student."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import median

from bayesquiz.course import trends
from bayesquiz.course.learning import is_mastered, latest, weakest, what_went_wrong
from bayesquiz.course.so_far import TermSoFar
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.exercises.writers.messages import counted, deadline
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.rows import score_text

STUDENTS = "students"
_MOST_TO_PRACTISE = 3
_MOST_MISTAKES = 10


def page_names(term: TermSoFar) -> dict[str, str]:
    names = FileNames()
    return {each: f"{STUDENTS}/{names.add(each)}.html" for each in sorted(each.student.id for each in term.standings)}


def _percent(share: Q) -> str:
    """As grades.csv has it."""
    return f"{score_text(share * 100)}%"


def _shared(term: TermSoFar) -> dict[str, object]:
    when = deadline(term.now, term.course.zone or next((each.record.quiz.zone for each in term.sets.values()), None))
    return {
        "title": term.course.title,
        "groups": term.course.groups,
        "when": when,
        "percent": _percent,
        "counted": counted,
    }


def report(term: TermSoFar, notices: Sequence[Notice], pages: Mapping[str, str]) -> str:
    standings = term.enrolled
    # A follow-up is only of weak points, so its marks say nothing of the class.
    sets = [each for each in term.finished if each.name in term.columns]
    names = [each.name for each in sets]
    attempts = [term.attempts[each.student.id] for each in standings]
    whole_class = trends.section("Whole class", standings, names)
    totals = [float(each.total) for each in standings if each.total is not None]
    topics = trends.topics(each for each in chain.from_iterable(attempts) if each.marked_set in sets)
    return layout("term-report.html").render(
        _shared(term),
        notices=notices,
        pages=pages,
        sets=sets,
        planned=len(term.columns),
        standings=standings,
        others=term.standings[len(standings) :],
        statuses=Counter(each.status for each in standings),
        whole_class=whole_class,
        median=median(totals) if totals else None,
        behind=trends.falling_behind(standings, whole_class),
        sections=trends.sections(standings, names),
        topics=topics,
        lasting=trends.lasting_mistakes(attempts, term.finished)[:_MOST_MISTAKES],
        rules=trends,
    )


def student_pages(term: TermSoFar) -> Iterator[tuple[str, str]]:
    """Each student's id and page. It shows no key, and nothing of anyone else."""
    page, shared = layout("term-student.html"), _shared(term)
    titles = {name: each.record.quiz.title for name, each in term.sets.items()}
    for standing in tracked(term.standings, "Writing pages"):
        last = latest(term.attempts[standing.student.id])
        mastered = [attempt for attempt in last if is_mastered(attempt)]
        yield (
            standing.student.id,
            page.render(
                shared,
                standing=standing,
                titles=titles,
                what_went_wrong=what_went_wrong,
                total_weight=term.course.total_weight or 1,
                mastered=list(dict.fromkeys(each.exercise_title(work.at) for each, work in mastered)),
                to_practise=[attempt for attempt in weakest(last)[:_MOST_TO_PRACTISE] if not is_mastered(attempt)],
            ),
        )
