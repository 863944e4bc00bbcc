"""What one student has mastered, and where they are weakest."""

from collections.abc import Iterable

from bayesquiz.course.classlist import Attempt
from bayesquiz.grader.core.rational import Q

MASTERED = Q(9, 10)


def share_lost(attempt: Attempt) -> Q:
    """Of the exercise's points. Neither a late penalty nor an entry in review says that anything needs mending."""
    work = attempt.work
    return (work.out_of - work.earned - work.waiting) / work.out_of if work.losses else Q(0)


def _template(attempt: Attempt) -> tuple[str, str]:
    """Other parts of a template are another exercise."""
    exercise = attempt.marked_set.record.exercises[attempt.work.at]
    return exercise.name, " ".join(exercise.use.get("parts", ()))


def latest(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Of attempts in the order of their sets: the last at each template."""
    return list({_template(attempt): attempt for attempt in attempts}.values())


def weakest(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Those that lost points, the worst first, and one for each template. Of two as bad, the one worth more leads."""
    lost = [
        (share, attempt.work.out_of, at, attempt)
        for at, attempt in enumerate(attempts)
        if (share := share_lost(attempt)) > 0
    ]
    worst: dict[tuple[str, str], Attempt] = {}
    for *_, attempt in sorted(lost, reverse=True):
        worst.setdefault(_template(attempt), attempt)
    return list(worst.values())


def is_mastered(attempt: Attempt) -> bool:
    return attempt.work.earned >= MASTERED * attempt.work.out_of
