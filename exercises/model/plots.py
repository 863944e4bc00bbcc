"""A template's figure, with one variant's numbers in it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.loading.fields import FigureSpec
from bayesquiz.grader.core import DISTRIBUTIONS, Continuous
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.functions import as_list
from bayesquiz.grader.formulas.shown_values import as_text, show_value

T = TypeVar("T")


def plot(name: str, figure: FigureSpec, values: Mapping[str, Value], words: Callable[[str], str]) -> Plot:
    """`words` gives a label's text for this variant."""

    def series(field: str, convert: Callable[[Value], T]) -> tuple[tuple[str, T], ...]:
        return tuple((words(label), convert(values[f"{name}#{field}#{label}"])) for label in getattr(figure, field))

    categories = as_list(values[f"{name}#categories"]) if figure.categories else ()
    shade = None
    if figure.shade:
        low, high = _heights(values[f"{name}#shade"])
        shade = low, high
    return Plot(
        description=words(figure.description),
        x_label=words(figure.x_label),
        y_label=words(figure.y_label),
        curves=series("curves", _curve),
        panels=figure.panels,
        marks=series("marks", float),
        shade=shade,
        bars=series("bars", _heights),
        categories=tuple(as_text(show_value(item)) for item in categories),
    )


def _heights(values: Value) -> tuple[float, ...]:
    return tuple(map(float, as_list(values)))


def _curve(value: Value) -> Continuous:
    if not isinstance(value, Continuous):
        *others, last = (f"a {family.__name__}" for family in DISTRIBUTIONS if issubclass(family, Continuous))
        raise TypeError(f"a curve is {', '.join(others)} or {last}")
    return value
