"""The functions that a formula can call."""

import math
from collections.abc import Callable
from functools import partial, reduce
from inspect import Signature, signature
from typing import Any

from bayesquiz.grader.core import odds, probability
from bayesquiz.grader.core.arithmetic import square_root
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.comparisons import searched_for
from bayesquiz.grader.formulas.cost import TooCostly, spend
from bayesquiz.grader.formulas.distributions import OF_DISTRIBUTION_LISTS, OF_SINGLE_VALUES
from bayesquiz.grader.formulas.expressions import Expression, combined, or_in_letters
from bayesquiz.grader.formulas.lists import LIST_FUNCTIONS, total
from bayesquiz.grader.formulas.matrices import MATRIX_FUNCTIONS
from bayesquiz.grader.formulas.values import (
    FALSE,
    MAX_BITS,
    MAX_ITEMS,
    Vector,
    adopt,
    as_list,
    bits,
    cellwise,
    over_cells,
    truth,
    whole,
    within_limits,
)

MAX_FACTORIAL = 1_000


def power(base: Any, exponent: Any) -> Any:
    if type(base) is Q and type(exponent) is Q and exponent.denominator == 1:
        if (bits(base) - 1) * abs(exponent.numerator) > MAX_BITS:
            raise TooCostly("a power has more than 4,200 digits")
        return within_limits(base**exponent.numerator)
    if type(base) is Vector or type(exponent) is Vector:
        return over_cells(power, base, exponent)
    if type(base) is Expression or type(exponent) is Expression:
        return combined("^", base, exponent)
    if exponent == Q(1, 2):
        return _sqrt(base)
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    if base < 0 and exponent != math.floor(exponent):
        raise ValueError("it takes a fractional power of a negative number")
    return math.pow(base, exponent)


def _log(value: Any, base: Any = None) -> float:
    try:
        return math.log(value) if base is None else math.log(value, base)
    except ValueError:
        raise ValueError("it takes the logarithm of a number that is not above 0") from None


def _choose(n: Any, k: Any) -> int:
    if (chosen := whole(k, "choose's k")) < 0:
        raise ValueError("choose's k cannot be negative")
    return math.comb(_count(n, "choose's n", 2 * MAX_FACTORIAL), chosen)


def _log_gamma(value: Any) -> float:
    if not value > 0:
        raise ValueError("it takes the gamma function of a number that is not above 0")
    return math.lgamma(value)


def _gamma(value: Any) -> int | float:
    if type(value) is Q and value.denominator == 1 and value > 0:
        return math.factorial(_count(value - 1, "a factorial's number", MAX_FACTORIAL))
    return math.exp(_log_gamma(value))


def _beta(a: Any, b: Any) -> Any:
    if all(type(each) is Q and each.denominator == 1 and 0 < each <= MAX_FACTORIAL for each in (a, b)):
        return (a + b) / (a * b * _choose(a + b, a))
    return math.exp(_log_gamma(a) + _log_gamma(b) - _log_gamma(a + b))


def floor_divide(left: Any, right: Any) -> Q:
    return Q(math.floor(left / right))


def _sqrt(value: Any) -> Any:
    if value < 0:
        raise ValueError("it takes the square root of a negative number")
    return square_root(value) if type(value) is Q else math.sqrt(value)


def round_to_places(value: Any, places: Any = FALSE) -> Q:
    """Halves go away from zero, as by hand."""
    scale: Q = power(Q(10), Q(whole(places, "the number of places")))
    size = math.floor(Q(abs(value)) * scale + Q(1, 2)) / scale
    return size if value >= 0 else -size


def _count(value: Any, role: str, limit: int) -> int:
    count = whole(value, role)
    if count > limit:
        raise TooCostly(f"{role} is over the limit of {limit:,}")
    if count < 0:
        raise ValueError(f"{role} cannot be negative")
    return count


def length(value: Any) -> int:
    count = _count(value, "a list's length", MAX_ITEMS)
    spend(count)
    return count


def _steps(low: Any, high: Any, step: Any = Q(1)) -> Vector:  # noqa: B008
    return Vector(low + step * index for index in range(length(floor_divide(high - low, step) + 1)))


def _product(values: Any) -> Any:
    product = Q(1)
    for value in as_list(values):
        product = within_limits(product * value)
    return product


def _not_empty(values: Any) -> Vector:
    if not as_list(values):
        raise ValueError("an empty list has no least or greatest item")
    return Vector(values)


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    def of_several(*values: Any) -> Any:
        if Expression in map(type, values):
            return reduce(partial(combined, choose.__name__), values)
        return choose(*values)

    return lambda *values: choose(_not_empty(values[0])) if len(values) == 1 else cellwise(of_several)(*values)


def _position_of(choose: Callable[..., Any]) -> Callable[[Any], int]:
    def position(values: Any) -> int:
        best = choose(_not_empty(values))
        if values.count(best) > 1:
            raise ValueError("two items tie")
        return int(values.index(best))

    return position


def _exact(value: Any) -> Q:
    if type(value) is not Q:
        raise ValueError(f"{value} is not a fraction")
    return value


_OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "abs": or_in_letters("abs", abs),
    "beta_function": or_in_letters("beta", _beta),
    "ceil": math.ceil,
    "choose": or_in_letters("choose", _choose),
    "denominator": lambda value: _exact(value).denominator,
    "exp": or_in_letters("exp", math.exp),
    "factorial": or_in_letters("factorial", lambda n: math.factorial(_count(n, "a factorial's number", MAX_FACTORIAL))),
    "floor": math.floor,
    "gamma_function": or_in_letters("gamma", _gamma),
    "log_gamma": _log_gamma,
    "log": or_in_letters("ln", _log),
    "numerator": lambda value: _exact(value).numerator,
    "odds": odds,
    "probability": probability,
    "round": round_to_places,
    "sqrt": or_in_letters("sqrt", _sqrt),
}

OF_LISTS: dict[str, Callable[..., Any]] = {
    "all": lambda values: all(map(truth, as_list(values))),
    "any": lambda values: any(map(truth, as_list(values))),
    "argmax": _position_of(max),
    "argmin": _position_of(min),
    "chain": lambda *lists: within_limits(Vector(value for values in lists for value in as_list(values))),
    "count": lambda values, wanted: searched_for(wanted, values).count(wanted),
    "distinct": lambda values: len(set(as_list(values))) == len(values),
    "len": lambda values: len(as_list(values)),
    "max": _extreme(max),
    "min": _extreme(min),
    "normalise": lambda values: values / total(values),
    "product": _product,
    "repeat": lambda value, times: Vector((within_limits(value, 1),) * length(times)),
    "reversed": lambda values: Vector(reversed(as_list(values))),
    "sorted": lambda values: Vector(sorted(as_list(values))),
    "steps": _steps,
    **LIST_FUNCTIONS,
    **MATRIX_FUNCTIONS,
    **OF_DISTRIBUTION_LISTS,
}
"""In a table these see a whole column, where the other functions see one cell."""


def _of_cells(function: Callable[..., Any]) -> Callable[..., Any]:
    extended = cellwise(lambda *args: adopt(function(*args)))
    # For messages: the function's own arguments, which cannot be given by name.
    unnamed = [each.replace(kind=each.POSITIONAL_ONLY) for each in signature(function).parameters.values()]
    extended.__signature__ = Signature(unnamed)  # type: ignore[attr-defined]
    return extended


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _of_cells(function) for name, function in _OF_NUMBERS.items()},
    **OF_LISTS,
    **OF_SINGLE_VALUES,
}
