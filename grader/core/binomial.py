"""The number of successes in a fixed number of trials."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, log_gamma, power_fits
from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.continuous import special
from bayesquiz.grader.core.counting import SUMMARIES, Counting
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, exact, proportion, whole


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Binomial(Counting):
    """The number of successes in n independent trials that each succeed with probability p."""

    n: Fraction
    p: Fraction

    parameters = ("n", "p")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, n: Number, p: Number) -> None:
        whole(n, "n")
        object.__setattr__(self, "n", exact(n))
        object.__setattr__(self, "p", proportion(p, "p"))

    @property
    def support(self) -> tuple[float, float]:
        return float(self.n if self.p == 1 else 0), float(self.n if self.p else 0)

    @property
    def mean(self) -> Fraction:
        return self.n * self.p

    @property
    def mode(self) -> Fraction:
        return self._single_mode((self.n + 1) * self.p)

    @property
    def variance(self) -> Fraction:
        return self.n * self.p * (1 - self.p)

    def _at(self, k: int) -> Real:
        n, p = self.n.numerator, self.p
        if power_fits(p, n):
            return math.comb(n, k) * p**k * (1 - p) ** (n - k)
        ways = log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)
        return math.exp(ways + k * log(p) + (n - k) * log(1 - p))

    def _tails(self, k: int) -> tuple[Real, Real]:
        # At most k of n uniform numbers are below p just when the (k + 1)th smallest is above it.
        next_smallest = Beta(self._fraction(k + 1), self.n - k)
        return next_smallest.sf(self.p), next_smallest.cdf(self.p)

    def float_cdf(self, x: float) -> float:
        k, n = math.floor(x), self.n.numerator
        return special("betaincc", k + 1, n - k, self.p) if 0 <= k < n else float(k >= n)

    def float_sf(self, x: float) -> float:
        k, n = math.floor(x), self.n.numerator
        return special("betainc", k + 1, n - k, self.p) if 0 <= k < n else float(k < 0)
