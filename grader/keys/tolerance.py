"""How far an answer may lie from a value, given that every step before it was rounded too."""

from functools import cache, lru_cache
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, is_written_in, magnitude, ten_to
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.cost import spend
from bayesquiz.grader.keys.graph import Graph, Node, Rule, Values
from bayesquiz.grader.kinds import Answer, Kind

_ZERO = Q(0)


class Span(NamedTuple):
    """A value, and the numbers strictly between `low` and `high` that pass for it. Where those are equal, none do."""

    value: Answer
    low: Q
    high: Q

    @property
    def number(self) -> Q:
        """The value, where it cannot be an option's name."""
        assert not isinstance(self.value, str)
        return self.value

    def holds(self, answer: Answer) -> bool:
        return answer == self.value or (not isinstance(answer, str) and self.low < answer < self.high)

    def overlaps(self, other: "Span") -> bool:
        if self.low == self.high:
            return other.holds(self.value)
        return self.low < other.high and other.low < self.high


def around(value: Answer, kind: Kind, digits: int, spread: Q = _ZERO) -> Span:
    """Less than one unit of the last digit from the value, or from anything within `spread` of it."""
    if isinstance(value, str):
        return Span(value, _ZERO, _ZERO)
    if not (kind.is_rounded and value):
        return Span(value, value, value)
    if spread is _ZERO:
        return _unwidened(value.numerator, value.denominator, digits)
    return _rounded(value, digits, spread)


@lru_cache(maxsize=30_000)
def _unwidened(numerator: int, denominator: int, digits: int) -> Span:
    """A class meets the same simple fractions again and again, and whole numbers hash faster than they do."""
    return _rounded(Q(numerator, denominator), digits, _ZERO)


def _rounded(value: Q, digits: int, spread: Q) -> Span:
    size = abs(value)
    first, next_power, unit, finer = _scale(magnitude(size), digits)
    low, high = size - spread, size + spread
    # Figures are finer just below a power of ten, and coarser above the next, where rounding moves half of one.
    low = max(low - unit, first - finer) if low >= first else low - finer
    high += unit if high < next_power else 5 * unit
    return Span(value, low, high) if value > 0 else Span(value, -high, -low)


@cache
def _scale(exponent: int, digits: int) -> tuple[Q, Q, Q, Q]:
    return ten_to(exponent), ten_to(exponent + 1), ten_to(exponent - digits + 1), ten_to(exponent - digits)


class EarlierAnswers:
    """The answers that later blanks are worked from: the key's, or a student's own."""

    def __init__(self, graph: Graph, values: Values, key: "EarlierAnswers | None" = None) -> None:
        self.graph = graph
        self.values = values
        self.own: set[str] = set()
        """The blanks whose value here is not the key's."""
        self.excused: set[str] = set()
        """Those that come from a named mistake, which carries even when it is out of range."""
        self._key = key
        self._spans: dict[str, Span] = {}
        self._leeway: dict[str, Span | None] = {}

    def branch(self) -> "EarlierAnswers":
        """A student's working, which starts out as the key's."""
        return EarlierAnswers(self.graph, self.graph.values(self.values), self)

    def adopt(self, name: str, span: Span, *, excused: bool) -> None:
        self.values[name] = span.value
        self._leeway[name] = None if span.low == span.high else span
        self.own.add(name)
        if excused:
            self.excused.add(name)

    def span(self, name: str) -> Span:
        """The band of a key."""
        if (span := self._spans.get(name)) is None:
            node = self.graph.nodes[name]
            span = self._spans[name] = self._widened(node, node.key, as_rational(self.values[name]))
        return span

    def leeway(self, name: str) -> Span | None:
        """The band over which rounding can move an earlier answer, or None if there is nothing to round.

        Letting a prior of 0.25 and a likelihood of 0.6 move too would pass posteriors that are several per cent out.
        """
        if name in self._leeway:
            return self._leeway[name]
        if self._key:
            return self._key.leeway(name)
        node, value = self.graph.nodes[name], self.values[name]
        is_still = not (node.blank.kind.is_rounded and value)
        if not is_still and type(value) is Q and is_written_in(value, self.graph.scheme.digits):
            is_still = not any(map(self.leeway, node.key.inputs))
        leeway = self._leeway[name] = None if is_still else self.span(name)
        return leeway

    def apply(self, node: Node, rule: Rule) -> Span | None:
        """The band of a formula on these answers, or None if it has no value that the blank could take."""
        try:
            value = as_rational(rule.run(self.values))
        except UNDEFINED:
            return None
        return self._widened(node, rule, value) if node.blank.kind.takes(value) else None

    def _widened(self, node: Node, rule: Rule, value: Answer) -> Span:
        kind = node.blank.kind
        spread = _ZERO
        if kind.is_rounded and not isinstance(value, str):
            for name in rule.inputs:
                if earlier := self.leeway(name):
                    spread += self._movement(rule, value, name, earlier)
        return around(value, kind, self.graph.scheme.digits, spread)

    def _movement(self, rule: Rule, value: Q, name: str, earlier: Span) -> Q:
        spend(5)
        values = self.values
        kept = values[name]
        furthest = _ZERO
        for end in (earlier.low, earlier.high):
            values[name] = end
            try:
                moved = abs(as_rational(rule.run(values)) - value)
            except UNDEFINED:
                continue
            if moved > furthest:
                furthest = moved
        values[name] = kept
        return furthest
