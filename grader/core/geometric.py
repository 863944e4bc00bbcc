"""The number of trials that it takes to succeed."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, power_fits
from bayesquiz.grader.core.counting import SUMMARIES, Counting
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, positive, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Geometric(Counting):
    """The number of trials up to and including the first success: 1, 2, 3 and so on."""

    p: Fraction

    parameters = ("p",)
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, p: Number) -> None:
        object.__setattr__(self, "p", proportion(positive(p, "p"), "p"))

    @property
    def support(self) -> tuple[float, float]:
        return 1.0, 1.0 if self.p == 1 else math.inf

    @property
    def mean(self) -> Fraction:
        return 1 / self.p

    @property
    def mode(self) -> Fraction:
        return self._fraction(1)

    @property
    def variance(self) -> Fraction:
        return (1 - self.p) / (self.p * self.p)

    def _at(self, k: int) -> Real:
        return self.p * self._all_fail(k - 1)

    def _tails(self, k: int) -> tuple[Real, Real]:
        above = self._all_fail(k)
        return self.float_cdf(k) if isinstance(above, float) else 1 - above, above

    def _all_fail(self, trials: int) -> Real:
        failure = 1 - self.p
        return failure**trials if power_fits(failure, trials) else math.exp(trials * log(failure))

    def float_cdf(self, x: float) -> float:
        return -math.expm1(math.floor(x) * log(1 - self.p)) if x >= 1 and self.p < 1 else float(x >= 1)
