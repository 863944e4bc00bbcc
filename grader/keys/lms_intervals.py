"""Bands as a course system's number box needs them: closed intervals whose ends are decimals."""

from collections.abc import Iterator
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import magnitude, roundings, ten_to, with_point
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.tolerance import Span, around
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import KINDS, Kind

KEPT_PLACES = 4
"""Canvas rounds an entry to so many decimals."""
_FLOAT_DIGITS = 12
_TWO_DIGITS_KEPT = ten_to(1 - KEPT_PLACES)


def fixed(count: int, places: int) -> str:
    """`count` units of that decimal place, as a decimal."""
    return with_point(count, places).rstrip("0").rstrip(".") if places else str(count)


class Closed(NamedTuple):
    """From `low` to `high` units of a decimal place, ends included."""

    low: int
    high: int
    places: int

    def holds(self, number: Q) -> bool:
        return bool(self.low <= number * 10**self.places <= self.high)

    def within(self, kind: Kind) -> "Closed":
        """The part that an answer of this kind can be in."""
        if kind.limits is None:
            return self
        (least, greatest, _), one = kind.limits, 10**self.places
        high = self.high if greatest is None else min(self.high, int(greatest) * one)
        return Closed(max(self.low, int(least) * one), high, self.places)

    def ends(self) -> tuple[str, str]:
        return fixed(self.low, self.places), fixed(self.high, self.places)

    def middle_and_margin(self) -> tuple[str, str]:
        """The margin reaches half a unit past each end, so that comparing floats cannot shut one out."""
        return fixed(5 * (self.low + self.high), self.places + 1), fixed(
            5 * (self.high - self.low + 1), self.places + 1
        )


def closed(value: Q, low: Q, high: Q, digits: int) -> Closed:
    """The decimals strictly between `low` and `high`, to a few more figures than were asked for."""
    places = max(0, min(digits + 3, _FLOAT_DIGITS) - 1 - magnitude(abs(value) or high))
    one = 10**places
    return Closed(low.numerator * one // low.denominator + 1, -(-high.numerator * one // high.denominator) - 1, places)


class RoundingBox(NamedTuple):
    """What to accept in a box that rounds its entry to `KEPT_PLACES` and knows only right and wrong."""

    accepted: Closed
    is_exact: bool = False
    by_places: bool = False
    """The box keeps fewer figures than the exercise asks for."""
    power: int = 0
    """The answer is to be multiplied by ten to this power, or too little of it would be left."""
    confused: int = 0
    """How many named mistakes it accepts."""


def rounding_box(node: Node, variant: Variant) -> RoundingBox:
    blank, digits = node.blank, variant.graph.scheme.digits
    key = variant.key.span(blank.name)
    mistakes = list(_mistakes_near(key, node, variant))
    if key.low == key.high:
        if (count := key.number * 10**KEPT_PLACES).denominator == 1:
            exact = RoundingBox(Closed(int(count), int(count), KEPT_PLACES), is_exact=not blank.kind.is_rounded)
            return _tried(exact, mistakes, digits)
        key = around(key.value, KINDS["number"], digits)
    power = max(0, digits - 1 - magnitude(abs(key.number) or key.high) - KEPT_PLACES)
    low, high, places = closed(key.number, key.low, key.high, digits).within(blank.kind)
    whole = _tried(RoundingBox(Closed(low, high, places - power), power=power), mistakes, digits)
    if power and abs(key.number) >= _TWO_DIGITS_KEPT:
        rounded = _tried(RoundingBox(_outwards(key).within(blank.kind), by_places=True), mistakes, digits)
        if rounded.confused <= whole.confused:
            return rounded
    return whole


def _mistakes_near(key: Span, node: Node, variant: Variant) -> Iterator[Q]:
    """The values that rounding could bring into the key's band. Their own bands are not needed, and are slow."""
    reach = abs(key.number) / 4 + ten_to(-KEPT_PLACES)
    low, high = key.low - reach, key.high + reach
    for _, rule in node.mistakes:
        value = variant.key.value(node, rule)
        if type(value) is Q and low < value < high:
            yield value


def _outwards(key: Span) -> Closed:
    return Closed(key.low * 10**KEPT_PLACES // 1, -(-key.high * 10**KEPT_PLACES // 1), KEPT_PLACES)


def _tried(box: RoundingBox, mistakes: list[Q], digits: int) -> RoundingBox:
    def accepts(mistake: Q) -> bool:
        entry = mistake * 10**box.power
        if not (box.is_exact or box.by_places):
            entry = roundings(entry, digits)[0]
        return box.accepted.holds(round(entry, KEPT_PLACES))

    confused = sum(map(accepts, mistakes))
    return box._replace(confused=confused) if confused else box
