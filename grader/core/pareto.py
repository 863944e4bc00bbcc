"""Belief about the upper end of a uniform range."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, power_fits, rational_power
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Pareto(Continuous):
    """The density proportional to x^(-shape - 1), from `minimum` upwards."""

    minimum: Fraction
    shape: Fraction

    parameters = ("minimum", "shape")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, minimum: Number, shape: Number) -> None:
        object.__setattr__(self, "minimum", positive(minimum, "minimum"))
        object.__setattr__(self, "shape", positive(shape, "shape"))

    @property
    def support(self) -> tuple[float, float]:
        return float(self.minimum), math.inf

    @property
    def mean(self) -> Fraction:
        if self.shape <= 1:
            raise ValueError(f"{self} has no mean; that needs a shape above 1")
        return self.minimum * self.shape / (self.shape - 1)

    @property
    def mode(self) -> Fraction:
        return self.minimum

    @property
    def variance(self) -> Fraction:
        if self.shape <= 2:
            raise ValueError(f"{self} has no finite variance; that needs a shape above 2")
        return self.mean**2 / (self.shape * (self.shape - 2))

    def pdf(self, x: Number) -> Real:
        x = exact(x)
        return self.shape / x * self.sf(x) if x >= self.minimum else type(x)(0)

    def float_pdf(self) -> Callable[[float], float]:
        minimum, shape = float(self.minimum), float(self.shape)
        return lambda x: shape / x * (minimum / x) ** shape if x >= minimum else 0.0

    def hump(self) -> Hump:
        spread = float(self.minimum / self.shape)
        return Hump(float(self.minimum) + spread, spread, float(self.minimum))

    def cdf(self, x: Number) -> Real:
        return 1 - self.sf(x)

    def sf(self, x: Number) -> Real:
        return _power(self.minimum / max(exact(x), self.minimum), self.shape)

    def quantile(self, q: Number) -> Real:
        above = 1 - proportion(q, "q")
        return self.minimum * _power(1 / above, 1 / self.shape) if above else math.inf


def _power(base: Fraction, exponent: Fraction) -> Real:
    value = rational_power(base, exponent) if power_fits(base, exponent) else None
    return math.exp(float(exponent) * log(base)) if value is None else value
