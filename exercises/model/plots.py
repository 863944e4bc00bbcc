"""A template's figure, with one variant's numbers in it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.loading.fields import FigureSpec
from bayesquiz.grader.core import Continuous
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.formulas.values import Misuse, as_list, sort_of

T = TypeVar("T")


def plot(name: str, figure: FigureSpec, values: Mapping[str, Value], words: Callable[[str], str]) -> Plot:
    """`words` gives a label's text for this variant."""

    def series(field: str, convert: Callable[[Value], T]) -> tuple[tuple[str, T], ...]:
        return tuple((words(label), convert(values[f"{name}#{field}#{label}"])) for label in getattr(figure, field))

    categories = as_list(values[f"{name}#categories"]) if figure.categories else ()
    shade = None
    if figure.shade:
        ends = _heights(values[f"{name}#shade"])
        if len(ends) != 2:
            raise Misuse("`shade` needs two ends, such as [0.2, 0.6]")
        shade = ends[0], ends[1]
    return Plot(
        description=words(figure.description),
        x_label=words(figure.x_label),
        y_label=words(figure.y_label),
        curves=series("curves", _curve),
        panels=figure.panels,
        marks=series("marks", _number),
        shade=shade,
        bars=series("bars", _heights),
        categories=tuple(as_text(show_value(item)) for item in categories),
    )


def _number(value: Value) -> float:
    if not isinstance(value, Q | float):
        raise Misuse(f"a height or a place is a number, not {sort_of(value)}")
    return float(value)


def _heights(values: Value) -> tuple[float, ...]:
    return tuple(map(_number, as_list(values)))


def _curve(value: Value) -> Continuous:
    if not isinstance(value, Continuous):
        raise Misuse(f"a curve is a distribution with a density, such as a Beta or a Normal, not {sort_of(value)}")
    return value
