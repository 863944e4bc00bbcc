"""The few curves that a course system offers in place of a sketch, and words for them that give away no number."""

from collections.abc import Sequence
from dataclasses import replace

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, round_to
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds.sketch.values import Sketch

BESIDE_PRIOR = {"narrower": "narrower than", "wider": "wider than", "as wide": "as wide as"}

_PLOTS = 4
_WIDEST_BETA = Q(24, 100)
"""Any wider, and its peak cannot be seen."""
_NEAR = 20
"""A peak within this part of the axis from the prior's mean is near it. No two peaks are so close."""
_DISTANCES = {
    2: ("nearer", "further"),
    3: ("nearest", "middle", "furthest"),
    4: ("nearest", "second nearest", "second furthest", "furthest"),
}
"""What tells apart so many peaks on one side of the prior's mean."""


def sketches_around(key: Sketch, chance: Chance) -> list[Sketch]:
    """The key and others with a wrong peak or a wrong spread, shuffled. Just one earns full marks."""
    spreads = [key.spread, *_other_spread(key)]
    peaks = [key.peak, *_other_peaks(key, _PLOTS // len(spreads) - 1, chance)]
    sketches = [replace(key, peak=peak, spread=spread) for peak in peaks for spread in spreads]
    return chance.sample(sketches, len(sketches))


def described(sketch: Sketch, among: Sequence[Sketch]) -> str:
    """Against the prior alone: its own peak and spread may be other parts' keys.

    It has no apostrophe or semicolon, since a course system's export must give it back as it is.
    """
    assert sketch.axes and sketch.spread
    width = BESIDE_PRIOR[sketch.axes.width_of(sketch.spread)]
    return f"peak {_place(sketch, among)}, {width} the prior"


def _place(sketch: Sketch, among: Sequence[Sketch]) -> str:
    assert sketch.axes
    mean = as_rational(sketch.axes.prior.mean)
    offset = sketch.peak - mean
    # "At the mean" would be a number, and only the key would ever be exactly there.
    near = (sketch.axes.high - sketch.axes.low) / _NEAR
    if abs(offset) <= near:
        return "near the prior mean"
    offsets = {each.peak - mean for each in among}
    same_side = sorted(abs(each) for each in offsets if each * offset > 0 and abs(each) > near)
    place = f"{'right' if offset > 0 else 'left'} of the prior mean"
    if len(same_side) == 1:
        return place
    return f"{place} (the {_DISTANCES[len(same_side)][same_side.index(abs(offset))]} place)"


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
