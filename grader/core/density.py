"""A density of no named family, such as a posterior that was worked out on a grid."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise

from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, listed, non_negative, proportion

_MOST_HUMPS = 4


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Density(Continuous):
    """Straight lines through `heights`, in any scale, at the points of a `grid`. It is 0 outside the grid."""

    grid: tuple[Fraction, ...]
    heights: tuple[float, ...]
    """Scaled so that the area is 1."""
    _places: tuple[float, ...] = field(compare=False)
    _below: tuple[float, ...] = field(compare=False)
    """The area up to each point."""

    parameters = ("grid", "heights")
    template_members = (*SUMMARIES, *parameters)
    takes_lists = True

    def __init__(self, grid: Iterable[Number], heights: Iterable[Number]) -> None:
        points = tuple(map(exact, listed(grid, "the grid's points, such as [0, 0.5, 1]")))
        given = [non_negative(height, "a height") for height in listed(heights, "heights, such as [0, 2, 1]")]
        places = tuple(map(float, points))
        if len(places) < 2 or any(left >= right for left, right in pairwise(places)):
            raise ValueError("a grid needs two or more points, in rising order")
        if len(given) != len(points):
            raise ValueError(f"expected {len(points)} heights, one for each point of the grid, not {len(given)}")
        if not (tallest := max(given)):
            raise ValueError("at least one height must be above 0")
        # Scaled while exact, since a likelihood can be too small for a float.
        scaled = [float(height / tallest) for height in given]
        areas = ((right - left) * (first + last) / 2 for left, right, first, last in _strips(places, scaled))
        below = list(accumulate(areas, initial=0.0))
        object.__setattr__(self, "grid", points)
        object.__setattr__(self, "heights", tuple(height / below[-1] for height in scaled))
        object.__setattr__(self, "_places", places)
        object.__setattr__(self, "_below", tuple(area / below[-1] for area in below))

    @property
    def support(self) -> tuple[float, float]:
        return self._places[0], self._places[-1]

    @property
    def corners(self) -> tuple[float, ...]:
        return self._places

    def _average(self, of: Callable[[float], float]) -> float:
        """By Simpson's rule on each strip, which is exact for a polynomial of up to the second degree."""
        return math.fsum(
            (right - left) * (of(left) * first + 2 * of((left + right) / 2) * (first + last) + of(right) * last) / 6
            for left, right, first, last in _strips(self._places, self.heights)
        )

    @property
    def mean(self) -> float:
        return self._average(lambda x: x)

    @property
    def variance(self) -> float:
        mean = self.mean
        return self._average(lambda x: (x - mean) ** 2)

    @property
    def median(self) -> Real:
        return self.quantile(Fraction(1, 2))

    @property
    def mode(self) -> Fraction:
        if self.heights.count(tallest := max(self.heights)) > 1:
            raise ValueError("two points of the grid are equally high, so there is no single mode")
        return self.grid[self.heights.index(tallest)]

    def _peaks(self) -> list[float]:
        heights = (0.0, *self.heights, 0.0)
        return [x for at, x in enumerate(self._places) if heights[at] < heights[at + 1] >= heights[at + 2]]

    def hdi(self, level: Number) -> tuple[Real, Real]:
        if len(self._peaks()) > 1:
            raise ValueError("the density has several peaks, so it has no one highest-density interval")
        return Continuous.hdi(self, level)

    def hump(self) -> Hump:
        return Hump(self.mean, math.sqrt(self.variance), self._places[self.heights.index(max(self.heights))])

    def humps(self) -> list[Hump]:
        highest = self.hump()
        tallest_first = sorted(self._peaks(), key=self._height, reverse=True)
        return [highest._replace(top=top) for top in tallest_first[:_MOST_HUMPS]]

    def _strip_at(self, x: float) -> int:
        return min(bisect_right(self._places, x), len(self._places) - 1) - 1

    def _slope(self, at: int) -> float:
        return (self.heights[at + 1] - self.heights[at]) / (self._places[at + 1] - self._places[at])

    def _height(self, x: float) -> float:
        if not self._places[0] <= x <= self._places[-1]:
            return 0.0
        at = self._strip_at(x)
        return max(0.0, self.heights[at] + self._slope(at) * (x - self._places[at]))

    def pdf(self, x: Number) -> float:
        return self._height(float(exact(x)))

    def float_pdf(self) -> Callable[[float], float]:
        return self._height

    def float_cdf(self, x: float) -> float:
        if not self._places[0] < x < self._places[-1]:
            return float(x > self._places[0])
        at = self._strip_at(x)
        return self._below[at] + (x - self._places[at]) * (self.heights[at] + self._height(x)) / 2

    def cdf(self, x: Number) -> float:
        return self.float_cdf(float(exact(x)))

    def sf(self, x: Number) -> float:
        return 1 - self.cdf(x)

    def quantile(self, q: Number) -> Real:
        share = float(proportion(q, "q"))
        if not share:
            return self.grid[0]
        at = bisect_left(self._below, share) - 1
        rest, first = share - self._below[at], self.heights[at]
        last = math.sqrt(max(0.0, first * first + 2 * self._slope(at) * rest))
        return self._places[at] + 2 * rest / (first + last)

    def __repr__(self) -> str:
        return f"Density(on {len(self.grid)} points from {self.grid[0]} to {self.grid[-1]})"

    def _repr_latex_(self) -> str:
        return rf"$\text{{{self!r}}}$"


def _strips(places: Iterable[float], heights: Iterable[float]) -> Iterator[tuple[float, float, float, float]]:
    """The two ends of each, and its heights there."""
    return ((*ends, *sides) for ends, sides in zip(pairwise(places), pairwise(heights), strict=True))
