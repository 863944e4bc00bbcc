"""`probability`: a number from 0 to 1, which may be given as a percentage."""

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.kinds.base import Answer, Habit, Limits
from bayesquiz.grader.kinds.number import Number


class Probability(Number):
    name = "probability"
    limits = Limits(Q(0), Q(1), "A probability lies between 0 and 1. A percentage needs its % sign.")

    def is_certainty(self, value: Answer | None) -> bool:
        return value in (0, 1)

    def as_rounded(self, value: Q, habit: Habit, digits: int) -> str:
        return f"{decimal_text(value * 100, digits)}%" if habit == "percent" else decimal_text(value, digits)
