"""How series are told apart, in colour and in black and white, and the legend that names them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.exercises.figures.text import LINE, text, width, wrap


class Style(NamedTuple):
    """How one series is drawn. Its properties are the SVG attributes of an outline, a curve and a bar."""

    colour: str
    dashes: str
    fill_opacity: float

    @property
    def line(self) -> str:
        dashes = f' stroke-dasharray="{self.dashes}"' if self.dashes else ""
        return f'stroke="{self.colour}"{dashes}'

    @property
    def curve(self) -> str:
        return f'fill="none" stroke-width="2.2" {self.line}'

    @property
    def bar(self) -> str:
        return f'fill="{self.colour}" fill-opacity="{self.fill_opacity}" stroke-width="1.2" {self.line}'


# Each colour has a contrast of at least 3:1 with white and with a dark page.
STYLES = (
    Style("#2f7fd6", "", 1),
    Style("#d06a16", "6 3", 0.18),
    Style("#1f9468", "2 2.5", 0.55),
    Style("#a264d0", "9 3 2 3", 0.35),
    Style("#d4517f", "13 4", 0.75),
    Style("#808790", "2 2 2 6", 0),
)

_SWATCH = 30
_GAP = 14


def styles(count: int) -> list[Style]:
    """The last series, usually the posterior, is the solid one."""
    return [STYLES[i % len(STYLES)] for i in reversed(range(count))]


@lru_cache(maxsize=4096)
def legend(labels: Sequence[str], room: int, *, bars: bool) -> tuple[str, int]:
    """Centred rows of entries at the top of the figure, and their height."""
    rows: list[list[tuple[Style, tuple[str, ...], float]]] = []
    for label, style in zip(labels, styles(len(labels)), strict=True):
        if lines := wrap(label, room - _SWATCH - _GAP):
            size = _SWATCH + max(map(width, lines)) + _GAP
            if not rows or sum(entry[2] for entry in rows[-1]) + size > room:
                rows.append([])
            rows[-1].append((style, lines, size))
    drawn, top = "", 0
    for row in rows:
        x = (room + _GAP - sum(size for _, _, size in row)) / 2
        for style, lines, size in row:
            if bars:
                drawn += f'<path d="M{x + 8:.0f} {top + 4}h16v11h-16z" {style.bar}/>'
            else:
                drawn += f'<path d="M{x:.0f} {top + 10}h24" {style.curve}/>'
            drawn += text(lines, x + _SWATCH, top + 14, ' text-anchor="start"')
            x += size
        top += 4 + LINE * max(len(lines) for _, lines, _ in row)
    return drawn, top
