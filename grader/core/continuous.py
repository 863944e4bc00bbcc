"""What Beta, Gamma and Normal share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import square_root
from bayesquiz.grader.core.values import Number, proportion


class Continuous(ABC):
    """A distribution of one real quantity."""

    __slots__ = ()

    @property
    @abstractmethod
    def variance(self) -> Fraction: ...

    @abstractmethod
    def float_pdf(self) -> Callable[[float], float]:
        """The density as a fast function of floats, for drawing."""

    @abstractmethod
    def quantile(self, q: Number) -> Fraction | float:
        """The value with probability q below it."""

    @property
    def sd(self) -> Fraction | float:
        return square_root(self.variance)

    @property
    def median(self) -> Fraction | float:
        return self.quantile(type(self.variance)(1, 2))

    def interval(self, level: Number) -> tuple[Fraction | float, Fraction | float]:
        """The equal-tailed credible interval that holds this much probability."""
        tail = (1 - proportion(level, "an interval's level (0.95 for 95%)")) / 2
        return self.quantile(tail), self.quantile(1 - tail)


def special(function: str, *arguments: Fraction | float) -> float:
    """One of scipy's special functions, which take a fifth of a second to import."""
    import scipy.special

    result = float(getattr(scipy.special, function)(*map(float, arguments)))
    if math.isnan(result) or any(argument and not float(argument) for argument in arguments):
        raise ValueError("the numbers are too extreme for this to be worked out in floats")
    return result
