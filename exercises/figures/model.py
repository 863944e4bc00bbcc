"""What a figure shows, before any layout."""

import math
from dataclasses import dataclass

from bayesquiz.grader.core import Continuous


@dataclass(frozen=True)
class Plot:
    """Density curves or grouped bars. Labels are plain text; an empty label is left out of the legend."""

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

    def __post_init__(self) -> None:
        if bool(self.curves) == bool(self.bars):
            raise ValueError("a plot needs either curves or bars")
        if self.bars and (self.marks or self.shade):
            raise ValueError("marks and shading go with curves, not with bars")
        for label, heights in self.bars:
            if not heights or len(heights) != len(self.categories):
                raise ValueError(f"{label!r} has {len(heights)} bars for {len(self.categories)} categories")
            if not all(0 <= float(height) < math.inf for height in heights):
                raise ValueError(f"the bars of {label!r} need finite heights of 0 or more")
        if not all(math.isfinite(value) for _, value in self.marks):
            raise ValueError("a mark needs a finite position")
        if self.shade and not self.shade[0] <= self.shade[1]:
            raise ValueError("a shaded interval runs from its low end to its high end")
