"""The ways in which a student can work through an exercise: keeping every figure, rounding each step, or cutting it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, cut_to, exact_decimal, round_to
from bayesquiz.grader.formulas import UNDEFINED, Value, Vector
from bayesquiz.grader.formulas.values import within_limits
from bayesquiz.grader.keys.graph import Graph, Rule, Values
from bayesquiz.grader.kinds import Compound


class Method(NamedTuple):
    """What a student does with each value before going on from it."""

    shorten: Callable[[Q, int], Q] | None
    every_step: bool = False
    """They shorten `let` values too, and not only what the sheet asks for."""


EXACTLY = Method(None)
ROUNDING_BLANKS, CUTTING_BLANKS = Method(round_to), Method(cut_to)
ROUNDING_STEPS, CUTTING_STEPS = Method(round_to, every_step=True), Method(cut_to, every_step=True)


class Working(dict[str, Value]):
    """Each step's value for someone who works by one method, and who goes on from `entries` where there are any.

    A step that nothing has disturbed is the key's own object, so most steps are never worked out again.
    """

    __slots__ = ("_graph", "_key", "_method", "has_shortened_unasked")

    def __init__(self, graph: Graph, key: Values, method: Method, entries: Mapping[str, Value] | None = None) -> None:
        super().__init__(entries or {})
        self._graph, self._key, self._method = graph, key, method
        self.has_shortened_unasked = False
        """Until it shortens a step that the sheet does not ask for, it is the same as shortening the blanks alone."""

    def disturbs(self, names: tuple[str, ...]) -> bool:
        key = self._key
        try:
            for name in names:
                if self[name] is not key[name]:
                    return True
        except UNDEFINED:
            # The formula may not need that step for these numbers.
            return True
        return False

    def result(self, rule: Rule) -> Value:
        """None if the rule has no value in this working."""
        try:
            return as_rational(rule.run(self))
        except UNDEFINED:
            return None

    def __missing__(self, name: str) -> Value:
        graph, (shorten, every_step) = self._graph, self._method
        is_printed, node = name in graph.printed, graph.nodes.get(name)
        if is_printed or (node and node.condition) or not self.disturbs(graph.uses[name]):
            value = self._key[name]
        else:
            value = within_limits(graph.formulas[name].run(self))
        digits = graph.scheme.digits
        if shorten and node and (kind := node.blank.kind).is_rounded:
            if not kind.is_scalar and isinstance(kind, Compound) and kind.takes(value):
                value = kind.with_items(value, lambda item: _shortened(item, shorten, digits, is_printed))
            else:
                value = _shortened(value, shorten, digits, is_printed)
        elif shorten and every_step and not node:
            whole, value = value, _shortened(value, shorten, digits, is_printed)
            self.has_shortened_unasked |= value is not whole
        self[name] = value
        return value


def steady_steps(graph: Graph, key: Values) -> dict[str, Value]:
    """Of the steps that have been worked out, those that no entry and no way of rounding can change."""
    steady: dict[str, Value] = {}
    for name in graph.before_answers:
        is_printed = name in graph.printed
        if name in key and (is_printed or steady.keys() >= graph.formulas[name].names):
            value = key[name]
            if _shortened(value, round_to, graph.scheme.digits, is_printed) is value:
                steady[name] = value
    return steady


def _shortened(value: Value, shorten: Callable[[Q, int], Q], digits: int, is_printed: bool) -> Value:
    """Nobody rounds a count, or a decimal that the question prints."""
    if type(value) is Vector:
        items = Vector([_shortened(item, shorten, digits, is_printed) for item in value])
        return value if items == value else items
    number = as_rational(value)
    if type(number) is not Q or number.denominator == 1 or (is_printed and exact_decimal(number)):
        return value
    short = shorten(number, digits)
    return value if short == number else short
