"""Reading the numbers that students type."""

import re
from fractions import Fraction
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q


class Reading(NamedTuple):
    value: Q
    figures: int | None


class Unreadable(ValueError):
    """Why an entry is not a number, worded for the student."""


def readings(text: str, *, odds: bool = False) -> tuple[Reading, ...]:
    """What an entry means."""
    entry = text.strip().replace(":", "/") if odds else text.strip()
    if re.fullmatch(r"-?[0-9]{1,50}/[1-9][0-9]{0,50}", entry):
        return (Reading(Q(entry), None),)
    if match := re.fullmatch(r"(-?[0-9]{0,50}\.?[0-9]{1,50}) ?(%?)", entry):
        return (Reading(Q(match[1]) / (100 if match[2] else 1), len(match[1].replace(".", "").lstrip("-0"))),)
    raise Unreadable(f'I could not read "{entry[:40]}". Try a fraction (2/7) or a decimal (0.286).')


def is_blank(text: str) -> bool:
    """Whether nothing was typed."""
    return not text.strip()


def read_number(text: str) -> Fraction:
    """The number that the text spells."""
    value = readings(text)[0].value
    return Fraction(value.numerator, value.denominator)
