"""Finding the formulas that explain several students' wrong answers, and that chance does not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.fitting import WrongEntry, wrong_entries
from bayesquiz.grader.patterns.candidates import Batch, families
from bayesquiz.grader.patterns.chance import Floats, Slips, evidence
from bayesquiz.grader.patterns.expression import Expression, parse, tidied
from bayesquiz.grader.patterns.quantities import Quantities, as_float

FEWEST_STUDENTS = 4
_ODDS_NEEDED = 0.5
"""Times the number of parts and of formulas tried. With 100, under 1% of classes with only slips would get a report
even if every formula were a fresh chance and slips as likely as `chance` allows. Both are far from so, and
benchmarks/patterns.py measures what this gives."""
_FEWEST_PARTS = 6
_MOST_SEARCHED = 80
"""Of a part's entries, at a time. What is found in them is then tried on all."""
_FEWEST_IN_SEARCH = 3
_SHORTLIST = 10
_LEAST_COST = 4
"""Even the smallest family costs about this much, so a part that cannot pay it is not searched."""
_MOST_ALIKE = 30
_BENEFIT_OF_DOUBT = 4
_COST_OF_A_TERM = 0.5
_SINGLE_PRECISION = 3e-6


@dataclass(frozen=True)
class Pattern:
    """A formula that gives several students' wrong answers to one blank, or to one column of a table."""

    formula: Expression
    entries: tuple[WrongEntry, ...]
    with_key: int
    """How many students used the key's formula there."""

    @property
    def students(self) -> list[str]:
        return list(dict.fromkeys(entry.student for entry in self.entries))

    @property
    def blanks(self) -> list[Blank]:
        fitted = {entry.blank.name for entry in self.entries}
        return [blank for blank in self.entries[0].graph.scheme.blanks if blank.name in fitted]

    @property
    def doubts_key(self) -> bool:
        return len(self.students) > self.with_key

    @property
    def key(self) -> Expression:
        return parse(self.entries[0].graph.steps[self.entries[0].blank.name].formula)

    def numbers(self, entry: WrongEntry) -> list[tuple[Expression, str]]:
        """The formula's quantities, as that student had them."""
        step = entry.graph.steps[entry.blank.name]
        terms = (term for term in dict.fromkeys(self.formula.terms()) if not term.is_constant)
        values = ((term, entry.results(entry.graph.compile(term.text, step))[0]) for term in terms)
        return [(term, _short(value)) for term, value in values if value is not None]


def _short(value: Q) -> str:
    return exact_decimal(value, 6) or (str(value) if value.denominator < 10_000 else decimal_text(value, 4))


class _Find(NamedTuple):
    formula: Expression
    cost: float
    """The log of the number of formulas that had as good a claim to be tried."""


def find_patterns(class_work: Sequence[tuple[str, Work]]) -> list[Pattern]:
    """From each student's id and marked exercises. Those that cast doubt on a key come first, then the commonest."""
    entries = [entry for student, work in class_work for entry in wrong_entries(student, work)]
    by_part: defaultdict[tuple[Graph, str], list[WrongEntry]] = defaultdict(list)
    # In an order of their own, so that the roster's does not decide which are searched.
    for entry in sorted(entries, key=lambda entry: entry.student):
        by_part[entry.graph, entry.blank.part].append(entry)
    parts = [part for part in by_part.values() if _students(part) >= FEWEST_STUDENTS]
    if not parts:
        return []
    # Most formulas divide by zero or overflow for somebody.
    with np.errstate(all="ignore"):
        slips = Slips([entry for part in by_part.values() for entry in part])
        found = [
            each
            for part in parts
            for each in _patterns_in(part, slips, log(max(len(parts), _FEWEST_PARTS) * _ODDS_NEEDED))
        ]
    patterns = [Pattern(formula, tuple(fitted), _with_key(class_work, fitted)) for formula, fitted in found]
    return sorted(patterns, key=lambda each: (not each.doubts_key, -len(each.students), each.blanks[0].label))


def _students(entries: Sequence[WrongEntry]) -> int:
    return len({entry.student for entry in entries})


def _with_key(class_work: Sequence[tuple[str, Work]], fitted: Sequence[WrongEntry]) -> int:
    """In a column, a student must have used it in every cell where the pattern shows."""
    names = {entry.blank.name for entry in fitted}
    return sum(
        sum(mark.verdict in ("right", "carried", "coarse") for mark in work.marks if mark.blank.name in names)
        == len(names)
        for _, work in class_work
        if work.variant.graph is fitted[0].graph
    )


def _patterns_in(entries: list[WrongEntry], slips: Slips, bar: float) -> Iterator[tuple[Expression, list[WrongEntry]]]:
    """The best formula, then the best for the entries that it leaves, and so on."""
    while _students(entries) >= FEWEST_STUDENTS and (best := _PartSearch(entries, slips, bar).best()):
        yield best
        explained = set(best[1])
        entries = [entry for entry in entries if entry not in explained]


