"""Grouped bars and the names of their categories."""

from collections.abc import Sequence
from functools import lru_cache

from bayesquiz.exercises.figures.axes import Scale, baseline
from bayesquiz.exercises.figures.series import styles
from bayesquiz.exercises.figures.text import LINE, text, width, wrap

_WIDEST_BAR = 40
_LONGEST_UPRIGHT_NAME = 110


def draw_bars(series: Sequence[Sequence[float]], y: Scale, across: int) -> str:
    slot = across / len(series[0])
    pitch = min(slot * 0.8 / len(series), _WIDEST_BAR)
    bar = pitch - min(3, pitch / 4)
    forth = f"h{bar:.1f}V{y.length}z"
    drawn = ""
    for index, (heights, style) in enumerate(zip(series, styles(len(series)), strict=True)):
        left = (slot - pitch * len(series) + pitch - bar) / 2 + pitch * index
        bars = [(left + slot * i, y.at(height)) for i, height in enumerate(heights) if height]
        path = "".join([f"M{start:.1f} {y.length}v{-tall:.1f}{forth}" for start, tall in bars])
        drawn += f'<path d="{path}" {style.bar}/>'
    return drawn


@lru_cache(maxsize=1024)
def category_axis(categories: tuple[str, ...], floor: int, across: int) -> tuple[str, int]:
    """The axis and its height. Names lie level if each word fits under its bars, and otherwise read upwards."""
    slot = across / len(categories)
    level = all(width(word) <= slot - 2 for name in categories for word in name.split())
    drawn, height = baseline(across, floor), 0.0
    for i, name in enumerate(categories):
        centre = slot * (i + 0.5)
        if level:
            lines = wrap(name, slot - 2)
            drawn += text(lines, centre, floor + LINE + 2)
            height = max(height, LINE * len(lines))
        else:
            lines = wrap(name, _LONGEST_UPRIGHT_NAME)
            if len(lines) * LINE > slot:
                lines = (name,)
            first = centre + 4 - LINE * (len(lines) - 1) / 2
            drawn += text(lines, -floor - 6, first, ' transform="rotate(-90)" text-anchor="end"')
            height = max(height, *map(width, lines), 0)
    return drawn, round(height) + 6
