"""How the class did on each blank. These figures describe marks and never feed one, so floats will do."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.marking.one_exercise import Mark

FEWEST_TO_CORRELATE = 10
_COMMON = Q(1, 10)


class Item(NamedTuple):
    """How the class did on one blank."""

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
    """A mistake that much of the class made, anywhere in the quiz."""

    title: str
    students: int
    share: float
    blanks: list[Blank]
    """Where it was made, in the sheet's order."""
    example: tuple[int, Work, Mark]
    """One student's exercise (by its index), their work on it, and the entry."""


def blank_statistics(marked: MarkedClass) -> list[Item]:
    items = []
    for at, exercise in enumerate(marked.record.exercises):
        results = [result for result in marked.scored if at in result.work and not result.work[at].by_hand]
        totals = np.array([float(result.score or 0) for result in results])
        for index, blank in enumerate(exercise.scheme.blanks):
            if blank.label not in marked.cancelled_blanks:
                marks = [result.work[at].marks[index] for result in results]
                items.append(_item(at, blank, exercise.scheme.name_of(blank), marks, totals))
    return items


def _item(exercise: int, blank: Blank, name: str, marks: Sequence[Mark], totals: NDArray[np.float64]) -> Item:
    is_settled = np.array([mark.verdict != "review" for mark in marks], dtype=bool)
    points = np.array([float(mark.points) for mark in marks])[is_settled]
    share = float(points.mean()) / float(blank.points) if points.size and blank.points else None
    verdicts: Counter[str] = Counter(mark.verdict for mark in marks)
    mistakes = Counter(mark.mistake for mark in marks if len(mark.mistakes) == 1)
    discrimination = _correlation(points, totals[is_settled] - points)
    return Item(exercise, blank, name, points.size, share, discrimination, verdicts, mistakes)


def _correlation(points: NDArray[np.float64], rest: NDArray[np.float64]) -> float | None:
    # Thirds of a point leave noise in the floats, which would pass for variation.
    if points.size < FEWEST_TO_CORRELATE or min(np.ptp(points), np.ptp(rest)) < 1e-9:
        return None
    return float(np.corrcoef(points, rest)[0, 1])


def lessons(marked: MarkedClass, title_of: Callable[[Blank, str], str]) -> list[Lesson]:
    """The mistakes made by a tenth of the class and at least two students, commonest first.

    Mistakes that have one title are one. An entry that more than one mistake would explain counts for none.
    A misread number is no misconception, and is left out.
    """
    makers: defaultdict[str, set[str]] = defaultdict(set)
    entries: defaultdict[str, list[tuple[int, Work, Mark]]] = defaultdict(list)
    for result in marked.scored:
        for at, work in result.work.items():
            for mark in work.marks:
                is_teachable = len(mark.mistakes) == 1 and not mark.misreading
                if is_teachable and mark.blank.label not in marked.cancelled_blanks:
                    title = title_of(mark.blank, mark.mistake)
                    makers[title].add(result.student.id)
                    entries[title].append((at, work, mark))
    found = []
    for title, students in makers.items():
        # Among those who were set an exercise in which it was made.
        where = {at for at, *_ in entries[title]}
        asked = sum(not where.isdisjoint(result.work) for result in marked.scored)
        if len(students) >= 2 and len(students) >= _COMMON * asked:
            labels = {mark.blank.label for *_, mark in entries[title]}
            blanks = [blank for blank in marked.record.blanks if blank.label in labels]
            found.append(Lesson(title, len(students), len(students) / asked, blanks, entries[title][0]))
    return sorted(found, key=lambda lesson: (-lesson.students, lesson.title))
