"""Belief about a variance."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class InverseGamma(Continuous):
    """1 over a Gamma with shape `alpha` and rate `beta`: the density is proportional to x^(-α - 1) exp(-β / x)."""

    alpha: Fraction
    beta: Fraction

    parameters = ("alpha", "beta")
    support = (0.0, math.inf)
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, alpha: Number, beta: Number) -> None:
        object.__setattr__(self, "alpha", positive(alpha, "alpha"))
        object.__setattr__(self, "beta", positive(beta, "beta"))

    @property
    def _reciprocal(self) -> Gamma:
        return Gamma(self.alpha, self.beta)

    @property
    def mean(self) -> Fraction:
        if self.alpha <= 1:
            raise ValueError(f"{self} has no mean; that needs an alpha above 1")
        return self.beta / (self.alpha - 1)

    @property
    def mode(self) -> Fraction:
        return self.beta / (self.alpha + 1)

    @property
    def variance(self) -> Fraction:
        if self.alpha <= 2:
            raise ValueError(f"{self} has no finite variance; that needs an alpha above 2")
        return self.mean**2 / (self.alpha - 2)

    def pdf(self, x: Number) -> float:
        return self.float_pdf()(float(exact(x)))

    def float_pdf(self) -> Callable[[float], float]:
        density = self._reciprocal.float_pdf()
        return lambda x: density(1 / x) / x / x if x > 0 else 0.0

    def hump(self) -> Hump:
        centre = float(self.beta / self.alpha)
        return Hump(centre, centre / math.sqrt(self.alpha), float(self.mode))

    def cdf(self, x: Number) -> Real:
        x = exact(x)
        return self._reciprocal.sf(1 / x) if x > 0 else type(x)(0)

    def sf(self, x: Number) -> Real:
        x = exact(x)
        return self._reciprocal.cdf(1 / x) if x > 0 else type(x)(1)

    def quantile(self, q: Number) -> Real:
        q = proportion(q, "q")
        if not q:
            return q
        reciprocal = self._reciprocal.quantile(1 - q)
        return 1 / reciprocal if reciprocal else math.inf
