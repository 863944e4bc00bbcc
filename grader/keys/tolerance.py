"""How near to a value an answer must be: within one unit of the last digit asked for, of the value itself or of what
rounding or cutting each step on the way gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, reduce

from msgspec import Struct

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, last_unit, magnitude, roundings, ten_to
from bayesquiz.grader.formulas import UNDEFINED, Value
from bayesquiz.grader.keys.graph import Graph, Node, Rule, Values
from bayesquiz.grader.keys.scheme import margin_step
from bayesquiz.grader.keys.workings import (
    CUTTING_BLANKS,
    CUTTING_STEPS,
    EXACTLY,
    ROUNDING_BLANKS,
    ROUNDING_STEPS,
    Method,
    Working,
    steady_steps,
)
from bayesquiz.grader.kinds import Answer, Kind

_ZERO = Q(0)
FEWEST_DIGITS = 2
"""An answer with one significant digit says too little to earn anything."""


class Span(Struct, frozen=True, gc=False):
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
        if answer == self.value:
            return True
        return self.low != self.high and not isinstance(answer, str) and self.low < answer < self.high

    def overlaps(self, other: "Span") -> bool:
        if self.low == self.high:
            return other.holds(self.value)
        return self.low < other.high and other.low < self.high

    def stretched(self, other: "Span") -> "Span":
        """To take in the other, and all between."""
        return Span(self.value, min(self.low, other.low), max(self.high, other.high))


def around(value: Answer, kind: Kind, digits: int) -> Span:
    """Less than one unit of the last digit from the value, so that rounding it and cutting it both pass."""
    if isinstance(value, str) or not kind.is_scalar:
        return Span(value, _ZERO, _ZERO)
    if not kind.rounds(value):
        return Span(value, value, value)
    return _within_a_unit(value.numerator, value.denominator, digits)


@lru_cache(maxsize=30_000)
def _within_a_unit(numerator: int, denominator: int, digits: int) -> Span:
    """A class meets the same simple fractions again and again, and whole numbers hash faster than they do."""
    value = Q(numerator, denominator)
    size, unit = abs(value), last_unit(value, digits)
    # Digits are ten times as fine just below a power of ten.
    low, high = max(size - unit, ten_to(magnitude(size)) - unit / 10), size + unit
    return Span(value, low, high) if value > 0 else Span(value, -high, -low)


def to_decimal_places(value: Answer, kind: Kind, digits: int) -> tuple[Q, ...]:
    """A small value to `digits` decimal places, which many take "figures" to mean, if enough of it is left."""
    if isinstance(value, str) or not (kind.is_scalar and kind.rounds(value)):
        return ()
    kept = digits + 1 + magnitude(abs(value))
    if not FEWEST_DIGITS - 1 <= kept < digits:
        return ()
    return tuple(short for short in roundings(value, kept) if abs(short) >= ten_to(FEWEST_DIGITS - 1 - digits))


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same numbers in as few spans as will hold them. The first keeps the first's value."""
    pieces: list[Span] = []
    for span in spans:
        for at, piece in enumerate(pieces):
            if piece.value == span.value or piece.overlaps(span):
                pieces[at] = piece.stretched(span)
                break
        else:
            pieces.append(span)
    return pieces


def hull(spans: list[Span]) -> Span:
    """The first span, stretched to take in the others and all between."""
    return reduce(Span.stretched, spans)


