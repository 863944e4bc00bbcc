"""The axes that a `sketch` part puts in its question, and the plots that a course system offers in its place."""

import math
from dataclasses import replace

from bayesquiz.exercises.figures import Plot
from bayesquiz.grader.core import Beta, Continuous, Gamma, Normal
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, round_to
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.kinds.sketch import entry_for
from bayesquiz.grader.kinds.sketch_values import Axes, Sketch

_PLOTS = 4
_WIDEST_BETA = Q(24, 100)
"""Any wider, and its peak cannot be seen."""


def empty_axes(name: str, variant: Variant) -> Plot:
    axes: Axes = variant.values[name].axes
    low, high = (as_text(show_value(end)) for end in (axes.low, axes.high))
    description = (
        f"Axes from {low} to {high}, to sketch on. They show the prior, which has its mean at "
        f"{decimal_text(axes.prior.mean, 3)} and a spread of {decimal_text(axes.prior_spread, 3)}."
    )
    return Plot(description, curves=(("prior", axes.prior),), axis=(float(axes.low), float(axes.high)))


def choice_of_plots(name: str, variant: Variant) -> tuple[Plot, list[Sketch]]:
    """Lettered curves over the prior, and what each is as an answer. Just one earns full marks."""
    key: Sketch = variant.values[name]
    assert key.axes
    chance = Chance(f"{name} {entry_for(key)} {key.axes.prior}")
    spreads = [key.spread, *_other_spread(key)]
    peaks = [key.peak, *_other_peaks(key, _PLOTS // len(spreads) - 1, chance)]
    sketches = [replace(key, peak=peak, spread=spread) for peak in peaks for spread in spreads]
    sketches = chance.sample(sketches, len(sketches))
    curves = [(letter(at), _curve(sketch)) for at, sketch in enumerate(sketches)]
    axes = empty_axes(name, variant)
    description = "Lettered curves, each over the prior. The options give their peaks and spreads."
    return replace(axes, description=description, curves=(*axes.curves, *curves), panels=True), sketches


def _other_spread(key: Sketch) -> list[Q]:
    """One that is plainly wrong, unless there is none: nothing is wider than a flat prior."""
    assert key.axes
    spread = key.axes.prior_spread * (Q(3, 2) if key.width == "narrower" else Q(3, 5))
    if key.axes.prior.support == (0, 1):
        spread = min(spread, _WIDEST_BETA)
    return [] if replace(key, spread=round_to(spread, 3)).is_as_wide_as(key) else [spread]


def _other_peaks(key: Sketch, count: int, chance: Chance) -> list[Q]:
    """A run of evenly spaced places that has the key anywhere in it, so that the key is not the middle one."""
    assert key.axes
    gap = max(2 * key.margin, (key.axes.high - key.axes.low) / 7)
    steps = range(-count, count + 1)
    places = [place for step in steps if key.axes.low <= (place := key.peak + step * gap) <= key.axes.high]
    first = chance.below(max(len(places) - count, 1))
    return [place for place in places[first : first + count + 1] if place != key.peak]


def _curve(sketch: Sketch) -> Continuous:
    """A density with this peak and spread, over the prior's range. Its twin is templates/scripts/sketch-curves.js."""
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
        curve = Beta(1 + peak * count, 1 + (1 - peak) * count)
        least, most = (count, most) if curve.variance > variance else (least, count)
    return curve
