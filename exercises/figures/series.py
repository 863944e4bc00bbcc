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
    shape: str
    """Path data for a point's marker, from its centre, with `r` for half its width and `d` for all of it."""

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

    @property
    def thin_curve(self) -> str:
        return f'fill="none" stroke-width="1.1" {self.line}'

    @property
    def see_through_bar(self) -> str:
        return f'fill="{self.colour}" fill-opacity="{self.fill_opacity * 0.45:.2f}" stroke-width="1.2" {self.line}'

    @property
    def point(self) -> str:
        return f'fill="{self.colour}" fill-opacity="{self.fill_opacity * 0.7:.2f}" stroke="{self.colour}"'

    def marker(self, radius: int) -> str:
        return self.shape.format(r=radius, d=2 * radius)


_CIRCLE = "m-{r} 0a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0 -{d} 0z"
_SQUARE = "m-{r} -{r}v{d}h{d}v-{d}z"
_TRIANGLE = "m0 -{r}l-{r} {d}h{d}z"

# Each colour has a contrast of at least 3:1 with white and with a dark page.
STYLES = (
    Style("#2f7fd6", "", 1, _CIRCLE),
    Style("#d06a16", "6 3", 0.18, _SQUARE),
    Style("#1f9468", "2 2.5", 0.55, _TRIANGLE),
    Style("#a264d0", "9 3 2 3", 0.35, _CIRCLE),
    Style("#d4517f", "13 4", 0.75, _SQUARE),
    Style("#808790", "2 2 2 6", 0, _TRIANGLE),
)

_SWATCH = 30
_GAP = 14


def styles(count: int) -> list[Style]:
    """The last series, usually the posterior, is the solid one."""
    return [STYLES[i % len(STYLES)] for i in reversed(range(count))]


def swatch(sort: str, style: Style, x: float, top: int) -> str:
    """A sample of a series for the legend. Its sort is the field of `Plot` that holds it."""
    if sort == "points":
        return f'<path d="M{x + 18:.0f} {top + 10}{style.marker(3)}" {style.point}/>'
    if sort in ("bars", "histogram"):
        return f'<path d="M{x + 8:.0f} {top + 4}h16v11h-16z" {style.bar if sort == "bars" else style.see_through_bar}/>'
    return f'<path d="M{x:.0f} {top + 10}h24" {style.curve}/>'


@lru_cache(maxsize=4096)
def legend(series: Sequence[tuple[str, str]], room: int) -> tuple[str, int]:
    """Centred rows of entries at the top of the figure, and their height, from each series' sort and label."""
    rows: list[list[tuple[tuple[str, Style], tuple[str, ...], float]]] = []
    for (sort, label), style in zip(series, styles(len(series)), strict=True):
        if lines := wrap(label, room - _SWATCH - _GAP):
            size = _SWATCH + max(map(width, lines)) + _GAP
            if not rows or sum(entry[2] for entry in rows[-1]) + size > room:
                rows.append([])
            rows[-1].append(((sort, style), lines, size))
    drawn, top = "", 0
    for row in rows:
        x = (room + _GAP - sum(size for _, _, size in row)) / 2
        for look, lines, size in row:
            drawn += swatch(*look, x, top)
            drawn += text(lines, x + _SWATCH, top + 14, ' text-anchor="start"')
            x += size
        top += 4 + LINE * max(len(lines) for _, lines, _ in row)
    return drawn, top
