"""What a figure shows, before any layout."""

import math
from itertools import pairwise

from msgspec import Struct

from bayesquiz.exercises.figures.pictures import Picture
from bayesquiz.exercises.figures.values import MAX_BINS, Points
from bayesquiz.grader.core import Continuous


class Plot(Struct, frozen=True):
    """Grouped bars, an image, or any other series on one pair of axes.

    Labels are plain text; an empty label is left out of the legend.
    """

    description: str
    """For those who cannot see it."""
    x_label: str = ""
    curves: tuple[tuple[str, Continuous], ...] = ()
    panels: bool = False
    """Draw each curve in a small panel of its own, titled by its label."""
    marks: tuple[tuple[str, float], ...] = ()
    """Labelled vertical lines, such as a mean."""
    shade: tuple[float, float] | None = None
    """An interval to shade under the last curve."""
    bars: tuple[tuple[str, tuple[float, ...]], ...] = ()
    """Each series' label, and its height for each category."""
    categories: tuple[str, ...] = ()
    y_label: str = ""
    lines: tuple[tuple[str, Points], ...] = ()
    points: tuple[tuple[str, Points], ...] = ()
    histogram: tuple[tuple[str, tuple[float, ...]], ...] = ()
    """Each series' label, and the values that it counts."""
    edges: tuple[float, ...] = ()
    """Of the histogram's bins."""
    image: Picture | None = None
    axis: tuple[float, float] | None = None
    """For axes to sketch on: their ends. The first curve is the prior."""

    @property
    def series(self) -> tuple[tuple[str, str], ...]:
        """The sort and the label of each, in the order in which they get their styles."""
        sorts = ("points", "curves", "lines", "histogram", "bars")
        return tuple([(sort, label) for sort in sorts for label, _ in getattr(self, sort)])

    @property
    def has_values(self) -> bool:
        return bool(self.lines or self.points or self.histogram)

    def __post_init__(self) -> None:
        self._check_sorts()
        self._check_values()
        self._check_numbers()

    def _check_sorts(self) -> None:
        if [bool(self.curves) or self.has_values, bool(self.bars), bool(self.image)].count(True) != 1:
            raise ValueError("a plot needs either curves, lines, points or a histogram, or else bars, or else an image")
        if (self.bars or self.image) and (self.marks or self.shade):
            raise ValueError("marks and shading go with curves, not with bars or an image")
        if self.has_values and (self.panels or (self.shade and not self.curves)):
            raise ValueError("panels are for curves alone, and shading needs a curve")

    def _check_values(self) -> None:
        heights = (up for _, points in (*self.lines, *self.points) for _, up in points)
        if (self.curves or self.histogram) and min(heights, default=0) < 0:
            raise ValueError("lines and points cannot go below 0 beside a curve or a histogram")
        if not self.histogram:
            return
        if not 1 < len(self.edges) <= MAX_BINS + 1 or any(low >= high for low, high in pairwise(self.edges)):
            raise ValueError(f"a histogram needs from 1 to {MAX_BINS} bins, with their edges in rising order")
        for label, values in self.histogram:
            if not values or min(values) < self.edges[0] or max(values) > self.edges[-1]:
                raise ValueError(f"the bins must hold all the values of {label!r}, of which there must be some")

    def _check_numbers(self) -> None:
        for label, heights in self.bars:
            if not heights or len(heights) != len(self.categories):
                raise ValueError(f"{label!r} has {len(heights)} bars for {len(self.categories)} categories")
            if not all(0 <= float(height) < math.inf for height in heights):
                raise ValueError(f"the bars of {label!r} need finite heights of 0 or more")
        if not all(math.isfinite(value) for _, value in self.marks):
            raise ValueError("a mark needs a finite position")
        if self.shade and not self.shade[0] <= self.shade[1]:
            raise ValueError("a shaded interval runs from its low end to its high end")
