"""Whether an entry is the same function as a key. Its twin is templates/scripts/algebra/verdicts.js."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Literal

from bayesquiz.grader.algebra import fitting
from bayesquiz.grader.algebra.evaluation import NO_VALUE, OPERATIONS, Value, divide, multiply, size, subtract, value_at
from bayesquiz.grader.algebra.ranges import ranges_of
from bayesquiz.grader.algebra.scope import Point, Probe, Scope, probes
from bayesquiz.grader.algebra.terms import Numeral, Operation, Term, parts
from bayesquiz.grader.core.rational import Q

Likeness = Literal["same", "coarse", "unclear", "different"]
"""`coarse`: the same, but for decimals with too few digits. `unclear`: a person must look."""

SETTINGS = {
    "probes": 12,
    "gaps": 2,  # the probes at which a right entry may have no value, as (n^2 - 1)/(n - 1) has none at 1
    "agreeing": 9,  # the figures in which two values must agree, unless both are fractions
    "fewest": 2,  # the figures of a coarse decimal
    "rounded": 12,  # the most numerals in one entry that are tried as roundings
}
TOO_FEW_VALUES = "it has no value, or one too large to work out, over most of its variables' ranges"
_CLOSE = Q(1, 10 ** SETTINGS["agreeing"])

Shifts = Mapping[Numeral, Q]


class Target:
    """A key or a named mistake, worked out at enough points to tell whether an entry is the same function."""

    def __init__(self, term: Term, scope: Scope) -> None:
        """Raises `ValueError` if the term has too few values in the variables' ranges."""
        self.term, self.scope = term, scope
        wanted = SETTINGS["probes"]
        # Beside a zero, rounding noise would count as a difference.
        self.values = list(islice((pair for pair in self._values() if pair[1]), wanted))
        if switches := [part for part in parts(term) if isinstance(part, Operation) and part.name in ("max", "min")]:
            self.values = self._from_each_piece(switches)[:wanted]
        if len(self.values) < wanted:
            self.values = list(islice(self._values(), wanted))
        if len(self.values) < wanted:
            raise ValueError(TOO_FEW_VALUES)
        self.has_fractions = any(map(_is_fraction, parts(term)))

    def _values(self) -> Iterator[tuple[Probe, Value]]:
        for probe in probes(self.scope):
            with suppress(*NO_VALUE):
                yield probe, self._measure(self.term, probe)

    def _from_each_piece(self, switches: list[Operation]) -> list[tuple[Probe, Value]]:
        """In turn from each side of every max and min, so that an entry cannot leave out a short piece."""
        pieces: dict[tuple[bool, ...], list[tuple[Probe, Value]]] = {}
        for probe, value in self._values():
            sides = tuple(_is_less(*(value_at(side, probe.point) for side in each.operands)) for each in switches)
            pieces.setdefault(sides, []).append((probe, value))
        return [pair for turn in zip_longest(*pieces.values()) for pair in turn if pair]

    def _measure(self, term: Term, probe: Probe, shifts: Shifts | None = None) -> Value:
        """The term's value, less whatever a constant that may be left out would add to it or multiply it by."""
        value = _value_at(term, probe.point, shifts)
        if probe.reference is None:
            return value
        reference = _value_at(term, probe.reference, shifts)
        if self.scope.up_to == "term":
            return subtract(value, reference)
        return divide(value, size(reference)) if value else value

    def compare(self, entry: Term, digits: int) -> Likeness:
        """`digits` is how many significant figures the sheet asks for in a decimal."""
        roundings = self._roundings(entry, digits)
        reached = []
        for probe, wanted in self.values:
            with suppress(*NO_VALUE):
                while roundings and not self._reaches(entry, probe, wanted, roundings[0][1]):
                    del roundings[0]
                reached.append((probe, wanted))
            if not roundings:
                return "different"
        if len(self.values) - len(reached) > SETTINGS["gaps"]:
            return "unclear"
        try:
            return self._by_one_rounding(entry, reached, roundings)
        except NO_VALUE:
            return "unclear"

    def _by_one_rounding(
        self, entry: Term, values: list[tuple[Probe, Value]], roundings: list[tuple[Likeness, Shifts]]
    ) -> Likeness:
        """A numeral stands for one number. Rounded anew at each point, 0.99^N would pass for 0.99^N/N."""
        for likeness, shifts in roundings:
            error = fitting.least_error(self._errors(entry, values, shifts), len(shifts)) if shifts else 0
            if error <= fitting.SETTINGS["exact"]:
                return likeness
        return "unclear" if error <= fitting.SETTINGS["near"] else "different"

    def _errors(self, entry: Term, values: list[tuple[Probe, Value]], shifts: Shifts) -> fitting.Errors:
        def errors(moves: Sequence[float]) -> list[float]:
            moved = {each: shifts[each] * Q(f"{move:.12f}") for each, move in zip(shifts, moves, strict=True)}
            return [_relative_error(self._measure(entry, probe, moved), wanted) for probe, wanted in values]

        return errors

    def _roundings(self, entry: Term, digits: int) -> list[tuple[Likeness, Shifts]]:
        """From the strictest: how far each numeral may be from the number meant, and what the entry then is."""
        numerals = [part for part in parts(entry) if isinstance(part, Numeral) and part.digits >= SETTINGS["fewest"]]
        decimals = [numeral for numeral in numerals if numeral.place < 0]
        enough = {each: _last_unit(each, digits) for each in decimals if each.digits >= digits}
        too_few = {each: Q(10) ** each.place / 2 for each in decimals} | enough
        # 138 may be 138.46 to three figures, or a count that is wrong.
        whole = {each: Q(10) ** each.place / 2 for each in numerals if each.digits == digits and self.has_fractions}
        return _widening([("same", enough), ("coarse", too_few), ("unclear", whole | too_few)])

    def _reaches(self, entry: Term, probe: Probe, wanted: Value, shifts: Shifts) -> bool:
        """Whether the entry has the wanted value here, or would with its numerals moved by no more than `shifts`."""
        value = self._measure(entry, probe)
        if _agree(value, wanted):
            return True
        is_low = _is_less(value, wanted)
        towards = {
            numeral: shift if _is_less(value, self._measure(entry, probe, {numeral: shift})) == is_low else -shift
            for numeral, shift in shifts.items()
        }
        if not towards:
            return False
        furthest = self._measure(entry, probe, towards)
        return _agree(furthest, wanted) or _is_less(furthest, wanted) != is_low

    def for_script(self, digits: int) -> dict[str, object]:
        """For a self-check page: the term, each probe's two points, and what else `compare` goes by."""
        return {
            "term": _script_term(self.term),
            "probes": [probe for probe, _ in self.values],
            "ranges": ranges_of(self.scope),
            "upTo": self.scope.up_to,
            "digits": digits,
            "hasFractions": self.has_fractions,
        }


