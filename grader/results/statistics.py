"""How the class did on each blank. These figures describe marks and never feed one, so floats will do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import correlation, fmean
from typing import NamedTuple

from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.marking.whole_class import MarkedClass, Work
from bayesquiz.grader.record import Sheet

FEWEST_TO_CORRELATE = 10
_COMMON = 0.1


class Item(NamedTuple):
    exercise: int
    """Its index."""
    blank: Blank
    name: str
    marked: int
    """How many students' entries are behind the figures. Those that await review are not."""
    share: float | None
    """The mean share of its points that they earned: the lower, the harder."""
    discrimination: float | None
    """The correlation of its points with the rest of the score."""
    verdicts: Counter[str]
    mistakes: Counter[str]


class Lesson(NamedTuple):
    """A mistake that much of the class made, in any blank of one part or column."""

    exercise: int
    blank: Blank
    mistake: str
    students: int
    share: float
    example: Sheet


def blank_statistics(marked: MarkedClass) -> list[Item]:
    totals = [float(result.score or 0) for result in marked.scored]
    items = []
    for at, exercise in enumerate(marked.record.exercises):
        works = [(result.work[at], total) for result, total in zip(marked.scored, totals, strict=True)]
        rows = [(work.marks, total) for work, total in works if not work.by_hand]
        for index, blank in enumerate(exercise.scheme.blanks):
            if blank.label in marked.cancelled_blanks:
                continue
            settled = [(marks[index], total) for marks, total in rows if marks[index].verdict != "review"]
            points = [float(mark.points) for mark, _ in settled]
            rest = [total - own for (_, total), own in zip(settled, points, strict=True)]
            share = fmean(points) / float(blank.points) if points and blank.points else None
            verdicts: Counter[str] = Counter([marks[index].verdict for marks, _ in rows])
            mistakes = Counter([mark.mistake for mark, _ in settled if mark.mistake])
            name = exercise.scheme.name_of(blank)
            items.append(Item(at, blank, name, len(settled), share, _correlation(points, rest), verdicts, mistakes))
    return items


def _correlation(points: Sequence[float], rest: Sequence[float]) -> float | None:
    # Thirds of a point leave noise in the floats, which would pass for variation.
    if len(points) < FEWEST_TO_CORRELATE or min(max(each) - min(each) for each in (points, rest)) < 1e-9:
        return None
    return correlation(points, rest)


def lessons(marked: MarkedClass) -> list[Lesson]:
    """The mistakes made by a tenth of the class and at least two students, commonest first."""
    found = []
    for at in range(len(marked.record.exercises)):
        works = [result.work[at] for result in marked.scored if not result.work[at].by_hand]
        makers: defaultdict[tuple[str, str], list[tuple[Blank, Work]]] = defaultdict(list)
        for work in works:
            made = {
                (mark.blank.part, mark.mistake): mark.blank
                for mark in reversed(work.marks)
                if mark.mistake and mark.blank.label not in marked.cancelled_blanks
            }
            for key, blank in made.items():
                makers[key].append((blank, work))
        found += [
            Lesson(at, who[0][0], mistake, len(who), len(who) / len(works), who[0][1].sheet)
            for (_, mistake), who in makers.items()
            if len(who) >= max(2, _COMMON * len(works))
        ]
    return sorted(found, key=lambda lesson: -lesson.share)
