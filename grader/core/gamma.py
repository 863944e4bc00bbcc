"""Belief about the rate of Poisson counts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, log_gamma, power_fits, rational_power, rising
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump, special
from bayesquiz.grader.core.values import Number, amount, exact, positive, proportion, whole


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Gamma(Continuous):
    """The density proportional to λ^(shape - 1) exp(-rate λ) above 0."""

    shape: Fraction
    rate: Fraction

    parameters = ("shape", "rate")
    support = (0.0, math.inf)
    template_members = (*SUMMARIES, *parameters, "update", "predict")
    charged_by_count = ("predict",)

    def __init__(self, shape: Number, rate: Number) -> None:
        object.__setattr__(self, "shape", positive(shape, "shape"))
        object.__setattr__(self, "rate", positive(rate, "rate"))

    def update(self, *, total: Number, exposure: Number) -> "Gamma":
        """The posterior after `total` events in `exposure` units of time or space."""
        events, watched = amount(total, "total"), amount(exposure, "exposure")
        if events and not watched:
            raise ValueError(f"a total of {total} is impossible with no exposure, so there is no posterior")
        return Gamma(self.shape + events, self.rate + watched)

    def weigh(self, *, total: Number, exposure: Number) -> tuple["Gamma", Fraction | float]:
        """For a mixture: the posterior, and how well this prior predicted the data."""
        return self.update(total=total, exposure=exposure), self.predict(count=total, exposure=exposure)

    @property
    def mean(self) -> Fraction:
        return self.shape / self.rate

    @property
    def mode(self) -> Fraction:
        return (self.shape - 1) / self.rate if self.shape > 1 else type(self.shape)(0)

    @property
    def variance(self) -> Fraction:
        return self.shape / (self.rate * self.rate)

    def predict(self, *, count: Number, exposure: Number = 1) -> Fraction | float:
        """The probability of exactly `count` events in the next `exposure` units: a negative binomial."""
        k = whole(count, "count")
        p = self.rate / (self.rate + amount(exposure, "exposure"))
        if p == 1:
            return type(p)(int(k == 0))
        ways = rising(self.shape, k) / math.factorial(k)
        if power_fits(p, self.shape + k) and (none := rational_power(p, self.shape)) is not None:
            return ways * none * (1 - p) ** k
        return math.exp(log(ways) + float(self.shape) * log(p) + k * log(1 - p))

    def pdf(self, x: Number) -> Fraction | float:
        x = exact(x)
        if float(x) > 0:
            return self.float_pdf()(float(x))
        if x < 0 or self.shape > 1:
            return type(self.rate)(0)
        return self.rate if self.shape == 1 else math.inf

    def float_pdf(self) -> Callable[[float], float]:
        shape, rate = float(self.shape), float(self.rate)
        scale = shape * math.log(rate) - log_gamma(shape)
        return lambda x: math.exp(scale + (shape - 1) * math.log(x) - rate * x) if x > 0 else float(self.pdf(x))

    def hump(self) -> Hump:
        shape, rate = float(self.shape), float(self.rate)
        mean, sd = shape / rate, math.sqrt(shape) / rate
        return Hump(mean, sd, (shape - 1) / rate) if shape >= 1 else Hump(mean, sd, mean, poles=(0.0,))

    def cdf(self, x: Number) -> Fraction | float:
        """P(λ ≤ x)."""
        x = exact(x)
        return special("gammainc", self.shape, self.rate * x) if x > 0 else type(self.rate)(0)

    def sf(self, x: Number) -> Fraction | float:
        """P(λ > x)."""
        x = exact(x)
        return special("gammaincc", self.shape, self.rate * x) if x > 0 else type(self.rate)(1)

    def quantile(self, q: Number) -> Fraction | float:
        q = proportion(q, "q")
        return special("gammaincinv", self.shape, q) / float(self.rate) if q else q