def _value_at(term: Term, point: Point, shifts: Shifts | None) -> Value:
    return value_at(term, point, shifts) if shifts else _recent_value(term, tuple(point.items()))


@lru_cache(maxsize=64, typed=True)
def _recent_value(term: Term, point: tuple[tuple[str, Q], ...]) -> Value:
    """One probe's reference is the next one's point, and an entry is compared with target after target."""
    return value_at(term, dict(point))


def _widening(roundings: list[tuple[Likeness, Shifts]]) -> list[tuple[Likeness, Shifts]]:
    """No rounding at all, and then each of these that moves more numerals than the one before."""
    steps: list[tuple[Likeness, Shifts]] = [("same", {})]
    for likeness, shifts in roundings:
        if len(shifts) > len(steps[-1][1]):
            steps.append((likeness, dict(islice(shifts.items(), SETTINGS["rounded"]))))
    return steps


def _is_fraction(term: Term) -> bool:
    if isinstance(term, Operation):
        return term.name in ("/", "pi", "sqrt")
    if isinstance(term, Numeral):
        return term.place < 0
    return isinstance(term, float) or (isinstance(term, Q) and term.denominator > 1)


def _last_unit(numeral: Numeral, digits: int) -> Q:
    """Just short of a unit in the last figure asked for, as for any number. But 209.5 is never taken for 210."""
    return Q(10) ** min(numeral.place + numeral.digits - digits, -1) * Q(99, 100)


def _relative_error(value: Value, wanted: Value) -> float:
    """As a logarithm where it can be, since a rounded base or exponent changes that nearly in proportion."""
    if not wanted:
        return float(value)
    ratio = divide(value, wanted)
    return float(OPERATIONS["ln"](ratio) if ratio > 0 else subtract(ratio, Q(1)))


def _is_less(left: Value, right: Value) -> bool:
    return subtract(left, right) < 0


def _agree(value: Value, wanted: Value) -> bool:
    if not (isinstance(value, Decimal) or isinstance(wanted, Decimal)):
        return value == wanted
    return not _is_less(multiply(size(wanted) or Q(1), _CLOSE), size(subtract(value, wanted)))


def _script_term(term: Term) -> dict[str, object]:
    """A page works out the values itself, since they take far more room than the term does."""
    if isinstance(term, Operation):
        return {"name": term.name, "operands": [_script_term(operand) for operand in term.operands]}
    if isinstance(term, str):
        return {"variable": term}
    if isinstance(term, float):
        return {"float": term}
    return {"numeral": term.text if isinstance(term, Numeral) else str(term)}
