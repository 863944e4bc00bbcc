"""Densities: the stretch of the axis worth showing, and each curve's outline."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

from bayesquiz.exercises.figures.axes import Scale
from bayesquiz.grader.core import Continuous
from bayesquiz.grader.core.continuous import Hump

# A proportion is shown from 0 to 1, unless everything to see lies within this much of it.
_NARROW = 0.15
# A curve this many times lower than the last one lies flat on the axis, however much of it is shown.
_DIFFUSE = 40
# How far, in drawing units, a curve may bend away from a chord before both halves are looked at again.
_BEND = 0.55
_LANDMARKS = (-8, -4, -2.5, -1.6, -0.8, 0, 0.8, 1.6, 2.5, 4, 8)


@dataclass(frozen=True, eq=False)
class Curve:
    """A distribution's density, with what is needed to choose its axes and trace it."""

    density: Callable[[float], float]
    support: tuple[float, float]
    bulk: tuple[float, float]
    """Outside this the density is too low to see."""
    landmarks: tuple[float, ...]
    """Points close enough together that no hump can hide between them."""
    peak: float
    """The highest finite density among the landmarks."""
    poles: tuple[float, ...]
    """The edges at which the density is infinite."""

    def height(self, low: float, high: float) -> float:
        """How much of the curve to show on this stretch of the axis. A pole runs off the top."""
        margin, first = (high - low) / 80, self.support[0]
        # A step that would leave the support is turned back at its edge.
        beside = [max(pole - margin, 2 * first - (pole - margin)) for pole in self.poles]
        return max([self.peak, *map(self.density, beside)])


@lru_cache(maxsize=4096)
def curve_of(distribution: Continuous) -> Curve:
    density, (first, last) = distribution.float_pdf(), distribution.support
    humps = distribution.humps()
    # Humps that overlap rise highest somewhere between their tops.
    tops = sorted([hump.top for hump in humps])
    between = [left + (right - left) * step / 8 for left, right in pairwise(tops) for step in range(1, 8)]
    peak = max(filter(math.isfinite, map(density, tops + between)), default=1)

    def fades(hump: Hump, direction: int) -> float:
        for distance in 3.2, 3.6, 4, 4.5, 5:
            x = hump.centre + direction * distance * hump.spread
            if not first < x < last or density(x) < peak / 100:
                break
        return min(max(x, first), last)

    bulk = min(fades(hump, -1) for hump in humps), max(fades(hump, 1) for hump in humps)
    landmarks = sorted([hump.top + distance * hump.spread for hump in humps for distance in _LANDMARKS])
    poles = sorted({pole for hump in humps for pole in hump.poles})
    return Curve(density, (first, last), bulk, tuple(landmarks), peak, tuple(poles))


def window(curves: Sequence[Curve], points: Sequence[float], *, zoom: bool) -> tuple[float, float]:
    """The stretch of the axis that shows the curves and the points. With `zoom`, a diffuse curve may be cut."""
    first, last = min(curve.support[0] for curve in curves), max(curve.support[1] for curve in curves)
    ends = list(points)
    start, end = curves[-1].bulk
    for curve in curves:
        low, high = curve.bulk
        if zoom and curve.peak * _DIFFUSE < curves[-1].peak and low < end and start < high:
            low, high = max(low, start - (end - start)), min(high, end + (end - start))
        ends += low, high
    low, high = min(ends), max(ends)
    if last == 1 and first == 0 and high - low > _NARROW:
        return min(low, 0), max(high, 1)
    return (0 if first == 0 and 0 < low < high / 4 else low), high


@lru_cache(maxsize=8192)
def outline(curve: Curve, x: Scale, y: Scale, low: float = -math.inf, high: float = math.inf) -> tuple[str, str]:
    """Path data for the curve between two values, and for the area under it."""
    low, high = max(low, x.low, curve.support[0]), min(high, x.high, curve.support[1])
    if low >= high:
        return "", ""
    points = _trace(curve, x, y, low, high)
    # Of the points that run off the top beside a pole, only the innermost belongs to the line.
    start, end = 0, len(points)
    while end - start > 2 and points[start + 1][1] == 0:
        start += 1
    while end - start > 2 and points[end - 2][1] == 0:
        end -= 1
    numbers = tuple(chain.from_iterable(points))
    line = ("%.1f %.1f " * (end - start) % numbers[2 * start : 2 * end]).replace(".0", "")
    # The line hides the area's upper edge, so whole units are close enough there.
    left, first, *inner, right, last = numbers
    edge = "%d " * len(inner) % tuple(map(round, inner))
    return f"M{line}", f"M{left:.1f} {y.length}V{first:.1f}L{edge}{right:.1f} {last:.1f}V{y.length}"


def _trace(curve: Curve, x: Scale, y: Scale, low: float, high: float) -> list[tuple[float, float]]:
    """Points along the curve, closest together where it bends most."""
    density, floor, origin = curve.density, y.length, x.low
    across, up = x.length / (x.high - x.low), y.length / y.high

    def depth(value: float) -> float:
        down = floor - density(value) * up
        return down if down > 0 else 0

    # The edges themselves go through the core's exact arithmetic, which is slow.
    inset = (high - low) * 1e-9
    value, down = low + inset, depth(low + inset)
    points = [((low - origin) * across, down)]
    stops = [high - inset, *(stop for stop in reversed(curve.landmarks) if low < stop < high)]
    ahead = [(stop, depth(stop)) for stop in stops]
    while ahead:
        stop, stop_down = ahead[-1]
        middle = (value + stop) / 2
        middle_down = depth(middle)
        run, bend = (stop - value) * across, abs(middle_down - (down + stop_down) / 2)
        if run > 0.1 and bend * run > _BEND * math.hypot(run, stop_down - down):
            ahead.append((middle, middle_down))
            continue
        if bend > 0.1:
            points.append(((middle - origin) * across, middle_down))
        value, down = ahead.pop()
        points.append(((value - origin) * across, down))
    return points
