"""A template's figure, with one variant's numbers in it."""

from collections.abc import Callable, Mapping
from typing import Any

from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.loading.fields import FigureSpec
from bayesquiz.grader.core import Beta, Gamma, Normal
from bayesquiz.grader.formulas.functions import as_list
from bayesquiz.grader.formulas.shown_values import as_text, show_value


def plot(name: str, figure: FigureSpec, values: Mapping[str, Any], words: Callable[[str], str]) -> Plot:
    """`words` gives a label's text for this variant."""

    def series(field: str, convert: Callable[[Any], Any]) -> tuple[tuple[str, Any], ...]:
        return tuple((words(label), convert(values[f"{name}#{field}#{label}"])) for label in getattr(figure, field))

    categories = (
        tuple(as_text(show_value(item)) for item in as_list(values[f"{name}#categories"])) if figure.categories else ()
    )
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
        categories=categories,
    )


def _heights(values: Any) -> tuple[float, ...]:
    return tuple(map(float, as_list(values)))


def _curve(value: Any) -> Beta | Gamma | Normal:
    if not isinstance(value, Beta | Gamma | Normal):
        raise TypeError("a curve is a Beta, a Gamma or a Normal")
    return value
