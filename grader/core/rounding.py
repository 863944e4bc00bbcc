"""Significant figures, in exact arithmetic."""

import math
from bisect import bisect_right
from functools import cache, lru_cache

from bayesquiz.grader.core.rational import Q

_HALF = Q(1, 2)
_COMMON_POWERS = [Q(10) ** exponent for exponent in range(-7, 8)]


@cache
def ten_to(exponent: int) -> Q:
    return Q(10) ** exponent


def as_rational(value: Q | float) -> Q:
    """An irrational value is cut to 12 figures, where platforms still agree on it."""
    return Q(f"{value:.12g}") if type(value) is float else value  # type: ignore[return-value]


def magnitude(size: Q) -> int:
    """The power of ten of a positive number's first figure."""
    if 0 < (place := bisect_right(_COMMON_POWERS, size)) < len(_COMMON_POWERS):
        return place - 8
    exponent = math.floor(math.log10(size.numerator) - math.log10(size.denominator) + 1e-9)
    return exponent - 1 if size < ten_to(exponent) else exponent


def roundings(value: Q, digits: int) -> tuple[Q, ...]:
    """The value to so many figures: away from zero first, and the other way too if it is a tie."""
    return _roundings(value.numerator, value.denominator, digits)


@lru_cache(maxsize=30_000)
def _roundings(numerator: int, denominator: int, digits: int) -> tuple[Q, ...]:
    if not (value := Q(numerator, denominator)):
        return (value,)
    unit = last_unit(value, digits)
    if value < 0:
        unit = -unit
    shifted = value / unit + _HALF
    count = shifted.numerator // shifted.denominator
    return (count * unit, (count - 1) * unit) if shifted.denominator == 1 else (count * unit,)


def round_to(value: Q, digits: int) -> Q:
    """As by hand: a half goes away from zero."""
    return roundings(value, digits)[0]


def cut_to(value: Q, digits: int) -> Q:
    unit = last_unit(value, digits)
    return int(value / unit) * unit


def last_unit(value: Q, digits: int) -> Q:
    """One unit of the last of so many significant digits, for a number other than zero."""
    return ten_to(magnitude(abs(value)) - digits + 1)


def exact_decimal(value: Q, most_places: int = 12) -> str | None:
    """The decimal that equals the value, if there is one with so few places."""
    if value.denominator == 1:
        return str(value.numerator)
    if 10**most_places % value.denominator:
        return None
    return _fixed(value, most_places).rstrip("0")


def decimal_text(value: Q | float, digits: int) -> str:
    """The value rounded to so many figures, trailing zeros included, and never in scientific notation."""
    rounded = roundings(as_rational(value), digits)[0]
    if not rounded:
        return "0"
    places = digits - 1 - magnitude(abs(rounded))
    return _fixed(rounded, places) if places > 0 else str(rounded.numerator)


def points_text(points: Q) -> str:
    """A score as it is printed: to two places at most, with halves rounded up."""
    return exact_decimal(Q(math.floor(points * 100 + _HALF), 100), 2) or ""


def with_point(count: int, places: int) -> str:
    """`count` units of a place after the decimal point, trailing zeros included."""
    digits = str(abs(count)).rjust(places + 1, "0")
    return f"{'-' if count < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def _fixed(value: Q, places: int) -> str:
    """For a value that has no more places than these."""
    return with_point(value.numerator * 10**places // value.denominator, places)
