"""What every distribution with a density shares."""

import math
from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from bayesquiz.grader.core import univariate
from bayesquiz.grader.core.univariate import Real, Univariate, level_of
from bayesquiz.grader.core.values import Number

SUMMARIES = (*univariate.SUMMARIES, "pdf", "hdi")
"""What templates may ask of a distribution with a density."""

WORK_OF_A_SEARCH = 1_000


class Hump(NamedTuple):
    """Where a plot should look for a density."""

    centre: float
    spread: float
    top: float
    """Where the density peaks, or its centre if it is flat or has a pole."""
    poles: tuple[float, ...] = ()
    """The edges of the support at which the density is infinite."""


class Continuous(Univariate):
    """A distribution of one real quantity, which has a density and can be plotted."""

    __slots__ = ()

    @abstractmethod
    def pdf(self, x: Number) -> Real: ...

    @abstractmethod
    def float_pdf(self) -> Callable[[float], float]:
        """The density as a fast function of floats, for drawing."""

    @abstractmethod
    def hump(self) -> Hump: ...

    def _likelihood_of(self, x: Number) -> Real:
        return self.pdf(x)

    def work(self, method: str, *args: object) -> float:
        return WORK_OF_A_SEARCH if method == "hdi" else super().work(method, *args)

    @property
    def corners(self) -> tuple[float, ...]:
        """Where the density bends sharply, inside its support. An integral is taken in stretches between them."""
        return ()

    def humps(self) -> list[Hump]:
        """One for each place where the density may rise."""
        return [self.hump()]

    def in_widest_family(self) -> "Continuous":
        return self

    @property
    def mode(self) -> Fraction:
        """Where the density peaks."""
        raise ValueError(f"{self} has no single mode")

    def hdi(self, level: Number) -> tuple[Real, Real]:
        """The highest-density interval: the narrowest that holds this much probability."""
        share = level_of(level)
        try:
            mode = self.mode
        except ValueError:
            raise ValueError(f"{self} has no single peak, so it has no one highest-density interval") from None
        if not share:
            return mode, mode
        if share == 1 or mode == self.median:
            return self.interval(share)
        if mode == self.support[0]:
            return mode, self.quantile(share)
        if mode == self.support[1]:
            return self.quantile(1 - share), mode
        below = self._share_below_hdi(float(share))
        return float(self.quantile(below)), float(self.quantile(min(below + float(share), 1)))

    def _share_below_hdi(self, share: float) -> float:
        """The interval's two ends have the same density, which falls to 0 on both sides of an inner peak."""
        from scipy.optimize import brentq

        density = self.float_pdf()

        def height(q: float) -> float:
            return density(float(self.quantile(q))) if 0 < q < 1 else 0

        def tilt(below: float) -> float:
            return height(below) - height(1 - (1 - share - below))

        return float(brentq(tilt, 0, 1 - share, xtol=1e-100, rtol=1e-14, maxiter=1000))


def special(function: str, *arguments: Fraction | float) -> float:
    """One of scipy's special functions, which take a fifth of a second to import."""
    import scipy.special

    result = float(getattr(scipy.special, function)(*map(float, arguments)))
    if math.isnan(result) or any(argument and not float(argument) for argument in arguments):
        raise ValueError("the numbers are too extreme for this to be worked out in floats")
    return result
