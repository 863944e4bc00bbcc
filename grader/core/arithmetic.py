"""Powers, roots and products that stay exact where they can, at a bounded cost."""

import math
from fractions import Fraction

# Python prints no integer of more than 4,300 digits.
MAX_EXACT_DIGITS = 4000
MAX_PRODUCT_DIGITS = 50_000
# A log density is a difference of terms this large, and rounding them leaves it about four good figures.
MAX_DENSITY_PARAMETER = 10**10


def log(value: Fraction) -> float:
    """The natural logarithm, accurate near 1 and beyond the range of floats."""
    top, bottom = value.numerator, value.denominator
    return math.log1p((top - bottom) / bottom) if bottom < 2 * top < 4 * bottom else math.log(top) - math.log(bottom)


def log_gamma(value: float) -> float:
    if value > MAX_DENSITY_PARAMETER:
        raise ValueError(f"a density cannot be worked out accurately for parameters above {MAX_DENSITY_PARAMETER:,}")
    return math.lgamma(value)


def power_fits(base: Fraction, exponent: Fraction | int) -> bool:
    """Whether the exact power is short enough to be worth working out."""
    digits = math.log10(max(base.numerator, base.denominator))
    return digits == 0 or exponent <= MAX_EXACT_DIGITS / digits


def rational_power(base: Fraction, exponent: Fraction) -> Fraction | None:
    """A power of a non-negative base, or None if it is irrational."""
    top, bottom = _root(base.numerator, exponent.denominator), _root(base.denominator, exponent.denominator)
    if top is None or bottom is None:
        return None
    return type(base)(top, bottom) ** exponent.numerator


def _root(number: int, degree: int) -> int | None:
    if degree == 1 or number < 2:
        return number
    if degree >= number.bit_length():
        return None
    root = 1 << -(-number.bit_length() // degree)
    while (closer := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = closer
    return root if root**degree == number else None


def square_root(value: Fraction) -> Fraction | float:
    top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
    if top * top == value.numerator and bottom * bottom == value.denominator:
        return type(value)(top, bottom)
    return math.sqrt(value)


def rising(start: Fraction, steps: int) -> Fraction:
    """start (start + 1) ... (start + steps - 1)."""
    top, bottom = start.numerator, start.denominator
    end = top + steps * bottom
    if steps > 1 and steps > MAX_PRODUCT_DIGITS / math.log10(end):
        raise ValueError(
            f"the exact probability of {steps:,} observations needs more than {MAX_PRODUCT_DIGITS:,} digits; "
            "ask about fewer"
        )
    return type(start)(math.prod(range(top, end, bottom)), bottom**steps)
