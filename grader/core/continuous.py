"""What every distribution with a density shares."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from bayesquiz.grader.core.arithmetic import square_root
from bayesquiz.grader.core.distribution import Parametric
from bayesquiz.grader.core.values import Number, proportion

SUMMARIES = ("mean", "mode", "median", "variance", "sd", "pdf", "cdf", "sf", "quantile", "interval")
"""What templates may ask of any distribution with a density."""


class Hump(NamedTuple):
    """Where a plot should look for a density."""

    centre: float
    spread: float
    top: float
    """Where the density peaks, or its centre if it is flat or has a pole."""
    poles: tuple[float, ...] = ()
    """The edges of the support at which the density is infinite."""


class Continuous(Parametric, ABC):
    """A distribution of one real quantity, which can be plotted. It defines `mean`, `mode`, `pdf`, `cdf` and `sf`."""

    __slots__ = ()

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]:
        """The least and the greatest value that it can take, which may be infinite."""

    @property
    @abstractmethod
    def variance(self) -> Fraction: ...

    @abstractmethod
    def float_pdf(self) -> Callable[[float], float]:
        """The density as a fast function of floats, for drawing."""

    @abstractmethod
    def hump(self) -> Hump: ...

    @abstractmethod
    def quantile(self, q: Number) -> Fraction | float:
        """The value with probability q below it."""

    @property
    def sd(self) -> Fraction | float:
        return square_root(self.variance)

    @property
    def median(self) -> Fraction | float:
        return self.quantile(type(self.variance)(1, 2))

    def interval(self, level: Number) -> tuple[Fraction | float, Fraction | float]:
        """The equal-tailed credible interval that holds this much probability."""
        tail = (1 - proportion(level, "an interval's level (0.95 for 95%)")) / 2
        return self.quantile(tail), self.quantile(1 - tail)


def special(function: str, *arguments: Fraction | float) -> float:
    """One of scipy's special functions, which take a fifth of a second to import."""
    import scipy.special

    result = float(getattr(scipy.special, function)(*map(float, arguments)))
    if math.isnan(result) or any(argument and not float(argument) for argument in arguments):
        raise ValueError("the numbers are too extreme for this to be worked out in floats")
    return result
