"""Lists of values: lines through them, points at them, and histograms of them."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bayesquiz.exercises.figures.axes import Scale, round_step
from bayesquiz.exercises.figures.series import Style

Points = tuple[tuple[float, float], ...]

MAX_BINS = 200
_MANY_POINTS = 100


def draw_line(points: Points, style: Style, x: Scale, y: Scale) -> str:
    path = " ".join([f"{x.at(across):.1f} {y.length - y.at(up):.1f}" for across, up in points])
    return f'<path d="M{path}" {style.thin_curve if len(points) > _MANY_POINTS else style.curve}/>'


def draw_points(points: Points, style: Style, x: Scale, y: Scale) -> str:
    shape = style.marker(2 if len(points) > _MANY_POINTS else 3)
    path = "".join([f"M{x.at(across):.1f} {y.length - y.at(up):.1f}{shape}" for across, up in points])
    return f'<path d="{path}" {style.point}/>'


def draw_histogram(edges: Sequence[float], heights: Sequence[float], style: Style, x: Scale, y: Scale) -> str:
    bars = (
        f"M{x.at(low):.1f} {y.length}v{-y.at(height):.1f}H{x.at(high):.1f}V{y.length}z"
        for (low, high), height in zip(pairwise(edges), heights, strict=True)
        if height
    )
    return f'<path d="{"".join(bars)}" {style.see_through_bar}/>'


def round_edges(values: Sequence[float], count: int | None = None) -> tuple[float, ...]:
    """The edges of about so many bins of a round width. A few whole numbers each get a bin centred on them."""
    low, high = min(values), max(values)
    width = round_step(((high - low) or 1) / (count or min(2 * math.sqrt(len(values)) + 2, 40)))
    if width <= 1 and all(value.is_integer() for value in values):
        return tuple([low - 0.5 + at for at in range(int(high - low) + 2)])
    first, last = math.floor(low / width + 1e-9), math.floor(high / width + 1e-9) + 1
    # Through text, so that an edge of 0.3 is the float that a value of 0.3 is.
    edges = [float(f"{at * width:.15g}") for at in range(first, last + 1)]
    return min(edges[0], low), *edges[1:]


def bin_heights(values: Sequence[float], edges: Sequence[float], *, density: bool) -> list[float]:
    """A bin holds its left edge, and the last one its right edge too."""
    counts = Counter(min(bisect_right(edges, value), len(edges) - 1) for value in values)
    widths = (high - low for low, high in pairwise(edges))
    return [counts[at] / (len(values) * width if density else 1) for at, width in enumerate(widths, 1)]


def are_uneven(edges: Sequence[float]) -> bool:
    return any(not math.isclose(high - low, edges[1] - edges[0], rel_tol=1e-6) for low, high in pairwise(edges))
