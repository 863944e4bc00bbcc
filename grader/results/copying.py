"""Answers that fit someone else's sheet. This reads marks and never changes one.

Sheets are drawn independently of what anybody typed, so the chance that a stranger's sheet fits some answers is the
share of sheets that do. A set of sheets is an integer with a bit for each, so that no two students are ever compared.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import prod
from operator import and_
from typing import Any, NamedTuple

from bayesquiz.grader.formulas.values import restore
from bayesquiz.grader.grading import MarkedClass, Result
from bayesquiz.grader.marking import Mark
from bayesquiz.grader.record import Record

HEADER = ("student", "fits_sheet_of", "chance", "evidence")

FEWEST_EXERCISES = 2
FEWEST_INDEPENDENT = 3
FALSE_ALARMS = 0.2
_RAREST = 0.01
"""However many answers fit, one exercise is never put at less than this share of a sheet."""


class Suspicion(NamedTuple):
    student: str
    other: str
    """The student whose sheet it is, or the sheet's code if nobody has claimed it."""
    chance: float
    """That any sheet in the class would fit this well by accident."""
    evidence: tuple[tuple[str, str], ...]
    """Labels, each with an entry that is not the student's own key but is the other's."""

    @property
    def odds(self) -> str:
        return f"about 1 in {float(f'{1 / self.chance:.1g}'):,.0f}"

    @property
    def entries(self) -> str:
        return "; ".join(f"{label}: {typed}" for label, typed in self.evidence)


class _Clue(NamedTuple):
    mark: Mark
    sheets: int
    """Those whose key it is."""
    independent: bool
    """It does not follow from the student's earlier answers."""


def rows(suspicions: Iterable[Suspicion]) -> Iterator[tuple[str, ...]]:
    return ((each.student, each.other, each.odds, each.entries) for each in suspicions)


def check_copying(marked: MarkedClass) -> list[Suspicion]:
    """The least likely by chance come first."""
    keys, sheets = _Keys(marked.record), marked.record.sheets
    holders = {result.submission.sheet: result.student.id for result in marked.scored if result.submission}
    found = []
    for result in marked.scored:
        clues = _clues(result, keys)
        candidates = _in_several([clue.sheets for clue in exercise if clue.independent] for exercise in clues)
        fits = [fit for at in _members(candidates) if (fit := _fit(clues, at, len(sheets)))]
        for chance, at, evidence in sorted(fits)[:1]:
            if chance * len(marked.scored) < FALSE_ALARMS:
                owner = sheets[at].owner
                found.append(Suspicion(result.student.id, holders.get(owner, owner), chance, evidence))
    return sorted(found, key=lambda suspicion: suspicion.chance)


def _clues(result: Result, keys: "_Keys") -> list[list[_Clue]]:
    """For each exercise with a wrong number of its own, the numbers that are not the student's keys."""
    suspect = [(at, work) for at, work in enumerate(result.work) if any(map(_is_independent, work.marks))]
    if len(suspect) < FEWEST_EXERCISES:
        return []
    return [
        [
            _Clue(mark, keys.sheets_with(at, mark.blank.name, mark.value), _is_independent(mark))
            for mark in work.marks
            if _is_clue(mark)
        ]
        for at, work in suspect
    ]


def _is_clue(mark: Mark) -> bool:
    return mark.verdict != "right" and mark.value is not None and mark.blank.kind != "choice"


def _is_independent(mark: Mark) -> bool:
    return mark.verdict in ("wrong", "mistake") and _is_clue(mark)


def _in_several(exercises: Iterable[Sequence[int]]) -> int:
    """The sheets that fit an answer in at least two exercises, and two answers in at least one."""
    one = two = doubly = 0
    for answers in exercises:
        here = 0
        for sheets in answers:
            doubly |= here & sheets
            here |= sheets
        two |= one & here
        one |= here
    return two & doubly


def _members(sheets: int) -> Iterator[int]:
    while sheets:
        at = sheets.bit_length() - 1
        yield at
        sheets ^= 1 << at


def _fit(
    clues: Sequence[Sequence[_Clue]], at: int, count: int
) -> tuple[float, int, tuple[tuple[str, str], ...]] | None:
    """The chance of a fit as good as this sheet's, and its evidence; None if there is too little."""
    sheet = 1 << at
    exercises = [[clue for clue in exercise if clue.sheets & sheet] for exercise in clues]
    exercises = [fitting for fitting in exercises if any(clue.independent for clue in fitting)]
    evidence = [clue for fitting in exercises for clue in fitting]
    if sum(clue.independent for clue in evidence) < FEWEST_INDEPENDENT:
        return None
    chance = (count - 1) * prod(_share(fitting, count) for fitting in exercises)
    return chance, at, tuple((clue.mark.blank.label, clue.mark.typed) for clue in evidence)


def _share(fitting: Sequence[_Clue], count: int) -> float:
    """Of sheets, the share that fits all these answers: counted, or estimated where no other sheet does."""
    if others := reduce(and_, (clue.sheets for clue in fitting)).bit_count() - 1:
        return others / count
    apart = prod(clue.sheets.bit_count() / count for clue in fitting if clue.independent)
    return min(1 / count, max(apart, _RAREST / count))


class _Keys:
    """Which sheets have each key, to the figures that were asked for."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._blanks: dict[tuple[int, str], dict[str, int]] = {}

    def sheets_with(self, exercise: int, name: str, value: Any) -> int:
        if (exercise, name) not in self._blanks:
            self._blanks[exercise, name] = self._index(exercise, name)
        return self._blanks[exercise, name].get(self._rounded(exercise, value), 0)

    def _rounded(self, exercise: int, value: Any) -> str:
        # More than three figures would make a set of sheets for nearly every sheet.
        figures = min(self._record.exercises[exercise].scheme.digits, 3)
        return f"{float(value):.{figures}g}" if abs(value) < 1e300 else "huge"

    def _index(self, exercise: int, name: str) -> dict[str, int]:
        sheets = self._record.sheets
        holders = defaultdict(list)
        for at, sheet in enumerate(sheets):
            holders[sheet.variants[exercise].keys[name]].append(at)
        bits: defaultdict[str, bytearray] = defaultdict(lambda: bytearray(len(sheets) // 8 + 1))
        for key, members in holders.items():
            row = bits[self._rounded(exercise, restore(key))]
            for at in members:
                row[at // 8] |= 1 << at % 8
        return {key: int.from_bytes(row, "little") for key, row in bits.items()}
