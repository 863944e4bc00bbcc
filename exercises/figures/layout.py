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
from bayesquiz.exercises.figures.pictures import Picture
from bayesquiz.exercises.figures.series import Style, legend, styles
from bayesquiz.exercises.figures.sketching import sketch_layout
from bayesquiz.exercises.figures.text import LINE, SIZE, escaped, text, wrap
from bayesquiz.exercises.figures.values import are_uneven, bin_heights, draw_histogram, draw_line, draw_points

# A drawing unit is about a pixel on a phone.
WIDTH = 380
_NATURAL_ZOOM = 1.2
_CHART_HEIGHT = 160
_PANEL_HEIGHT = 80
_MARGIN = 14
_TALLEST_IMAGE = 340


def svg(plot: Plot, stored_as: str = "") -> str:
    """The figure, to put inline in a page or to save as a file. Text and axes take the page's text colour.

    A page that shows one image many times holds its `stored_image` once, and gives that element's id.
    """
    if plot.image:
        body, height = _image(plot.image, stored_as)
    elif plot.axis:
        body, height = sketch_layout(plot, WIDTH)
    else:
        body, height = _panels(plot) if plot.panels and plot.curves else _chart(plot)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" aria-label="{escaped(plot.description)}" '
        f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH * _NATURAL_ZOOM:.0f}" height="{height * _NATURAL_ZOOM:.0f}" '
        'style="max-width:100%;height:auto" '
        f'fill="currentColor" font-size="{SIZE}" text-anchor="middle" stroke-linejoin="round" direction="ltr">'
        f"{body}</svg>"
    )


def stored_image(image: Picture, name: str = "") -> str:
    width, height = _image_size(image)
    named = f' id="{name}"' if name else ""
    return f'<image{named} x="{(WIDTH - width) / 2:.1f}" width="{width:.1f}" height="{height}" href="{image.address}"/>'


def _image(image: Picture, stored_as: str) -> tuple[str, int]:
    return f'<use href="#{stored_as}"/>' if stored_as else stored_image(image), _image_size(image)[1]


def _image_size(image: Picture) -> tuple[float, int]:
    """As large as there is room for, but a small image is not blown up."""
    zoom = min(WIDTH / image.width, _TALLEST_IMAGE / image.height, 1 / _NATURAL_ZOOM)
    return image.width * zoom, math.ceil(image.height * zoom)


class _Bars:
    """What is inside the axes of a bar chart."""

    y_label = ""

    def __init__(self, plot: Plot) -> None:
        self._categories = tuple(plot.categories)
        self._series = [[float(height) for height in heights] for _, heights in plot.bars]
        self.y = axes.vertical(max(map(max, self._series)) or 1, _CHART_HEIGHT)

    def draw(self, across: int) -> tuple[str, int, int]:
        """The series over their horizontal axis, and the room needed above and below."""
        x_axis, below = category_axis(self._categories, self.y.length, across)
        return draw_bars(self._series, self.y, across) + x_axis, 0, below


class _Numbers:
    """What is inside a pair of axes that both show numbers."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._curves = [curve_of(distribution) for _, distribution in plot.curves]
        # Counts would mislead beside a density, or over bins of different widths.
        is_density = bool(plot.curves) or are_uneven(plot.edges)
        self.y_label = "density" if is_density else "count" if plot.histogram else ""
        self._bins = [bin_heights(values, plot.edges, density=is_density) for _, values in plot.histogram]
        self._ends = self._horizontal_ends()
        self.y = self._vertical()

    def _horizontal_ends(self) -> tuple[float, float]:
        plot = self._plot
        places = [*(float(place) for _, place in plot.marks), *plot.edges]
        places += (across for _, line in plot.lines for across, _ in line)
        if dotted := [across for _, points in plot.points for across, _ in points]:
            places += axes.padded(min(dotted), max(dotted))
        if self._curves:
            return window(self._curves, places, zoom=True)
        low, high = min(places), max(places)
        return (low, high) if low < high else axes.padded(low, high)

    def _vertical(self) -> axes.Scale:
        heights = [up for _, points in (*self._plot.lines, *self._plot.points) for _, up in points]
        from_the_floor = [*(curve.height(*self._ends) for curve in self._curves), *map(max, self._bins)]
        if from_the_floor:
            return axes.vertical(max(from_the_floor + heights), _CHART_HEIGHT)
        return axes.vertical_between(min(heights), max(heights), _CHART_HEIGHT)

    def draw(self, across: int) -> tuple[str, int, int]:
        plot, y = self._plot, self.y
        x, x_axis = axes.x_axis(*self._ends, across, y.length, _MARGIN)
        looks = iter(styles(len(plot.series)))
        points = "".join([draw_points(each, next(looks), x, y) for _, each in plot.points])
        curves = _densities(self._curves, [next(looks) for _ in plot.curves], plot.shade, x, y) if plot.curves else ""
        lines = "".join([draw_line(line, next(looks), x, y) for _, line in plot.lines])
        bins = "".join([draw_histogram(plot.edges, heights, next(looks), x, y) for heights in self._bins])
        marks, above = draw_marks(plot.marks, x, y.length)
        return bins + curves + points + lines + marks + x_axis, above, axes.TICKS_HEIGHT


def _chart(plot: Plot) -> tuple[str, int]:
    key, top = legend(plot.series, WIDTH)
    inside = _Bars(plot) if plot.bars else _Numbers(plot)
    left, grid, y_title = axes.y_axis(inside.y, plot.y_label or inside.y_label, WIDTH - _MARGIN)
    across = WIDTH - _MARGIN - left
    body, above, below = inside.draw(across)
    top += above + 9
    x_label, height = _x_label(plot, left + across / 2, top + inside.y.length + below)
    return key + _moved(grid + body + y_title, left, top) + x_label, height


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
        body += _densities([curve], styles(1), plot.shade if i == len(curves) - 1 else None, x, y)
        drawn += _moved(body + marks + x_axis, i % columns * cell + _MARGIN, i // columns * row_height + above)
    x_label, height = _x_label(plot, WIDTH / 2, math.ceil(len(curves) / columns) * row_height - 6)
    return drawn + x_label, height


def _densities(
    curves: Sequence[Curve], looks: Sequence[Style], shade: tuple[float, float] | None, x: axes.Scale, y: axes.Scale
) -> str:
    """The last curve is tinted: over the shaded interval if there is one, and otherwise lightly all along."""
    _, area = outline(curves[-1], x, y, *map(float, shade or ()))
    drawn = f'<path d="{area}" fill="{looks[-1].colour}" fill-opacity="{0.35 if shade else 0.1}"/>'
    for curve, style in zip(curves, looks, strict=True):
        drawn += f'<path d="{outline(curve, x, y)[0]}" {style.curve}/>'
    return drawn


def _x_label(plot: Plot, centre: float, top: int) -> tuple[str, int]:
    """The label, and the height of the whole figure."""
    lines = wrap(plot.x_label, 2 * (WIDTH - centre))
    return text(lines, centre, top + LINE), top + LINE * len(lines) + 6


def _moved(body: str, left: int, top: int) -> str:
    return f'<g transform="translate({left} {top})">{body}</g>'
