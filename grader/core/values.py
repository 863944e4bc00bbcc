"""Numbers on their way into the core: made exact, and checked against the range their role allows."""

from collections.abc import Iterable, Mapping, Set
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from numbers import Rational, Real
from typing import TypeVar

from bayesquiz.grader.core.rational import Q

Number = int | float | str | Decimal | Fraction

T = TypeVar("T")

MAX_WRITTEN_DIGITS = 1000


def exact(value: Number) -> Fraction:
    """The fraction a number stands for. A float counts as its shortest spelling, so 0.6 is 3/5."""
    if type(value) is Q or type(value) is Fraction:
        return value
    if isinstance(value, Rational):
        # numpy's integers would overflow inside a Fraction.
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, str | Real | Decimal):
        raise ValueError(f"expected a number, such as 3, 0.6 or '2/7', not {value!r}")
    text = str(value)
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        return _decimal(top) / _decimal(bottom) if slash else _decimal(top)
    except InvalidOperation:
        raise ValueError(f"{text[:40]!r} is not a number; write it like 3, 0.6 or 2/7") from None
    except ZeroDivisionError:
        raise ValueError(f"{text[:40]!r} divides by zero") from None


def _decimal(text: str) -> Fraction:
    number = Decimal(text)
    if not number.is_finite():
        raise ValueError(f"{text!r} is not a finite number")
    if max(len(text), abs(number.adjusted())) > MAX_WRITTEN_DIGITS:
        raise ValueError(f"{text[:40]!r} has more than {MAX_WRITTEN_DIGITS:,} digits when written out")
    return Fraction(number)


def positive(value: Number, name: str) -> Fraction:
    number = exact(value)
    if number.numerator <= 0:
        raise ValueError(f"{name} must be positive, not {value}")
    return number


def non_negative(value: Number, name: str) -> Fraction:
    number = exact(value)
    if number.numerator < 0:
        raise ValueError(f"{name} must not be negative, but is {value}")
    return number


def amount(value: Number, name: str) -> Fraction | int:
    """An amount of data, which may be fractional. An int stays one, so a sum keeps the parameter's fraction type."""
    return value if type(value) is int and value >= 0 else non_negative(value, name)


def whole(value: Number, name: str) -> int:
    number = amount(value, name)
    if number.denominator != 1:
        raise ValueError(f"{name} must be a whole number, not {value}")
    return number.numerator


def proportion(value: Number, name: str) -> Fraction:
    number = exact(value)
    if not 0 <= number.numerator <= number.denominator:
        raise ValueError(f"{name} must be between 0 and 1, not {value}")
    return number


def listed(values: Iterable[T], wanted: str) -> Iterable[T]:
    """Iterating over text, a mapping or a set would silently give the wrong items."""
    if isinstance(values, str | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"expected a list with {wanted}, not {values!r}")
    return values
