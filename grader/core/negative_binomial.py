"""The failures before so many successes, and the count that a Gamma belief predicts."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.continuous import special
from bayesquiz.grader.core.counting import SUMMARIES, Counting
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, positive, proportion

_MOST_FACTORS = 10**9


@dataclass(frozen=True, slots=True, init=False, repr=False)
class NegativeBinomial(Counting):
    """The failures before the r-th success, in trials that succeed with probability p. r need not be whole."""

    r: Fraction
    p: Fraction

    parameters = ("r", "p")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, r: Number, p: Number) -> None:
        object.__setattr__(self, "r", positive(r, "r"))
        object.__setattr__(self, "p", proportion(positive(p, "p"), "p"))

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, 0.0 if self.p == 1 else math.inf

    @property
    def mean(self) -> Fraction:
        return self.r * (1 - self.p) / self.p

    @property
    def mode(self) -> Fraction:
        return self._single_mode(max(self.r - 1, self._fraction(0)) * (1 - self.p) / self.p)

    @property
    def variance(self) -> Fraction:
        return self.mean / self.p

    def _at(self, k: int) -> Real:
        return Gamma(self.r, self.p).predict(count=k, exposure=1 - self.p)

    def _tails(self, k: int) -> tuple[Real, Real]:
        turning_point = Beta(self.r, self._fraction(k + 1))
        return turning_point.cdf(self.p), turning_point.sf(self.p)

    def work(self, method: str, *args: object) -> float:
        """A probability is a product with a factor for each failure."""
        counts = args[0] if method == "likelihood" and args and isinstance(args[0], tuple) else args
        factors = sum(abs(count) for count in counts if isinstance(count, Q)) if method in self.single_products else 0
        return Counting.work(self, method, *args) + float(min(factors, _MOST_FACTORS))

    def float_cdf(self, x: float) -> float:
        return special("betainc", self.r, math.floor(x) + 1, self.p) if x >= 0 else 0.0
