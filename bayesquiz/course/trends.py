"""What the term shows about the class: who is behind, each topic's course, mistakes that last, and sections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from bayesquiz.course.classlist import Attempt
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.course.totals import SetScore, Standing
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.core.rational import Q

LOW_TOTAL = Q(1, 2)
RECENT = 2
"""So many of a student's latest sets are compared with those before."""
FALL = 0.2
_FEWEST_REPEATS = 2


class Behind(NamedTuple):
    """A student who may need help, and why."""

    standing: Standing
    reasons: list[str]


class Lasting(NamedTuple):
    """A mistake that students made again when a later set gave them the chance."""

    title: str
    first_in: MarkedSet
    made: int
    had_chance: int
    repeated: int


class Section(NamedTuple):
    name: str
    students: int
    sets: dict[str, float | None]
    total: float | None


def mean(shares: Iterable[Q | None]) -> float | None:
    present = [float(share) for share in shares if share is not None]
    return fmean(present) if present else None


def section(name: str, standings: Sequence[Standing], names: Sequence[str]) -> Section:
    means = {each: mean(standing.sets[each].share for standing in standings) for each in names}
    return Section(name, len(standings), means, mean(standing.total for standing in standings))


def sections(standings: Sequence[Standing], names: Sequence[str]) -> list[Section]:
    """None unless there are some to compare."""
    members = defaultdict(list)
    for standing in standings:
        members[standing.student.section].append(standing)
    ordered = sorted(members, key=lambda name: (not name, name)) if len(members) > 1 else ()
    return [section(name or "No section", members[name], names) for name in ordered]


def falling_behind(standings: Sequence[Standing], whole_class: Section) -> list[Behind]:
    """The lowest total first."""
    found = (Behind(each, list(_reasons(each, whole_class))) for each in standings)
    return sorted((each for each in found if each.reasons), key=lambda each: each.standing.total or 0)


def _reasons(standing: Standing, whole_class: Section) -> Iterator[str]:
    # What is in review may yet rise.
    scores = {
        name: score
        for name in whole_class.sets
        if (score := standing.sets[name]).share is not None and not score.in_review
    }
    if standing.total is not None and standing.total < LOW_TOTAL:
        yield "total under half" + " so far" * (standing.status == "review")
    missed = [score.state == "missing" for score in scores.values()]
    if sum(missed) > 1:
        yield f"missed {counted(sum(missed), 'set')}"
    elif missed and missed[-1]:
        yield "missed the latest set"
    if (fall := _fall(scores, whole_class)) >= FALL:
        yield f"fell {fall * 100:.0f} points against the class"


def _fall(scores: Mapping[str, SetScore], whole_class: Section) -> float:
    """Against the class, so that a hard week does not list everyone. It is 0 for anyone who is still above the mean."""
    marked = {name: float(score.share or 0) for name, score in scores.items() if score.state == "marked"}
    leads = [share - (whole_class.sets[name] or 0) for name, share in marked.items()]
    earlier, recent = leads[:-RECENT], leads[-RECENT:]
    return fmean(earlier) - fmean(recent) if earlier and max(recent) < 0 else 0


def topics(attempts: Iterable[Attempt]) -> dict[str, dict[MarkedSet, float]]:
    """For each topic and each set that has it: the share of its points that were earned by those who handed in."""
    exercises: dict[tuple[MarkedSet, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for marked_set, work in attempts:
        sums = exercises[marked_set, work.at]
        sums[0] += float(work.earned)
        sums[1] += float(work.out_of) - float(work.waiting)
    found: dict[str, dict[MarkedSet, list[list[float]]]] = defaultdict(lambda: defaultdict(list))
    for (marked_set, at), sums in exercises.items():
        if sums[1] > 0:
            found[marked_set.topic(at)][marked_set].append(sums)
    return {
        topic: {
            each: sum(earned for earned, _ in sums) / sum(out_of for _, out_of in sums) for each, sums in by_set.items()
        }
        for topic, by_set in found.items()
    }


def lasting_mistakes(students: Iterable[Sequence[Attempt]], sets: Sequence[MarkedSet]) -> list[Lasting]:
    """From each student's attempts, in the order of the sets. The most repeated come first."""
    possible = {(each, at): each.possible_mistakes(at) for each in sets for at in range(len(each.record.exercises))}
    made, had_chance, repeated = Counter[str](), Counter[str](), Counter[str]()
    met: set[tuple[str, MarkedSet]] = set()
    for attempts in students:
        first: dict[str, MarkedSet] = {}
        chances: set[str] = set()
        repeats: set[str] = set()
        for marked_set, work in attempts:
            open_to = possible[marked_set, work.at] if work.attempted else ()
            chances.update(title for title in open_to if first.get(title, marked_set) is not marked_set)
            titles = marked_set.mistakes_in(work) if work.losses else ()
            repeats.update(title for title in titles if first.setdefault(title, marked_set) is not marked_set)
        made.update(first.keys())
        had_chance.update(chances)
        repeated.update(repeats)
        met.update(first.items())
    return [
        Lasting(title, next(each for each in sets if (title, each) in met), made[title], had_chance[title], count)
        for title, count in sorted(repeated.items(), key=lambda pair: (-pair[1], pair[0]))
        if count >= _FEWEST_REPEATS
    ]
