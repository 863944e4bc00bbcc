"""What every distribution of one number shares, whether the number is counted or measured."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import power_fits, square_root
from bayesquiz.grader.core.distribution import Parametric
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.values import Number, listed, proportion

Real = Fraction | float
"""A result: a fraction if it is rational and of a workable length."""

SUMMARIES = ("mean", "mode", "median", "variance", "sd", "cdf", "sf", "quantile", "interval", "likelihood")
"""What templates may ask of a distribution of one number."""

_WORK_OF_AN_OBSERVATION = 10


class Univariate(Parametric, ABC):
    """A distribution of one number."""

    __slots__ = ()

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]:
        """The least and the greatest value that it can take, which may be infinite."""

    @property
    @abstractmethod
    def mean(self) -> Real: ...

    @property
    @abstractmethod
    def variance(self) -> Real: ...

    @abstractmethod
    def cdf(self, x: Number) -> Real:
        """P(X ≤ x)."""

    @abstractmethod
    def sf(self, x: Number) -> Real:
        """P(X > x)."""

    @abstractmethod
    def quantile(self, q: Number) -> Real:
        """The least value with probability q at or below it."""

    @abstractmethod
    def _likelihood_of(self, x: Number) -> Real: ...

    def likelihood(self, data: Iterable[Number]) -> Real:
        """The product of the probabilities, or the densities, of independent observations."""
        product: Real = Fraction(1)
        for x in listed(data, "each observation, such as [3, 0, 2]"):
            product *= self._likelihood_of(x)
            if not isinstance(product, float) and not power_fits(product, 1):
                product = float(product)
        return product

    def work(self, method: str, *args: object) -> float:
        return sum(_WORK_OF_AN_OBSERVATION * len(data) for data in args if isinstance(data, tuple))

    def float_cdf(self, x: float) -> float:
        """For searches and integrals. A family whose exact `cdf` is slow gives a quicker one."""
        return float(self.cdf(x))

    def float_sf(self, x: float) -> float:
        return float(self.sf(x))

    @property
    def sd(self) -> Real:
        variance = self.variance
        return variance**0.5 if isinstance(variance, float) else square_root(variance)

    @property
    def median(self) -> Real:
        first = self.arguments[0]
        return self.quantile(Q(1, 2) if type(first) is Q else Fraction(1, 2))

    def interval(self, level: Number) -> tuple[Real, Real]:
        """The equal-tailed credible interval that holds this much probability."""
        tail = (1 - level_of(level)) / 2
        return self.quantile(tail), self.quantile(1 - tail)

    def in_widest_family(self) -> "Univariate":
        """The same distribution as a member of the family that includes this one: Beta(1, 1) for Uniform(0, 1)."""
        return self


def level_of(level: Number) -> Fraction:
    return proportion(level, "an interval's level (0.95 for 95%)")
