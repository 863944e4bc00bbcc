"""The filters of prose: `<< mean | equals >>`, `<< heads | count("head") >>`."""

from collections.abc import Callable
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context

from bayesquiz.exercises.document.display import (
    COMMA,
    Number,
    Shown,
    as_decimal,
    as_fraction,
    exactly,
    joined,
    plain,
    result,
    shown,
)
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.functions import listed
from bayesquiz.grader.formulas.values import whole
from bayesquiz.grader.rounding import decimal

FIGURES = "#figures"
"""Where a filter finds the exercise's number of significant figures."""


def _number(value: Any) -> Q | float:
    if type(value) not in (Q, float, int):
        raise TypeError("this filter needs one number")
    return Q(value) if type(value) is int else value


def _figures(context: Context, figures: Any) -> int:
    count = context[FIGURES] if figures is None else whole(figures, "the number of figures")
    if not 1 <= count <= 20:
        raise ValueError("the number of figures must be from 1 to 20")
    return count


@pass_context
def _decimal(context: Context, value: Any, figures: Any = None) -> Shown:
    return Shown((as_decimal(decimal(_number(value), _figures(context, figures))),))


@pass_context
def _equals(context: Context, value: Any, figures: Any = None) -> Shown:
    return result(_number(value), _figures(context, figures))


def _fraction(value: Any) -> Shown:
    number = _number(value)
    return Shown((exactly(number) if isinstance(number, float) else as_fraction(number),))


def _percent(value: Any) -> Shown:
    number: Number = exactly(_number(value) * 100)
    return Shown((number._replace(percent=True),))


def _plural(value: Any, one: str, many: str = "") -> str:
    return one if _number(value) == 1 else many or f"{one}s"


def _count(value: Any, one: str, many: str = "") -> Shown:
    return Shown((*shown(value), f" {_plural(value, one, many)}"))


def _capital(value: Any) -> str:
    text = plain(shown(value))
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Callable[..., Any]] = {
    "capital": _capital,
    "count": _count,
    "decimal": _decimal,
    "equals": _equals,
    "fraction": _fraction,
    "join": lambda items, separator=COMMA, last="": joined(listed(items), separator, last),
    "length": lambda items: Q(len(listed(items))),
    "percent": _percent,
    "plural": _plural,
}
