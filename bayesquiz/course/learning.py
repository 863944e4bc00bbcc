"""What one student has mastered, and where they are weakest."""

from collections.abc import Iterable

from bayesquiz.course.classlist import Attempt
from bayesquiz.course.marked_set import Template
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.marking.mark import MISREAD

MASTERED = Q(9, 10)
_MOST_CAUSES = 3
_OTHER_CAUSES = {MISREAD: "misread a number", "coarse": "gave too few figures", "blank": "left answers blank"}


def share_lost(attempt: Attempt) -> Q:
    """Of the exercise's points. Neither a late penalty nor an entry in review says that anything needs mending."""
    work = attempt.work
    return (work.out_of - work.earned - work.waiting) / work.out_of if work.losses else Q(0)


def _template(attempt: Attempt) -> Template:
    return attempt.marked_set.template(attempt.work.at)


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
    worst: dict[Template, Attempt] = {}
    for *_, attempt in sorted(lost, reverse=True):
        worst.setdefault(_template(attempt), attempt)
    return list(worst.values())


def what_went_wrong(attempt: Attempt) -> str:
    """A sentence for the student, which gives away no key. Empty if nothing explains the points that they lost."""
    causes = [title[0].lower() + title[1:] for title in attempt.marked_set.mistakes_in(attempt.work)][:_MOST_CAUSES]
    signs = {sign for loss in attempt.work.losses for sign in (loss.verdict, *loss.mistakes)}
    causes += [words for sign, words in _OTHER_CAUSES.items() if sign in signs]
    return f"What seemed to go wrong: {'; '.join(causes)}." if causes else ""


def is_mastered(attempt: Attempt) -> bool:
    return attempt.work.earned >= MASTERED * attempt.work.out_of
