"""The axes that a `sketch` part puts in its question, and the plots that a course system offers in its place."""

import math
from dataclasses import replace

from msgspec import structs

from bayesquiz.exercises.figures import Plot
from bayesquiz.grader.core import Beta, Continuous, Gamma, Normal
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.kinds.sketch.kind import offered
from bayesquiz.grader.kinds.sketch.values import Axes, Sketch

_THINNEST = 1e-3
"""As a share of the axis."""


def empty_axes(name: str, variant: Variant) -> Plot:
    axes: Axes = variant.values[name].axes
    low, high = (as_text(show_value(end)) for end in (axes.low, axes.high))
    description = (
        f"Axes from {low} to {high}, to sketch on. They show the prior, which has its mean at "
        f"{decimal_text(axes.prior.mean, 3)} and a spread of {decimal_text(axes.prior_spread, 3)}."
    )
    return Plot(description, curves=(("prior", axes.prior),), axis=(float(axes.low), float(axes.high)))


def sketched_axes(name: str, variant: Variant, sketch: Sketch | None) -> Plot:
    """With a student's curve, unless it has only a width in words, or would not show on these axes."""
    plot, axes = empty_axes(name, variant), variant.values[name].axes
    if not (sketch and sketch.spread and axes.low <= sketch.peak <= axes.high):
        return plot
    if not _THINNEST < sketch.spread / (axes.high - axes.low) < 1 / _THINNEST:
        return plot
    curves = (*plot.curves, ("Your sketch", _curve(replace(sketch, axes=axes))))
    description = f"{plot.description} Your sketch is drawn over it."
    return structs.replace(plot, description=description, curves=curves, panels=True)


def choice_of_plots(name: str, variant: Variant) -> tuple[Plot, list[Sketch]]:
    """The lettered curves that were dealt, over the prior, and what each is as an answer."""
    sketches = [replace(each, axes=variant.values[name].axes) for each in offered(variant.options[name])]
    curves = [(letter(at), _curve(sketch)) for at, sketch in enumerate(sketches)]
    axes = empty_axes(name, variant)
    description = "Lettered curves, each over the prior. The options say how each differs from it."
    return structs.replace(axes, description=description, curves=(*axes.curves, *curves), panels=True), sketches


def _curve(sketch: Sketch) -> Continuous:
    """A density with this peak and spread, over the prior's range.

    Its twin is templates/scripts/kinds/sketch-curves.js.
    """
    assert sketch.axes and sketch.spread
    peak, variance, support = float(sketch.peak), float(sketch.spread) ** 2, sketch.axes.prior.support
    if support == (0, math.inf) and peak >= 0:
        rate = (peak + math.sqrt(peak**2 + 4 * variance)) / (2 * variance)
        return Gamma(1 + peak * rate, rate)
    if support != (0, 1) or not 0 <= peak <= 1:
        return Normal(peak, variance)
    least, most = 1e-3, 1e9
    for _ in range(40):
        count = math.sqrt(least * most)
        a, b = 1 + peak * count, 1 + (1 - peak) * count
        # In floats, since forty exact Betas for each curve would be most of a quiz's work.
        is_too_wide = a * b / ((a + b) ** 2 * (a + b + 1)) > variance
        least, most = (count, most) if is_too_wide else (least, count)
    return Beta(a, b)
