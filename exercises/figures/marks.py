"""Labelled vertical lines. The labels share one band above the chart, each joined to its line."""

from collections.abc import Sequence

from bayesquiz.exercises.figures.axes import Scale
from bayesquiz.exercises.figures.text import LINE, spread, text, width, wrap

_GAP = 10
_LEADER = 10


def draw_marks(marks: Sequence[tuple[str, float]], x: Scale, floor: int) -> tuple[str, int]:
    """The marks, and the height they need above the plotting area."""
    if not marks:
        return "", 0
    placed = sorted([(x.at(float(value)), label) for label, value in marks])
    lines = "".join([f"M{at:.1f} {floor}V0" for at, _ in placed])
    drawn = f'<path d="{lines}" stroke="currentColor" stroke-opacity=".75" stroke-dasharray="3 2"/>'
    named = [(at, label) for at, label in placed if label.strip()]
    if not named:
        return drawn, 0
    crowded = sum(width(label) + _GAP for _, label in named) > x.length
    labels = [wrap(label, x.length / (len(named) if crowded else 1) - _GAP) for _, label in named]
    centres = spread([at for at, _ in named], [max(map(width, label)) + _GAP for label in labels], x.length)
    leaders = ""
    for (at, _), label, centre in zip(named, labels, centres, strict=True):
        leaders += f"M{at:.1f} 0L{centre:.1f} {-_LEADER}"
        drawn += text(label, centre, -_LEADER - 4 - LINE * (len(label) - 1))
    drawn += f'<path d="{leaders}" stroke="currentColor" stroke-opacity=".75"/>'
    return drawn, _LEADER + LINE * max(map(len, labels))
