"""`odds`: a number from 0 up, which may be given as a ratio such as 2:7."""

from collections.abc import Sequence

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.kinds.base import Limits, Meaning, Option
from bayesquiz.grader.kinds.number import Number
from bayesquiz.grader.typed import readings


class Odds(Number):
    name = "odds"
    form = "odds, such as 2:7 or 2/7"
    as_decimal = "the odds as one decimal number"
    limits = Limits(Q(0), None, "Odds cannot be negative.")

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        return readings(text, odds=True)

    def as_fraction(self, value: Q) -> str:
        return f"{value.numerator}:{value.denominator}" if value > 0 else str(value)
