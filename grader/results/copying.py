"""Answers that fit someone else's sheet. This reads marks and never changes one.

Sheets are drawn independently of what anybody typed, so the chance that a stranger fits some answers is the share of
the class who do. A set of people is an integer with a bit for each, so students are never compared pair by pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import prod
from operator import and_, or_
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Compound, Kind
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.marking.one_exercise import Mark

HEADER = ("student", "fits_sheet_of", "chance", "evidence")

FEWEST_EXERCISES = 2
FEWEST_KEYS = 3
GREATEST_CHANCE = 0.01
_USUAL_CLASS = 300
"""A larger class has more accidents, so the greatest chance that is listed shrinks in proportion."""
_WRONG = ("wrong", "mistake")
_RAREST = 0.01
"""However many answers fit, one exercise is never put at less than this share of a person."""


class Suspicion(NamedTuple):
    """A student whose wrong answers are the keys of one other sheet."""

    student: str
    other: str
    """The student whose sheet it is, or the sheet's code if nobody has claimed it."""
    chance: float
    """That anybody in the class would fit this well by accident."""
    keys: tuple[tuple[str, str], ...]
    """Labels, each with an entry that is not the student's own key but is the other's."""
    slips: tuple[tuple[str, str], ...]
    """Entries that are neither's key, and that both gave."""

    @property
    def odds(self) -> str:
        return "below 1 in a million" if self.chance < 1e-6 else f"about 1 in {float(f'{1 / self.chance:.1g}'):,.0f}"

    @property
    def evidence(self) -> str:
        keys, slips = ("; ".join(f"{label}: {typed}" for label, typed in each) for each in (self.keys, self.slips))
        return f"That sheet's keys: {keys}." + (f" The same slips: {slips}." if slips else "")


class _Clue(NamedTuple):
    mark: Mark
    keyed: int
    """The other people whose key it is."""
    fitting: int
    """Those, and the others who gave it in error."""
    counts: tuple[int, ...]
    """For as many of its numbers as are independently wrong, how many other people fit each."""

    @property
    def independent(self) -> int:
        """How many numbers it has that are wrong, and do not follow from the student's earlier answers."""
        return len(self.counts)


def rows(suspicions: Iterable[Suspicion]) -> Iterator[tuple[str, ...]]:
    return ((each.student, each.other, each.odds, each.evidence) for each in suspicions)


def check_copying(marked: MarkedClass) -> list[Suspicion]:
    """For each student at most one other; the least likely by chance come first."""
    people = _People(marked)
    found = []
    for at, result in enumerate(marked.scored):
        exercises = people.clues(at, result)
        fits = [_better_fitted(clues) for clues in exercises]
        keyed = [clue.keyed for clues in exercises for clue in clues for _ in range(clue.independent)]
        candidates = _in_at_least(FEWEST_EXERCISES, fits)
        suspicions = []
        for other in _members(candidates and candidates & _in_at_least(FEWEST_KEYS, keyed)):
            fitted = [clues for clues, fit in zip(exercises, fits, strict=True) if fit >> other & 1]
            suspicions += _suspicion(result.student.id, fitted, other, people.names)
        found += sorted(suspicions, key=_chance)[:1]
    limit = GREATEST_CHANCE * _USUAL_CLASS / max(_USUAL_CLASS, len(marked.scored))
    return sorted((each for each in found if each.chance < limit), key=_chance)


def _chance(suspicion: Suspicion) -> float:
    return suspicion.chance


