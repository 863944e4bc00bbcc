"""Scales with round ticks, and the axes that show them. A chart's origin is the top left of its plotting area."""

import math
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.exercises.figures.text import LINE, SIZE, text, width, wrap

TICKS_HEIGHT = 20


class Scale(NamedTuple):
    """Lays the values from `low` to `high` along `length` drawing units, with a tick at each multiple of `step`."""

    low: float
    high: float
    step: float
    length: int

    def at(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) * self.length


def round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def _horizontal(low: float, high: float, length: int) -> Scale:
    """A scale over at least this range, with as many ticks as have room for their labels."""
    step = round_step((high - low) / 8)
    while True:
        unit = step / 2
        scale = Scale(math.floor(low / unit + 1e-9) * unit, math.ceil(high / unit - 1e-9) * unit, step, length)
        labels = _ticks(scale)
        if len(labels) < 3 or max(width(label) for _, label in labels) + 16 <= scale.at(scale.low + step):
            return scale
        step = round_step(step * 1.1)


def vertical(peak: float, length: int) -> Scale:
    """A scale from 0 to a little above the peak, in few enough sizes that curves can be reused."""
    step = round_step(peak / 5)
    return Scale(0, math.ceil(peak * 1.02 / step * 2) * step / 2, step, length)


def padded(low: float, high: float) -> tuple[float, float]:
    """A range with a little room beyond these values, so that none is drawn on an edge. It does not cross 0."""
    room = (high - low) / 40 or abs(high) / 4 or 1
    return low - room if low < 0 or low > room else 0, high + room


def vertical_between(low: float, high: float, length: int) -> Scale:
    """A scale for values that may be negative, or far from 0."""
    low, high = padded(0 if 0 < low < high / 3 else low, high)
    step = round_step((high - low) / 6)
    return Scale(math.floor(low / step * 2) * step / 2, math.ceil(high / step * 2) * step / 2, step, length)


def _ticks(scale: Scale) -> tuple[tuple[float, str], ...]:
    """Each tick's position and label."""
    first, last = math.ceil(scale.low / scale.step - 1e-6), math.floor(scale.high / scale.step + 1e-6)
    values = [i * scale.step for i in range(first, last + 1)]
    return tuple((scale.at(value), f"{value:.12g}".replace("-", "−")) for value in values)


@lru_cache(maxsize=1024)
def x_axis(low: float, high: float, length: int, floor: int, overhang: int) -> tuple[Scale, str]:
    """A scale over at least this range, and its axis. Labels keep within `overhang` of the axis's ends."""
    scale = _horizontal(low, high, length)
    marks = labels = ""
    for x, label in _ticks(scale):
        marks += f"M{x:.1f} {floor}v4"
        inset = width(label) / 2 - overhang
        labels += text([label], min(max(x, inset), scale.length - inset), floor + TICKS_HEIGHT - 2)
    return scale, baseline(scale.length, floor, marks) + labels


def baseline(length: int, floor: int, marks: str = "") -> str:
    return f'<path d="M0 {floor}h{length}{marks}" stroke="currentColor" stroke-opacity=".7"/>'


@lru_cache(maxsize=1024)
def y_axis(scale: Scale, title: str, right: int) -> tuple[int, str, str]:
    """Where the plotting area starts, to leave room for this axis; its grid and labels; and its upright title."""
    ticks, lines = _ticks(scale), wrap(title, scale.length)
    left = round(LINE * len(lines) + max(width(label) for _, label in ticks)) + 12
    grid = "".join(f"M0 {scale.length - y:.1f}h{right - left}" for y, _ in ticks if y > 0.5)
    labels = "".join(text([label], -6, scale.length - y + 4) for y, label in ticks)
    drawn = f'<path d="{grid}" stroke="currentColor" stroke-opacity=".13"/><g text-anchor="end">{labels}</g>'
    return left, drawn, text(lines, -scale.length / 2, SIZE - left, ' transform="rotate(-90)"')
