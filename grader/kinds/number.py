"""`number`: any number, as a fraction or rounded. The other numeric kinds build on it."""

from collections.abc import Sequence
from functools import lru_cache

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.shown_values import as_text, has_usable_fraction, result_text, show_value
from bayesquiz.grader.kinds.base import Answer, Box, Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.typed import Unreadable, readings

LONGEST_SIMULATED_FRACTION = 10_000
_TABLE_DIGITS = 6
_LONGEST_FRACTION_BY_EYE = 13


class Number(Kind):
    name = "number"
    box = Box.LINE
    allows = ("mistakes", "accept")
    is_rounded = True

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        return readings(text)

    def recover(self, candidates: Sequence[str]) -> list[str]:
        suitable: dict[Answer, str] = {}
        for text in candidates:
            try:
                value, _ = self.read(text)[0]
            except Unreadable:
                continue
            if self.in_range(value):
                suitable.setdefault(value, text)
        return list(suitable.values())

    def takes(self, value: object) -> bool:
        return type(value) is Q

    def check_key(self, key: object, options: Sequence[str]) -> None:
        if not isinstance(key, Q | float):
            raise ValueError("a key must be one number")
        if not self.in_range(key):
            raise ValueError(f"it is out of range for the kind `{self}`")

    def key(self, value: Answer | float, digits: int, options: Sequence[Option] = ()) -> Key:
        assert not isinstance(value, str)
        if isinstance(value, float):
            return _key(value, digits, self.is_rounded)
        return _key_of_fraction(value.numerator, value.denominator, digits, self.is_rounded)

    def slip(self, value: Answer, chance: Chance) -> Answer:
        assert not isinstance(value, str)
        step = (-2, -1, 1, 2)[chance.below(4)]
        if value.denominator == 1 and not self.is_certainty(value):
            return value + step
        if value.denominator >= LONGEST_SIMULATED_FRACTION:
            return value * Q(19 - abs(step), 20)
        top, bottom = value.as_integer_ratio()
        return Q(top, bottom + step) if step > 0 else Q(top - 1, bottom)

    def simulate(self, value: Answer, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        assert not isinstance(value, str)
        if not self.is_rounded or (habit == "fraction" and value.denominator < LONGEST_SIMULATED_FRACTION):
            return self.as_fraction(value)
        return self.as_rounded(value, habit, digits)

    def as_fraction(self, value: Q) -> str:
        return str(value)

    def as_rounded(self, value: Q, habit: Habit, digits: int) -> str:
        return decimal_text(value, digits)


@lru_cache(maxsize=20_000)
def _key_of_fraction(numerator: int, denominator: int, digits: int, is_rounded: bool) -> Key:
    """A class has the same few fractions again and again, and whole numbers hash faster than they do."""
    return _key(Q(numerator, denominator), digits, is_rounded)


def _key(value: Q | float, digits: int, is_rounded: bool) -> Key:
    rounded, long = decimal_text(value, digits), decimal_text(value, max(_TABLE_DIGITS, digits + 2))
    if isinstance(value, float) or (is_rounded and not has_usable_fraction(value)):
        return Key("", long, result_text(value, digits), f"≈\xa0{rounded}")
    exact, in_full = str(value), exact_decimal(value)
    if in_full == exact or not (in_full or is_rounded):
        by_eye = exact
    elif in_full and (not is_rounded or len(in_full) <= len(rounded)):
        by_eye = f"{exact}\xa0=\xa0{in_full}"
    else:
        by_eye = f"{exact}\xa0≈\xa0{rounded}" if len(exact) <= _LONGEST_FRACTION_BY_EYE else f"≈\xa0{rounded}"
    in_words = as_text(show_value(value)) if has_usable_fraction(value) else exact
    for_student = result_text(value, digits) if is_rounded else in_words
    return Key(exact, in_full or long, for_student, by_eye)
