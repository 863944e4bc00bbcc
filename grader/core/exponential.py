"""The wait for the next of a stream of independent events."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Exponential(Continuous):
    """The density rate × exp(-rate x) above 0. Its mean is 1 / rate."""

    rate: Fraction

    parameters = ("rate",)
    support = (0.0, math.inf)
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, rate: Number) -> None:
        object.__setattr__(self, "rate", positive(rate, "rate"))

    def in_widest_family(self) -> Gamma:
        return Gamma(type(self.rate)(1), self.rate)

    @property
    def mean(self) -> Fraction:
        return 1 / self.rate

    @property
    def mode(self) -> Fraction:
        return type(self.rate)(0)

    @property
    def variance(self) -> Fraction:
        return 1 / (self.rate * self.rate)

    def pdf(self, x: Number) -> Real:
        return self.in_widest_family().pdf(x)

    def float_pdf(self) -> Callable[[float], float]:
        return self.in_widest_family().float_pdf()

    def hump(self) -> Hump:
        return self.in_widest_family().hump()

    def cdf(self, x: Number) -> Real:
        x = exact(x)
        return -math.expm1(-self.rate * x) if x > 0 else type(self.rate)(0)

    def sf(self, x: Number) -> Real:
        x = exact(x)
        return math.exp(-self.rate * x) if x > 0 else type(self.rate)(1)

    def quantile(self, q: Number) -> Real:
        q = proportion(q, "q")
        if q == 1:
            return math.inf
        return -log(1 - q) / float(self.rate) if q else q
