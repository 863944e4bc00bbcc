"""The number of events in a stretch of time or space."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, log_gamma
from bayesquiz.grader.core.continuous import special
from bayesquiz.grader.core.counting import SUMMARIES, Counting
from bayesquiz.grader.core.values import Number, non_negative


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Poisson(Counting):
    """The number of independent events, when `rate` of them are expected."""

    rate: Fraction

    parameters = ("rate",)
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, rate: Number) -> None:
        object.__setattr__(self, "rate", non_negative(rate, "rate"))

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, math.inf if self.rate else 0.0

    @property
    def mean(self) -> Fraction:
        return self.rate

    @property
    def mode(self) -> Fraction:
        return self._single_mode(self.rate)

    @property
    def variance(self) -> Fraction:
        return self.rate

    def _at(self, k: int) -> float:
        return math.exp(k * log(self.rate) - float(self.rate) - log_gamma(k + 1))

    def _tails(self, k: int) -> tuple[float, float]:
        return self.float_cdf(k), special("pdtrc", k, self.rate)

    def float_cdf(self, x: float) -> float:
        return special("pdtr", math.floor(x), self.rate) if x >= 0 else 0.0
