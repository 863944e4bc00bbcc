"""Roots, powers and logarithms that no fraction equals, worked out to many figures."""

from decimal import Context, Decimal

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.typed.refusals import LIMITS, Refusal

PI = "3.1415926535897932384626433832795028841971693993751058209749445923078164062862"
PRECISION = {
    "kept": 12,  # the figures of an irrational reading, as of an irrational key
    "working": 60,
    "checking": 40,  # a second working, which differs in the kept figures if a subtraction has left only noise
    "fraction": 18,  # the most digits above or below the line of a fraction that a result may turn out to be
    "agreeing": 50,  # the figures in which it must equal that fraction
    "guard": 20,  # the further figures of a function's argument
}


class Approximations:
    """The irrational steps of one calculation, each rounded to so many figures."""

    def __init__(self, digits: int) -> None:
        self._digits = digits
        self._context = Context(prec=digits + PRECISION["guard"])
        self.are_used = False

    def pi(self) -> Q:
        return self._result(Decimal(PI))

    def exp(self, value: Q) -> Q:
        if abs(value) > LIMITS["exponent"]:
            raise Refusal("exponent")
        return self._result(self._context.exp(self._decimal(value)))

    def ln(self, value: Q) -> Q:
        if value <= 0:
            raise Refusal("domain")
        return self._result(self._context.ln(self._decimal(value)))

    def power(self, base: Q, exponent: Q) -> Q:
        if base < 0 and exponent.denominator == 1:
            return self.power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if not base and exponent < 0:
            raise Refusal("zero")
        return self.exp(exponent * self.ln(base)) if base else base

    def _decimal(self, value: Q) -> Decimal:
        return self._context.divide(value.numerator, value.denominator)

    def _result(self, value: Decimal) -> Q:
        self.are_used = True
        return Q(*Context(prec=self._digits).plus(value).as_integer_ratio())


def simple_fraction(value: Q) -> Q | None:
    """The fraction that a worked-out value really is, as sqrt(4/9) is 2/3, if there is one."""
    most = 10 ** PRECISION["fraction"]
    nearest = value.limit_denominator(most)
    is_equal = abs(value - nearest) * 10 ** PRECISION["agreeing"] <= abs(value)
    return nearest if is_equal and abs(nearest.numerator) <= most else None
