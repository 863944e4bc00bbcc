"""The fraction type of the hot paths.

`Q` is quicktions' compiled build of `fractions.Fraction`: the same exact arithmetic, about ten times as fast. The two
compare equal and mix freely. The core answers in the type it was given, so users only ever meet the standard one.
"""

from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction as Q
else:
    from quicktions import Fraction as Q

__all__ = ["Q", "standard_fraction"]


def standard_fraction(value: Q) -> Fraction:
    """For handing to users."""
    return Fraction(value.numerator, value.denominator)
