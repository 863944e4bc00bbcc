"""Axes to sketch on: the prior, with room above it. Their size comes from the prior alone, and so hints at nothing."""

import json
from html import escape

from bayesquiz.exercises.figures import axes
from bayesquiz.exercises.figures.curves import curve_of, outline
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.exercises.figures.series import STYLES
from bayesquiz.exercises.figures.text import LINE, text

_HEIGHT, _PANEL_HEIGHT = 170, 90
_MARGIN = 16
_ROOM_ABOVE_PRIOR = 3.5
_FAMILIES = {(0.0, 1.0): "beta", (0.0, float("inf")): "gamma"}
"""By the prior's range, the family of the curve that a student shapes."""
_ANSWER, _PRIOR = STYLES[:2]


def sketch_layout(plot: Plot, width: int) -> tuple[str, int]:
    """The drawing and its height. Any curves after the first are each drawn over it, in a panel of their own."""
    assert plot.axis
    (label, _), *others = plot.curves
    key = f'<path d="M{width / 2 - 30} 10h24" {_PRIOR.curve}/>' + text([label], width / 2, 14, ' text-anchor="start"')
    body, height = _panels(plot, width) if others else _empty(plot, width)
    return f'{key}<g transform="translate({_MARGIN} {LINE + 6})">{body}</g>', height + LINE + 6


def _empty(plot: Plot, width: int) -> tuple[str, int]:
    """`data-sketch` tells a page's script how to draw here."""
    assert plot.axis
    prior = plot.curves[0][1]
    x, x_axis = axes.x_axis(*plot.axis, width - 2 * _MARGIN, _HEIGHT, _MARGIN)
    # A vague prior lies far below any curve that fits on the axis.
    tallest = max(curve_of(prior).height(x.low, x.high), 1 / (x.high - x.low))
    y = axes.Scale(0, tallest * _ROOM_ABOVE_PRIOR, 1, _HEIGHT)
    family = _FAMILIES.get(prior.support, "normal")
    frame = {"low": x.low, "high": x.high, "top": y.high, "family": family, "priorSpread": float(prior.variance) ** 0.5}
    area = (
        f'<rect width="{x.length}" height="{_HEIGHT}" fill="none" stroke="currentColor" stroke-opacity=".25" '
        f'data-sketch="{escape(json.dumps(frame | {"colour": _ANSWER.colour}))}"/>'
    )
    return (
        f'{area}<path d="{outline(curve_of(prior), x, y)[0]}" {_PRIOR.curve}/>{x_axis}',
        _HEIGHT + axes.TICKS_HEIGHT + 4,
    )


def _panels(plot: Plot, width: int) -> tuple[str, int]:
    assert plot.axis
    prior, *curves = (curve_of(distribution) for _, distribution in plot.curves)
    columns = min(len(curves), 2)
    x, x_axis = axes.x_axis(*plot.axis, width // columns - 2 * _MARGIN, _PANEL_HEIGHT, _MARGIN - 2)
    y = axes.Scale(0, max(curve.height(x.low, x.high) for curve in (prior, *curves)) * 1.04, 1, _PANEL_HEIGHT)
    row, drawn = LINE + _PANEL_HEIGHT + axes.TICKS_HEIGHT + 10, ""
    for at, ((label, _), curve) in enumerate(zip(plot.curves[1:], curves, strict=True)):
        lines = (
            f'<path d="{outline(each, x, y)[0]}" {style.curve}/>' for each, style in ((prior, _PRIOR), (curve, _ANSWER))
        )
        panel = text([label], x.length / 2, -3, ' font-weight="bold"') + "".join(lines) + x_axis
        drawn += f'<g transform="translate({at % 2 * width // 2} {at // 2 * row + LINE})">{panel}</g>'
    return drawn, (len(curves) + 1) // 2 * row
