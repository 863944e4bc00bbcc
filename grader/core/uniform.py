"""A quantity that is as likely to be anywhere in a range."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump
from bayesquiz.grader.core.values import Number, exact, proportion


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Uniform(Continuous):
    """The flat density from `low` to `high`, both included."""

    low: Fraction
    high: Fraction

    parameters = ("low", "high")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, low: Number, high: Number) -> None:
        object.__setattr__(self, "low", exact(low))
        object.__setattr__(self, "high", exact(high))
        if self.low >= self.high:
            raise ValueError(f"low must be below high, but they are {low} and {high}")

    def in_widest_family(self) -> Continuous:
        return Beta(self.high, self.high) if self.low == 0 and self.high == 1 else self

    @property
    def support(self) -> tuple[float, float]:
        return float(self.low), float(self.high)

    @property
    def width(self) -> Fraction:
        return self.high - self.low

    @property
    def mean(self) -> Fraction:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> Fraction:
        return self.width * self.width / 12

    def pdf(self, x: Number) -> Fraction:
        return int(self.low <= exact(x) <= self.high) / self.width

    def float_pdf(self) -> Callable[[float], float]:
        (low, high), height = self.support, float(1 / self.width)
        return lambda x: height if low <= x <= high else 0.0

    def hump(self) -> Hump:
        return Hump(float(self.mean), float(self.sd), float(self.mean))

    def cdf(self, x: Number) -> Fraction:
        return (min(max(exact(x), self.low), self.high) - self.low) / self.width

    def sf(self, x: Number) -> Fraction:
        return 1 - self.cdf(x)

    def quantile(self, q: Number) -> Fraction:
        return self.low + self.width * proportion(q, "q")