def _better_fitted(clues: Sequence[_Clue]) -> int:
    """Who fits two thirds of an exercise's answers, and more than the student's own key does.

    An honest student's slip may be anybody's key, but the answers around it are their own sheet's.
    """
    own = sum(clue.mark.verdict == "right" for clue in clues)
    wrongly = reduce(or_, (clue.fitting for clue in clues if clue.independent))
    return wrongly and wrongly & _in_at_least(
        max(own + 1, len(clues) - len(clues) // 3), [clue.fitting for clue in clues]
    )


def _in_at_least(count: int, sets: Sequence[int]) -> int:
    reached = [-1] + [0] * count
    for at, people in enumerate(sets):
        # Lower counts can no longer get there.
        for level in range(min(count, at + 1), max(0, count - len(sets) + at), -1):
            reached[level] |= reached[level - 1] & people
    return reached[count]


def _members(people: int) -> Iterator[int]:
    while people:
        at = people.bit_length() - 1
        yield at
        people ^= 1 << at


def _suspicion(student: str, exercises: Sequence[Sequence[_Clue]], other: int, names: Sequence[str]) -> list[Suspicion]:
    """Nothing if too few of the answers are the other's keys."""
    person = 1 << other
    fitting = [
        [clue for clue in clues if clue.fitting & person and clue.mark.verdict != "right"] for clues in exercises
    ]
    evidence = [clue for clues in fitting for clue in clues]
    if sum(clue.independent for clue in evidence if clue.keyed & person) < FEWEST_KEYS:
        return []
    keys, slips = (
        tuple((clue.mark.blank.label, clue.mark.typed) for clue in evidence if bool(clue.keyed & person) == is_key)
        for is_key in (True, False)
    )
    others = len(names) - 1
    return [Suspicion(student, names[other], others * prod(_share(clues, others) for clues in fitting), keys, slips)]


def _share(clues: Sequence[_Clue], count: int) -> float:
    """The share of people who fit all these answers: counted, or estimated where nobody else does."""
    if more := reduce(and_, (clue.fitting for clue in clues)).bit_count() - 1:
        return more / count
    apart = prod(fitting / count for clue in clues for fitting in clue.counts)
    return min(1 / count, max(apart, _RAREST / count))


def _has_numbers(mark: Mark) -> bool:
    return isinstance(mark.value, Q) or (mark.value is not None and isinstance(mark.blank.kind, Compound))


def _independent(mark: Mark) -> int:
    """A compound answer counts as two numbers at most, since one slip can spoil all that it has."""
    if mark.verdict not in _WRONG or not _has_numbers(mark):
        return 0
    return min(2, max(1, sum(item.verdict in _WRONG for item in mark.items)))


class _People:
    """Those who handed in, and then the owners of the other sheets, by the numbers that they had and gave."""

    def __init__(self, marked: MarkedClass) -> None:
        self._marked = marked
        claimed = {result.submission.sheet_owner for result in marked.scored if result.submission}
        self._unclaimed = [sheet for sheet in marked.record.sheets if sheet.owner not in claimed]
        self.names = [result.student.id for result in marked.scored] + [sheet.owner for sheet in self._unclaimed]
        # More than three figures would make a set for nearly every person.
        self._formats = [f".{min(exercise.scheme.digits, 3)}g" for exercise in marked.record.exercises]
        self._blanks: dict[str, tuple[dict[str, int], dict[str, int]]] = {}

    def clues(self, person: int, result: Result) -> list[list[_Clue]]:
        """The numbers that a student gave, for each exercise in which one is wrong in itself."""
        wrong = {at: sum(map(_independent, work.marks)) for at, work in result.work.items()}
        if sum(map(bool, wrong.values())) < FEWEST_EXERCISES or sum(wrong.values()) < FEWEST_KEYS:
            return []
        others = ((1 << len(self.names)) - 1) ^ (1 << person)
        return [
            [self._clue(at, index, mark, others) for index, mark in enumerate(work.marks) if _has_numbers(mark)]
            for at, work in result.work.items()
            if wrong[at]
        ]

    def _clue(self, at: int, index: int, mark: Mark, others: int) -> _Clue:
        """A compound answer fits someone only if each of its numbers does."""
        label, numbers = mark.blank.label, self._rounded(at, mark.blank.kind, mark.value)
        if label not in self._blanks:
            self._blanks[label] = self._index(at, index, mark.blank)
        keys, errors = self._blanks[label]
        keyed = [keys.get(number, 0) & others for number in numbers]
        fitting = [each | (errors.get(number, 0) & others) for each, number in zip(keyed, numbers, strict=True)]
        counts = sorted(each.bit_count() for each in fitting)[: _independent(mark)]
        return _Clue(mark, reduce(and_, keyed), reduce(and_, fitting), tuple(counts))

    def _rounded(self, at: int, kind: Kind, value: Value) -> list[str]:
        """Each number in an answer, with its place."""
        form, numbers = (kind.forms(value)[0], kind.own_items(value)) if isinstance(kind, Compound) else ("", [value])
        try:
            return [f"{form} {place} {float(each):{self._formats[at]}}" for place, each in enumerate(numbers)] or [form]
        except OverflowError:
            return ["huge"]

    def _index(self, at: int, index: int, blank: Blank) -> tuple[dict[str, int], dict[str, int]]:
        """For one blank: who has each number as their key, and who gave each in error."""
        scored = self._marked.scored
        works = {person: result.work[at] for person, result in enumerate(scored) if at in result.work}
        sheets = {person: work.sheet for person, work in works.items()} | dict(enumerate(self._unclaimed, len(scored)))
        keys = {person: variant.keys[blank.name] for person, sheet in sheets.items() if (variant := sheet.variants[at])}
        # Many sheets have the same key, which may be a list.
        different = {str(key): key for key in keys.values()}
        numbers = {text: self._rounded(at, blank.kind, blank.kind.restore(key)) for text, key in different.items()}
        keyed = [(person, numbers[str(key)]) for person, key in keys.items()]
        errors: list[tuple[int, list[str]]] = []
        for person, work in works.items():
            if not work.by_hand and _has_numbers(mark := work.marks[index]):
                # Rounded steps, or a slip that was followed through, make the right answer differ from the stored key.
                (keyed if mark.verdict in ("right", "carried") else errors).append(
                    (person, self._rounded(at, blank.kind, mark.value))
                )
        return self._sets(keyed), self._sets(errors)

    def _sets(self, answers: Iterable[tuple[int, list[str]]]) -> dict[str, int]:
        bits: defaultdict[str, bytearray] = defaultdict(lambda: bytearray(len(self.names) // 8 + 1))
        for person, numbers in answers:
            for number in numbers:
                bits[number][person // 8] |= 1 << person % 8
        return {number: int.from_bytes(row, "little") for number, row in bits.items()}
