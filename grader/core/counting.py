"""What every distribution of a count shares."""

import math
from abc import abstractmethod
from bisect import bisect_left
from fractions import Fraction

from bayesquiz.grader.core import univariate
from bayesquiz.grader.core.univariate import Real, Univariate
from bayesquiz.grader.core.values import Number, exact, proportion

SUMMARIES = (*univariate.SUMMARIES, "pmf")
"""What templates may ask of a distribution of a count."""

_LARGEST_COUNT = 2**53
_WORK_OF_A_QUANTILE = 50
_ROUNDING = 1e-11


class Counting(Univariate):
    """A distribution of a whole number. A family gives its probabilities inside the support, and this does the rest."""

    __slots__ = ()

    single_products = ("pmf", "likelihood")

    @property
    @abstractmethod
    def mean(self) -> Fraction: ...

    @abstractmethod
    def _at(self, k: int) -> Real:
        """P(X = k), for a possible value."""

    @abstractmethod
    def _tails(self, k: int) -> tuple[Real, Real]:
        """P(X ≤ k) and P(X > k), for a possible value other than the greatest."""

    def pmf(self, x: Number) -> Real:
        """P(X = x)."""
        k, (least, most) = exact(x), self.support
        if k.denominator != 1 or not least <= k <= most:
            return self._fraction(0)
        return self._fraction(1) if least == most else self._at(k.numerator)

    def _likelihood_of(self, x: Number) -> Real:
        return self.pmf(x)

    def work(self, method: str, *args: object) -> float:
        return _WORK_OF_A_QUANTILE if method in ("quantile", "interval") else super().work(method, *args)

    def cdf(self, x: Number) -> Real:
        return self._split(x)[0]

    def sf(self, x: Number) -> Real:
        return self._split(x)[1]

    def _split(self, x: Number) -> tuple[Real, Real]:
        k, (least, most) = math.floor(exact(x)), self.support
        if least <= k < most:
            return self._tails(k)
        return self._fraction(k >= most), self._fraction(k < most)

    def quantile(self, q: Number) -> Real:
        q, (least, most) = proportion(q, "q"), self.support
        if q == 1:
            return most if most == math.inf else self._fraction(int(most))
        share = float(q)

        def reaches(k: int) -> bool:
            # Floats find the place quickly, and the exact sum settles a tie.
            near = self.float_cdf(k)
            return self.cdf(k) >= q if abs(near - share) <= _ROUNDING * share else near > share

        first, last = int(least), math.ceil(self.mean)
        while not reaches(last):
            first, last = last + 1, int(min(2 * last + 1, most))
            if last > _LARGEST_COUNT:
                raise ValueError("the numbers are too extreme for this to be worked out in floats")
        return self._fraction(first + bisect_left(range(first, last), True, key=reaches))

    def _single_mode(self, turn: Fraction) -> Fraction:
        """The mode of a family in which each count up to `turn` is at least as probable as the one before."""
        least, most = self.support
        if turn.denominator == 1 and least < turn <= most:
            raise ValueError(f"{turn - 1} and {turn} are equally probable, so there is no single mode")
        return self._fraction(int(min(math.floor(turn), most)))

    def _fraction(self, number: int) -> Fraction:
        return type(self.mean)(int(number))