class _PartSearch:
    """One search of one part's entries. `bar` is the evidence that a formula would need if no other were tried."""

    def __init__(self, entries: Sequence[WrongEntry], slips: Slips, bar: float) -> None:
        self._entries, self._slips, self._bar = entries, slips, bar
        self._everyone = Quantities(entries)
        searched = [entries[at] for at in np.unique(np.linspace(0, len(entries) - 1, _MOST_SEARCHED).astype(int))]
        self._searched = Quantities(searched)
        self._is_whole = len(searched) == len(entries)
        ways = [len(entry.workings) for entry in searched]
        self._first_columns = np.cumsum([0, *ways[:-1]])
        self._typed = np.repeat([as_float(entry.value) for entry in searched], ways).astype(np.float32)
        reach = np.repeat([as_float(entry.reach) for entry in searched], ways).astype(np.float32)
        self._reach = reach + _SINGLE_PRECISION * (abs(self._typed) + 0.01)
        self._chances = slips.chances(searched, without={entry.student for entry in entries})
        self._weights = _weights(searched)

    def best(self) -> tuple[Expression, list[WrongEntry]] | None:
        """Of the formulas that chance cannot explain, the one with most evidence to spare for its length."""
        best, most = None, -np.inf
        for find in self._shortlist():
            compiled = self._everyone.compiled(find.formula)
            fitted = [entry for entry in self._entries if entry.fits(compiled[entry.blank.name])]
            spare = self._evidence_to_spare(find, fitted)
            if spare > 0 and (merit := spare - _COST_OF_A_TERM * self._searched.length(find.formula)) > most:
                best, most = (find.formula, fitted), merit
        return best

    def _shortlist(self) -> list[_Find]:
        """The most promising sets of entries that a formula fits, each with the shortest formula that does."""
        # The exact test has more to go by, and may find more evidence than this one.
        least = self._bar - _BENEFIT_OF_DOUBT if self._is_whole else -_BENEFIT_OF_DOUBT
        utmost = evidence(np.ones(len(self._chances), bool), self._chances, self._weights)
        if utmost - _LEAST_COST < least:
            return []
        tried = [family for family in families(self._searched) if family.size]
        # Formulas that fit the same entries have the same score.
        costs: dict[float, float] = {}
        formulas: defaultdict[float, list[Expression]] = defaultdict(list)
        for family in tried:
            cost = log(family.size * len(tried))
            for batch in family.batches if utmost - cost > least else ():
                rows, fits = self._fits(batch)
                scores = evidence(fits, self._chances, self._weights).round(6)
                for score in {*np.unique(scores[scores - cost > least])[-_SHORTLIST:], *costs.keys() & set(scores)}:
                    costs[score] = min(cost, costs.get(score, cost))
                    formulas[score] += [batch.formula(int(row)) for row in rows[scores == score][:_MOST_ALIKE]]
        promising = sorted(costs, key=lambda score: costs[score] - score)[:_SHORTLIST]
        return [_Find(min(map(tidied, formulas[each]), key=self._searched.length), costs[each]) for each in promising]

    def _fits(self, batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The rows that fit several entries, and which entries each fits."""
        gaps = batch.values - self._typed
        close = np.abs(gaps, out=gaps) < self._reach
        counts = np.bincount(np.flatnonzero(close) // close.shape[1])
        rows = np.flatnonzero(counts >= _FEWEST_IN_SEARCH)
        return rows, np.logical_or.reduceat(close[rows], self._first_columns, axis=1)

    def _evidence_to_spare(self, find: _Find, fitted: Sequence[WrongEntry]) -> float:
        if _students(fitted) < FEWEST_STUDENTS:
            return -np.inf
        chances = self._slips.chances(fitted, without={entry.student for entry in fitted})
        # Many formulas give any one number, so only different answers can single one out.
        different = {round(as_float(entry.value), 3): chance for entry, chance in zip(fitted, chances, strict=True)}
        if not find.formula.is_constant and (len(different) < 2 or -np.log([*different.values()]).sum() < find.cost):
            return -np.inf
        chance_of = dict(zip(fitted, chances, strict=True))
        fits = np.array([entry in chance_of for entry in self._entries])
        every_chance = np.array([chance_of.get(entry, 1) for entry in self._entries])
        return float(evidence(fits, every_chance, _weights(self._entries))) - find.cost - self._bar


def _weights(entries: Sequence[WrongEntry]) -> Floats:
    """One slip can spoil a student's whole column, so its cells count for less than as many students would."""
    cells = Counter(entry.student for entry in entries)
    return np.array([cells[entry.student] ** -0.5 for entry in entries])
