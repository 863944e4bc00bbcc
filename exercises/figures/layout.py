"""The one layout: a legend, then a chart or a grid of panels, then the axis's label.

The drawing uses presentation attributes and no ids, so any number of figures can share a page or go through Typst.
"""

import math
from collections.abc import Sequence

from bayesquiz.exercises.figures import axes
from bayesquiz.exercises.figures.bars import category_axis, draw_bars
from bayesquiz.exercises.figures.curves import Curve, curve_of, outline, window
from bayesquiz.exercises.figures.marks import draw_marks
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.figures.series import STYLES, legend, styles
from bayesquiz.exercises.figures.text import LINE, SIZE, escaped, text, wrap

# A drawing unit is about a pixel on a phone.
WIDTH = 380
_NATURAL_ZOOM = 1.2
_CHART_HEIGHT = 160
_PANEL_HEIGHT = 80
_MARGIN = 14


def svg(plot: Plot) -> str:
    """The figure, to put inline in a page or to save as a file. Text and axes take the page's text colour."""
    body, height = _panels(plot) if plot.panels and plot.curves else _chart(plot)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" aria-label="{escaped(plot.description)}" '
        f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH * _NATURAL_ZOOM:.0f}" height="{height * _NATURAL_ZOOM:.0f}" '
        'style="max-width:100%;height:auto" '
        f'fill="currentColor" font-size="{SIZE}" text-anchor="middle" stroke-linejoin="round" direction="ltr">'
        f"{body}</svg>"
    )


def _chart(plot: Plot) -> tuple[str, int]:
    key, top = legend(tuple([label for label, _ in plot.curves or plot.bars]), WIDTH, bars=bool(plot.bars))
    curves = [curve_of(distribution) for _, distribution in plot.curves]
    series = [[float(height) for height in heights] for _, heights in plot.bars]
    if curves:
        low, high = window(curves, [float(place) for _, place in plot.marks], zoom=True)
        y = axes.vertical(max(curve.height(low, high) for curve in curves), _CHART_HEIGHT)
    else:
        y = axes.vertical(max(map(max, series)) or 1, _CHART_HEIGHT)
    left, grid, y_title = axes.y_axis(y, plot.y_label or ("density" if curves else ""), WIDTH - _MARGIN)
    across = WIDTH - _MARGIN - left
    if curves:
        x, x_axis = axes.x_axis(low, high, across, y.length, _MARGIN)
        marks, above = draw_marks(plot.marks, x, y.length)
        body, below = _densities(curves, plot.shade, x, y) + marks, axes.TICKS_HEIGHT
    else:
        x_axis, below = category_axis(tuple(plot.categories), y.length, across)
        body, above = draw_bars(series, y, across), 0
    top += above + 9
    x_label, height = _x_label(plot, left + across / 2, top + y.length + below)
    return key + _moved(grid + body + x_axis + y_title, left, top) + x_label, height


def _panels(plot: Plot) -> tuple[str, int]:
    """Panels share a horizontal scale. Each fills its own height, since the shape is what is compared."""
    curves = [curve_of(distribution) for _, distribution in plot.curves]
    columns = min(len(curves), 2)
    cell = WIDTH // columns
    low, high = window(curves, [float(place) for _, place in plot.marks], zoom=False)
    x, x_axis = axes.x_axis(low, high, cell - 2 * _MARGIN, _PANEL_HEIGHT, _MARGIN - 2)
    marks, above = draw_marks(plot.marks, x, _PANEL_HEIGHT)
    titles = [wrap(label, x.length * 0.9) for label, _ in plot.curves]
    above += LINE * max(map(len, titles)) + 8
    row_height = above + _PANEL_HEIGHT + axes.TICKS_HEIGHT + 6
    drawn = ""
    for i, (curve, title) in enumerate(zip(curves, titles, strict=True)):
        y = axes.Scale(0, curve.height(x.low, x.high) * 1.04, 1, _PANEL_HEIGHT)
        body = text(title, x.length / 2, LINE - above, ' font-weight="bold"')
        body += _densities([curve], plot.shade if i == len(curves) - 1 else None, x, y)
        drawn += _moved(body + marks + x_axis, i % columns * cell + _MARGIN, i // columns * row_height + above)
    x_label, height = _x_label(plot, WIDTH / 2, math.ceil(len(curves) / columns) * row_height - 6)
    return drawn + x_label, height


def _densities(curves: Sequence[Curve], shade: tuple[float, float] | None, x: axes.Scale, y: axes.Scale) -> str:
    """The last curve is tinted: over the shaded interval if there is one, and otherwise lightly all along."""
    _, area = outline(curves[-1], x, y, *map(float, shade or ()))
    drawn = f'<path d="{area}" fill="{STYLES[0].colour}" fill-opacity="{0.35 if shade else 0.1}"/>'
    for curve, style in zip(curves, styles(len(curves)), strict=True):
        drawn += f'<path d="{outline(curve, x, y)[0]}" {style.curve}/>'
    return drawn


def _x_label(plot: Plot, centre: float, top: int) -> tuple[str, int]:
    """The label, and the height of the whole figure."""
    lines = wrap(plot.x_label, 2 * (WIDTH - centre))
    return text(lines, centre, top + LINE), top + LINE * len(lines) + 6


def _moved(body: str, left: int, top: int) -> str:
    return f'<g transform="translate({left} {top})">{body}</g>'
