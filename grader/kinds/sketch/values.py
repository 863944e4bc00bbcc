"""What a sketch is judged on: where it peaks, and its spread beside the prior's."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bayesquiz.grader.core import Continuous, Mixture
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, magnitude
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.values import Misuse, as_list, sort_of

Width = Literal["narrower", "wider", "as wide"]

SAME_WIDTH = Q(1, 20)
"""A spread within this share of the prior's is as wide as it."""
NEAR_SPREAD = Q(1, 10)
"""A spread within this share of the key's is right, on whichever side of the prior's it falls."""
TOO_FAR = 10
"""A spread this many times narrower than a narrow key, or wider than a wide one, is another belief altogether."""
_PRIOR_SPREADS = 4
_SEARCHED = 400
_FINEST = 50
"""A peak need never be placed more finely than this part of the axis."""


class Axes(NamedTuple):
    """What a student sketches on. It comes from the question alone, so it tells nothing about the key."""

    prior: Continuous
    low: Q
    high: Q

    @property
    def prior_spread(self) -> Q:
        return spread_of(self.prior)

    def width_of(self, spread: Q) -> Width:
        if abs(spread - self.prior_spread) <= SAME_WIDTH * self.prior_spread:
            return "as wide"
        return "narrower" if spread < self.prior_spread else "wider"


@dataclass(frozen=True)
class Sketch:
    """A hump. A student's has a standard deviation or, if it was read off paper, a width in words."""

    peak: Q
    spread: Q | None
    width: Width | None = None
    axes: Axes | None = None
    """For a key or a mistake."""

    @property
    def margin(self) -> Q:
        """How far from this peak another may be: half a standard deviation."""
        assert self.axes and self.spread
        return max(self.spread / 2, (self.axes.high - self.axes.low) / _FINEST)

    def peaks_like(self, target: "Sketch") -> bool:
        return abs(self.peak - target.peak) <= target.margin

    def is_as_wide_as(self, target: "Sketch") -> bool:
        assert target.axes and target.spread
        if self.spread is None:
            return self.width == target.width
        is_near = abs(self.spread - target.spread) <= NEAR_SPREAD * target.spread
        beyond = target.spread / self.spread if target.width == "narrower" else self.spread / target.spread
        return is_near or (target.axes.width_of(self.spread) == target.width and beyond < TOO_FAR)


def spread_of(distribution: Value) -> Q:
    return as_rational(math.sqrt(distribution.variance))


def _peak_of(distribution: Value) -> Q:
    """A mixture has no formula for its mode, so its density is searched."""
    if not isinstance(distribution, Mixture):
        return as_rational(distribution.mode)
    (first, last), density = distribution.support, distribution.float_pdf()
    middle, reach = float(distribution.mean), _PRIOR_SPREADS * math.sqrt(distribution.variance)
    low, high = max(first, middle - reach), min(last, middle + reach)
    places = [low + (high - low) * (at + 0.5) / _SEARCHED for at in range(_SEARCHED)]
    heights = [0.0, *map(density, places), 0.0]
    tops = sorted(
        (heights[at + 1], x) for at, x in enumerate(places) if heights[at] < heights[at + 1] >= heights[at + 2]
    )
    if len(tops) > 1 and 2 * tops[-2][0] > tops[-1][0]:
        raise ValueError("it has a second peak over half as high as the first, and a sketch has only one")
    return as_rational(tops[-1][1])


def sketch_of(distribution: Value, axes: Axes) -> Sketch:
    """The sketch that a distribution calls for."""
    if not isinstance(distribution, Continuous):
        raise Misuse(f"a sketch is of a density with one peak, such as a Beta, not {sort_of(distribution)}")
    peak, spread = _peak_of(distribution), spread_of(distribution)
    return Sketch(peak, spread, axes.width_of(spread), axes)


def axes_of(prior: Value, ends: Value = None) -> Axes:
    """Without `ends`, the axis is the prior's whole range or, if that has no end, four standard deviations each way."""
    if not isinstance(prior, Continuous):
        raise Misuse(f"its `prior` must be a distribution with a density, such as a Beta, not {sort_of(prior)}")
    if ends is not None:
        if len(as_list(ends)) != 2 or not ends[0] < ends[1]:
            raise ValueError("its `axis` must be two numbers, the smaller first, such as [0, 10]")
        return Axes(prior, *map(as_rational, ends))
    (first, last), reach = prior.support, _PRIOR_SPREADS * spread_of(prior)
    unit, middle = Q(10) ** magnitude(reach) / 2, as_rational(prior.mean)
    low = math.floor((middle - reach) / unit) * unit if math.isinf(first) else as_rational(first)
    high = math.ceil((middle + reach) / unit) * unit if math.isinf(last) else as_rational(last)
    return Axes(prior, Q(low), Q(high))
