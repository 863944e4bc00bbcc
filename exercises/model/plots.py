"""A template's figure, with one variant's numbers in it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import TypeVar

from bayesquiz.exercises.document.data_sets import data_set
from bayesquiz.exercises.document.tree import DataSet
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.figures.pictures import picture
from bayesquiz.exercises.figures.values import MAX_BINS, Points, round_edges
from bayesquiz.exercises.loading.fields import FigureSpec
from bayesquiz.grader.core import Continuous
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.formulas.values import Misuse, Vector, as_list, sort_of, whole

T = TypeVar("T")


def figure_of(
    name: str, figure: FigureSpec, values: Mapping[str, Value], words: Callable[[str], str]
) -> Plot | DataSet:
    """`words` gives a label's text for this variant."""
    if not figure.data:
        return plot(name, figure, values, words)
    if figure != FigureSpec(description=figure.description, data=figure.data):
        raise Misuse("a data set has only `description` and `data`; plot it in another figure")
    return data_set(name, words(figure.description), {each: values[f"{name}#data#{each}"] for each in figure.data})


def plot(name: str, figure: FigureSpec, values: Mapping[str, Value], words: Callable[[str], str]) -> Plot:
    _check_fields(figure)

    def series(field: str, convert: Callable[[Value], T]) -> tuple[tuple[str, T], ...]:
        return tuple((words(label), convert(values[f"{name}#{field}#{label}"])) for label in getattr(figure, field))

    categories = as_list(values[f"{name}#categories"]) if figure.categories else ()
    shade = None
    if figure.shade:
        ends = _heights(values[f"{name}#shade"])
        if len(ends) != 2:
            raise Misuse("`shade` needs two ends, such as [0.2, 0.6]")
        shade = ends[0], ends[1]
    placed = partial(_placed, _heights(values[f"{name}#x"]) if figure.x else None)
    histogram = series("histogram", _heights)
    counted = [value for _, each in histogram for value in each]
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
        lines=series("lines", lambda heights: tuple(sorted(placed(heights), key=itemgetter(0)))),
        points=series("points", placed),
        histogram=histogram,
        edges=_edges(counted, values[f"{name}#bins"] if figure.bins else None) if counted else (),
        image=picture(figure.image) if figure.image else None,
    )


def _check_fields(figure: FigureSpec) -> None:
    if figure.data or (figure.image and not figure.image.startswith("data:")):
        raise Misuse("`data` and `image` belong to a template's figure; in notes, use a Markdown table or image")
    if figure.x and not (figure.lines or figure.points):
        raise Misuse("`x` gives the places of `lines` and `points`, and there are none")
    if figure.bins and not figure.histogram:
        raise Misuse("`bins` goes with `histogram`")


def _placed(places: Sequence[float] | None, series: Value) -> Points:
    """A list of heights at the figure's places, or a list of places and a list of heights."""
    if len(as_list(series)) == 2 and type(series[0]) is Vector:
        places, series = _heights(series[0]), series[1]
    if not (heights := _heights(series)):
        raise ValueError("a line or a set of points needs at least one height")
    if places is not None and len(places) != len(heights):
        raise ValueError(f"it has {len(heights)} heights for {len(places)} places")
    return tuple(zip(places or range(1, len(heights) + 1), heights, strict=True))


def _edges(counted: Sequence[float], bins: Value) -> tuple[float, ...]:
    if type(bins) is Vector:
        return _heights(bins)
    if bins is not None and not 0 < whole(bins, "the number of bins") < MAX_BINS:
        raise ValueError(f"the number of bins must be from 1 to {MAX_BINS - 1}")
    return round_edges(counted, bins and int(bins))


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
