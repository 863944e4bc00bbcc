"""Belief about a mean, when the variance of the noise is unknown too."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log_gamma
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump, special
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class StudentT(Continuous):
    """`location + scale × T`, where T has Student's t distribution with `df` degrees of freedom."""

    df: Fraction
    location: Fraction
    scale: Fraction

    parameters = ("df", "location", "scale")
    support = (-math.inf, math.inf)
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, df: Number, location: Number = 0, scale: Number = 1) -> None:
        object.__setattr__(self, "df", positive(df, "df"))
        object.__setattr__(self, "location", exact(location))
        object.__setattr__(self, "scale", positive(scale, "scale"))

    @property
    def mean(self) -> Fraction:
        if self.df <= 1:
            raise ValueError(f"{self} has no mean; that needs more than 1 degree of freedom")
        return self.location

    @property
    def mode(self) -> Fraction:
        return self.location

    @property
    def variance(self) -> Fraction:
        if self.df <= 2:
            raise ValueError(f"{self} has no finite variance; that needs more than 2 degrees of freedom")
        return self.scale * self.scale * self.df / (self.df - 2)

    def pdf(self, x: Number) -> float:
        return self.float_pdf()(float(exact(x)))

    def float_pdf(self) -> Callable[[float], float]:
        df, location, scale = float(self.df), float(self.location), float(self.scale)
        peak = math.exp(log_gamma((df + 1) / 2) - log_gamma(df / 2)) / (math.sqrt(df * math.pi) * scale)
        spread = df * scale * scale
        return lambda x: peak * math.exp(-(df + 1) / 2 * math.log1p((x - location) * (x - location) / spread))

    def hump(self) -> Hump:
        # Wider than the scale, to show the heavy tails; the standard deviation may be infinite.
        return Hump(float(self.location), float(self.scale) * (1 + 1 / max(float(self.df), 1)), float(self.location))

    def cdf(self, x: Number) -> Real:
        return self._below((exact(x) - self.location) / self.scale)

    def sf(self, x: Number) -> Real:
        return self._below((self.location - exact(x)) / self.scale)

    def _below(self, t: Fraction) -> Real:
        return special("stdtr", self.df, t) if t else type(t)(1, 2)

    def quantile(self, q: Number) -> Real:
        q = proportion(q, "q")
        if 2 * q == 1:
            return self.location
        if q in (0, 1):
            return self.support[q.numerator]
        return float(self.location) + float(self.scale) * special("stdtrit", self.df, q)
