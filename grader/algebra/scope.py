"""What a question allows in its answer: the variables, their ranges, and any constant that may be left out."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q

Point = dict[str, Q]

MOST_VARIABLES = 8
_CANDIDATES = 60
_GRID = 211
"""A prime, so that no point is a half or a third of a range, where different formulas are apt to meet."""
_STRIDES = (130, 87, 154, 50, 136, 67, 128, 26)
"""For each variable, a step round the grid that spreads its first few points evenly, and unlike the others'."""


class Variable(NamedTuple):
    """A letter that stays in the answer, and the range of values at which answers are compared."""

    name: str
    low: Q
    high: Q
    is_whole: bool = False

    def at(self, share: Q) -> Q:
        if self.is_whole:
            return self.low + math.floor((self.high - self.low + 1) * share)
        return self.low + (self.high - self.low) * share


class Probe(NamedTuple):
    """One place at which two formulas are compared."""

    point: Point
    reference: Point | None
    """Where a constant may be left out: a second point, against which the constant cancels."""


class Scope(NamedTuple):
    """The variables of one answer, and whether it is asked for only up to a constant `factor` or an added `term`."""

    variables: tuple[Variable, ...]
    up_to: Literal["", "factor", "term"] = ""
    fixed: tuple[str, ...] = ()
    """The variables that this constant may depend on, as the C(n, k) of a likelihood depends on the data."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)


@lru_cache(maxsize=256)
def probes(scope: Scope) -> tuple[Probe, ...]:
    """The same on every computer and every day. There are more than are needed, since a key may lack some."""
    points = [_point(scope, index) for index in range(1, _CANDIDATES + 2)]
    if not scope.up_to:
        return tuple(Probe(point, None) for point in points[:-1])
    return tuple(
        Probe(point, following | {name: point[name] for name in scope.fixed}) for point, following in pairwise(points)
    )


def _point(scope: Scope, index: int) -> Point:
    strides = zip(scope.variables, _STRIDES, strict=False)
    return {variable.name: variable.at(Q(index * stride % _GRID, _GRID)) for variable, stride in strides}
