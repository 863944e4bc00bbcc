"""Belief about a mean, measured with noise of known variance."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump, special
from bayesquiz.grader.core.values import Number, amount, exact, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Normal(Continuous):
    """The bell curve. Its second parameter is the variance, not the standard deviation."""

    # Without `field`, the inherited properties would be taken for default values.
    mean: Fraction = field()
    variance: Fraction = field()

    parameters = ("mean", "variance")
    support = (-math.inf, math.inf)
    template_members = (*SUMMARIES, "precision", "update", "predict")

    def __init__(self, mean: Number, variance: Number) -> None:
        object.__setattr__(self, "mean", exact(mean))
        object.__setattr__(self, "variance", positive(variance, "variance"))

    def update(self, *, sample_mean: Number, n: Number, noise_variance: Number) -> "Normal":
        """The posterior after n measurements: precisions add, and weight the two means."""
        prior = self.precision
        data = amount(n, "n") / positive(noise_variance, "noise_variance")
        precision = prior + data
        return Normal((prior * self.mean + data * exact(sample_mean)) / precision, 1 / precision)

    def weigh(self, *, sample_mean: Number, n: Number, noise_variance: Number) -> tuple["Normal", float]:
        """For a mixture: the posterior, and how well this prior predicted the data."""
        posterior = self.update(sample_mean=sample_mean, n=n, noise_variance=noise_variance)
        return posterior, self.predict(noise_variance=exact(noise_variance) / positive(n, "n")).pdf(sample_mean)

    def predict(self, *, noise_variance: Number) -> "Normal":
        """The distribution of the next measurement."""
        return Normal(self.mean, self.variance + positive(noise_variance, "noise_variance"))

    @property
    def mode(self) -> Fraction:
        return self.mean

    @property
    def precision(self) -> Fraction:
        return 1 / self.variance

    def pdf(self, x: Number) -> float:
        return self.float_pdf()(float(exact(x)))

    def float_pdf(self) -> Callable[[float], float]:
        mean, spread = float(self.mean), 2 * float(self.variance)
        peak = 1 / math.sqrt(math.pi * spread)
        return lambda x: peak * math.exp(-(x - mean) * (x - mean) / spread)

    def hump(self) -> Hump:
        return Hump(float(self.mean), math.sqrt(self.variance), float(self.mean))

    def cdf(self, x: Number) -> Fraction | float:
        """P(μ ≤ x)."""
        return self._beyond(self.mean - exact(x))

    def sf(self, x: Number) -> Fraction | float:
        """P(μ > x)."""
        return self._beyond(exact(x) - self.mean)

    def _beyond(self, distance: Fraction) -> Fraction | float:
        return math.erfc(float(distance) / math.sqrt(2 * self.variance)) / 2 if distance else type(distance)(1, 2)

    def quantile(self, q: Number) -> Fraction | float:
        q = proportion(q, "q")
        return self.mean if 2 * q == 1 else float(self.mean) + float(self.sd) * special("ndtri", q)