class KeyTolerance:
    """What passes for each key of one variant, and for each named mistake, when the earlier answers are right."""

    __slots__ = ("_pieces", "_steady", "_workings", "graph", "values")

    def __init__(self, graph: Graph, values: Values) -> None:
        self.graph = graph
        self.values = values
        self._pieces: dict[str, list[Span]] = {}
        self._workings: dict[Method, Working] = {}
        self._steady: dict[str, Value] | None = None

    @property
    def steady(self) -> dict[str, Value]:
        """The steps that are the same however a student works, so that no working need look at them again."""
        if self._steady is None:
            self._steady = steady_steps(self.graph, self.values)
        return self._steady

    def pieces(self, name: str) -> list[Span]:
        """The spans that are right for a blank, the key's own first. A step that is rounded can leave a gap."""
        if name not in self._pieces:
            self.include(self.graph.nodes[name], self.values[name])
        return self._pieces[name]

    def include(self, node: Node, key: Q | float) -> None:
        """Work out the pieces of a node, which may be one number of a compound answer and so not in the graph."""
        if node.blank.name not in self._pieces:
            self._pieces[node.blank.name] = self._spans(node, node.key, as_rational(key), self._ways_to_the_key)

    def span(self, name: str) -> Span:
        """From the least that is right for a blank to the greatest."""
        return hull(self.pieces(name))

    def apply(self, node: Node, rule: Rule) -> Span | None:
        """The span of a mistake's formula, if it has a value."""
        value = self.value(node, rule)
        return None if value is None else self.mistake_span(node, rule, value)

    def mistake_span(self, node: Node, rule: Rule, value: Answer) -> Span:
        """The span of a mistake whose `value` is known."""
        return hull(self._spans(node, rule, value, self._ways_to_a_mistake))

    def value(self, node: Node, rule: Rule) -> Answer | None:
        """What a mistake's formula gives, or None if that is nothing that the blank could take."""
        try:
            value: Answer = as_rational(rule.run(self.values))
        except UNDEFINED:
            return None
        return value if node.blank.kind.takes(value) else None

    def working(self, method: Method) -> Working:
        """Each step's value for someone who makes no mistake, and works by this method."""
        if (working := self._workings.get(method)) is None:
            working = self._workings[method] = self.going_on_from({}, method)
        return working

    def going_on_from(self, entries: Mapping[str, Value], method: Method) -> Working:
        """The same for someone who has these entries in earlier blanks."""
        return Working(self.graph, self.values, method, {**self.steady, **entries})

    def _ways_to_the_key(self, rule: Rule) -> Iterator[Working]:
        """The workings that can change what the rule gives."""
        rounding = self.working(ROUNDING_STEPS)
        # This shortens the most steps, so if it changes nothing, no method will.
        if not rounding.disturbs(rule.names):
            return
        yield rounding
        yield (cutting := self.working(CUTTING_STEPS))
        if rule.inputs:
            for every_step, blanks_alone in (rounding, ROUNDING_BLANKS), (cutting, CUTTING_BLANKS):
                if every_step.has_shortened_unasked and self.working(blanks_alone).disturbs(rule.names):
                    yield self.working(blanks_alone)

    def _ways_to_a_mistake(self, rule: Rule) -> Iterator[Working]:
        if rule.inputs and (working := self.working(ROUNDING_BLANKS)).disturbs(rule.names):
            yield working

    def _spans(self, node: Node, rule: Rule, exact: Answer, ways: Callable[[Rule], Iterator[Working]]) -> list[Span]:
        kind, digits = node.blank.kind, self.graph.scheme.digits
        spans = [around(exact, kind, digits)]
        for working in ways(rule) if kind.is_scalar and kind.is_rounded and exact else ():
            if kind.takes(value := working.result(rule)) and value:
                spans.append(around(value, kind, digits))
        if self.graph.estimates and kind.is_scalar and kind.is_rounded:
            spans = self._for_any_run(node, rule, spans)
        return merged(spans) if len(spans) > 1 else spans

    def _for_any_run(self, node: Node, rule: Rule, spans: list[Span]) -> list[Span]:
        """The spans, widened for the blank's own margin and for those of the estimates that it uses."""
        kind, digits = node.blank.kind, self.graph.scheme.digits
        if others := [around(value, kind, digits) for value in self._from_other_runs(node, rule)]:
            spans = [hull(spans + others)]
        return [self.with_margin(node, span, {}) for span in spans]

    def with_margin(self, node: Node, span: Span, entries: Mapping[str, Value]) -> Span:
        """The span, widened if the blank is an estimate by the margin that it has for that value and these entries."""
        if not node.blank.kind.margin:
            return span
        margin = self.margin(node, {**entries, node.blank.name: span.value})
        return Span(span.value, span.low - margin, span.high + margin)

    def margin(self, node: Node, entries: Mapping[str, Value]) -> Q:
        assert node.blank.kind.margin
        step = margin_step(node.blank.part)
        try:
            size = abs(self.going_on_from(entries, EXACTLY)[step])
        except UNDEFINED:
            size = self.values[step]
        return as_rational(size) * node.blank.kind.margin.times

    def _from_other_runs(self, node: Node, rule: Rule) -> Iterator[Q]:
        """What the rule gives with each earlier estimate at the ends of its margin."""
        for name in self.graph.estimates:
            if name != node.blank.part and name in self.graph.upstream(rule.names):
                key, margin = as_rational(self.values[name]), self.margin(self.graph.nodes[name], {})
                for end in (key - margin, key + margin):
                    value = self.going_on_from({name: end}, EXACTLY).result(rule)
                    if node.blank.kind.takes(value):
                        yield value
