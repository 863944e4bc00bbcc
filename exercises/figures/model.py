"""What a figure shows, before any layout."""

from dataclasses import dataclass

from bayesquiz.grader.core import Beta, Gamma, Normal


@dataclass(frozen=True)
class Plot:
    """Density curves or grouped bars. Labels are plain text; an empty label is left out of the legend."""

    description: str
    """For those who cannot see it."""
    x_label: str = ""
    curves: tuple[tuple[str, Beta | Gamma | Normal], ...] = ()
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
