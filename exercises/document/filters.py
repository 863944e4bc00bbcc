"""The filters of prose: `<< mean | equals >>`, `<< heads | count("head") >>`."""

import re
from collections.abc import Callable
from functools import partial

from jinja2 import pass_context
from jinja2.runtime import Context

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.failures import call
from bayesquiz.grader.formulas.shown_values import (
    COMMA,
    NotWords,
    Shown,
    as_decimal,
    as_fraction,
    as_text,
    exact_number,
    has_usable_fraction,
    show_list,
    show_result,
    show_value,
)
from bayesquiz.grader.formulas.values import Misuse, as_list, sort_of, whole

DIGITS = "#figures"
"""Where a filter finds the exercise's number of significant digits. Templates override it with `figures=`."""


class CellEdge(NotWords):
    """A separator of bars, as in `join(" | ")`. It is Markdown, where every other value is text."""


def _words(value: Value) -> str:
    if not isinstance(value, str):
        raise Misuse(f"this filter needs words in quotes, not {sort_of(value)}")
    return value


def _join(items: Value, separator: Value = COMMA, last: Value = "") -> Shown:
    if re.fullmatch(r"\s*\|[\s|]*", _words(separator)):
        separator = CellEdge(separator)
    return show_list(as_list(items), separator, _words(last))


def _number(value: Value) -> Q | float:
    if type(value) not in (Q, float, int):
        raise Misuse(f"this filter needs one number, not {sort_of(value)}")
    return Q(value) if type(value) is int else value


def _digits(context: Context, digits: Q | int | None) -> int:
    count = context[DIGITS] if digits is None else whole(digits, "the number of figures")
    if not 1 <= count <= 20:
        raise ValueError("the number of figures must be from 1 to 20")
    return count


def _decimal(context: Context, value: Value, figures: Q | int | None = None) -> Shown:
    return Shown((as_decimal(decimal_text(_number(value), _digits(context, figures))),))


def _equals(context: Context, value: Value, figures: Q | int | None = None) -> Shown:
    return show_result(_number(value), _digits(context, figures))


def _fraction(value: Value) -> Shown:
    number = _number(value)
    return Shown((as_fraction(Q(number)) if has_usable_fraction(number) else exact_number(number),))


def _percent(value: Value) -> Shown:
    return Shown((exact_number(_number(value) * 100)._replace(percent=True),))


def _plural(value: Value, one: str, many: str = "") -> str:
    return _words(one) if _number(value) == 1 else _words(many) or f"{_words(one)}s"


def _count(value: Value, one: str, many: str = "") -> Shown:
    return Shown((*show_value(value), f" {_plural(value, one, many)}"))


def _capital(value: Value) -> str:
    text = as_text(show_value(value))
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Callable[..., Shown | str | Q]] = {
    "capital": _capital,
    "count": _count,
    "decimal": _decimal,
    "equals": _equals,
    "fraction": _fraction,
    "join": _join,
    "length": lambda items: Q(len(as_list(items))),
    "percent": _percent,
    "plural": _plural,
}


def for_jinja(name: str) -> Callable[..., Value]:
    """The filter of this name, which says in an author's words what is wrong with its arguments."""
    function = FILTERS[name]

    @pass_context
    def applied(context: Context, value: Value, /, *args: Value, **named: Value) -> Value:
        given = (context, value) if function in (_decimal, _equals) else (value,)
        return call(name, partial(function, *given), args, named)

    return applied
