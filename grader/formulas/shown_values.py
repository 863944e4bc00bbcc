"""How values are shown, whatever the format: as a short run of numbers, symbols and words."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.grader.algebra import Term, readable_text
from bayesquiz.grader.core import Parametric
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.formulas import Story, Value
from bayesquiz.grader.formulas.cost import spend
from bayesquiz.grader.formulas.expressions import Expression, SymbolicDistribution
from bayesquiz.grader.formulas.values import Misuse, sort_of

SHOWN_DIGITS = 3
_MOST_DIGITS = 6
"""A longer decimal is harder to read than its fraction."""
UGLY = 100_000
_UNWRITABLE = 10**30

written_once = lru_cache(maxsize=4096)
"""For a function that writes a shown value. A class has the same few again and again."""


class Number(NamedTuple):
    """A number as it is printed: the digits of a decimal or a numerator, and of any denominator."""

    top: str
    bottom: str = ""
    negative: bool = False
    percent: bool = False


class NotWords(str):
    """Text that is set in a way of its own. It equals only its like, or `written_once` would take it for words."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str.__eq__(self, other) and vars(self) == vars(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Symbol(NotWords):
    """Punctuation or a relation, which maths sets with its own spacing."""


class Algebra(NotWords):
    """An expression as plain text, with its term for the formats that typeset it."""

    term: Term


class Shown(tuple[Number | str, ...]):
    """A value as the numbers, symbols and words that print it, such as `Beta`, `(`, 9, `,`, 5 and `)`."""

    __slots__ = ()


class Notation(NamedTuple):
    """How one format writes each sort of thing in a shown value."""

    number: Callable[[Number], str]
    symbol: Callable[[str], str]
    words: Callable[[str], str]
    algebra: Callable[[Algebra], str]

    def write(self, run: Shown) -> str:
        written = ""
        for atom in run:
            if type(atom) is Number:
                written += self.number(atom)
            elif type(atom) is Algebra:
                written += self.algebra(atom)
            else:
                written += self.symbol(atom) if type(atom) is Symbol else self.words(str(atom))
        return written


EQUALS, ABOUT, COMMA, OPEN, CLOSE = map(Symbol, "=≈,()")


def as_decimal(text: str) -> Number:
    return Number(text.lstrip("-"), "", text[0] == "-")


def as_fraction(value: Q) -> Number:
    return Number(str(abs(value.numerator)), "" if value.denominator == 1 else str(value.denominator), value < 0)


def has_usable_fraction(value: Q | float) -> bool:
    """An irrational value has none, and nobody would read or type one with over thirty digits below the line."""
    return not isinstance(value, float) and value.denominator < _UNWRITABLE


def exact_number(value: Q | float) -> Number:
    """0.6 or 1/3, never 0.33. Only a value with no usable fraction is rounded."""
    if isinstance(value, float) or not has_usable_fraction(value):
        return as_decimal(decimal_text(value, SHOWN_DIGITS))
    if value.denominator > 1 and (text := exact_decimal(value)) and _is_short(text, value):
        return as_decimal(text)
    return as_fraction(value)


def _is_short(text: str, value: Q) -> bool:
    return len(text.replace(".", "").lstrip("-0")) <= _MOST_DIGITS or value.denominator >= UGLY


@lru_cache(maxsize=4096, typed=True)
def show_result(value: Q | float, digits: int) -> Shown:
    """The end of a line of working: `= 0.45`, `= 9/14 ≈ 0.643`, or `≈ 0.131` when no fraction would help."""
    if isinstance(value, float) or not has_usable_fraction(value):
        return Shown((ABOUT, as_decimal(decimal_text(value, digits))))
    number = exact_number(value)
    if not number.bottom:
        return Shown((EQUALS, number))
    rounded = as_decimal(decimal_text(value, digits))
    return Shown((ABOUT, rounded) if value.denominator >= UGLY else (EQUALS, number, ABOUT, rounded))


def show_list(items: Sequence[Value], separator: Number | str = COMMA, last: str = "") -> Shown:
    run: list[Number | str] = []
    for index, item in enumerate(items):
        if index:
            run.append(last if last and index == len(items) - 1 else separator)
        run += show_value(item)
    spend(len(run))
    return Shown(run)


@lru_cache(maxsize=20_000)
def _shown_fraction(numerator: int, denominator: int) -> Shown:
    return Shown((exact_number(Q(numerator, denominator)),))


def show_value(value: Value) -> Shown:
    if type(value) is Shown:
        return value
    kind = type(value)
    if kind is Q or kind is int or kind is bool or kind is Fraction:
        return _shown_fraction(value.numerator, value.denominator)
    if isinstance(value, str):
        return Shown((str(value),))
    if kind is float:
        return Shown((exact_number(value),))
    if kind is Story:
        return Shown((value.name,))
    if kind is Expression:
        algebra = Algebra(readable_text(value.term))
        algebra.term = value.term
        return Shown((algebra,))
    if isinstance(value, tuple | list):
        return show_list(value)
    if kind is SymbolicDistribution:
        return Shown((value.family, OPEN, *show_list(value.parameters), CLOSE))
    if isinstance(value, Parametric) and not value.takes_lists:
        return Shown((kind.__name__, OPEN, *show_list(value.arguments), CLOSE))
    raise Misuse(f"{sort_of(value)} cannot be shown; show one of its numbers")


def _number_text(number: Number) -> str:
    top, bottom, negative, percent = number
    return "−" * negative + (f"{top}/{bottom}" if bottom else top) + "%" * percent


_SPACED: dict[str, str] = {EQUALS: "= ", ABOUT: " ≈ ", COMMA: ", "}
_TEXT = Notation(_number_text, lambda sign: _SPACED.get(sign, sign), str, str)


@written_once
def as_text(run: Shown) -> str:
    text = _TEXT.write(run)
    return text.lstrip() if run and type(run[0]) is Symbol else text


def result_text(value: Q | float, digits: int) -> str:
    """A `result` that stands alone: `0.45`, `9/14 ≈ 0.643` or `≈ 0.131`."""
    return as_text(show_result(value, digits)).removeprefix("= ")
