"""Labels: measured without a font, wrapped, escaped and kept apart."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from unicodedata import east_asian_width

from bayesquiz.grader.files.xml_text import NOT_IN_XML

SIZE = 13
LINE = 15

_NOT_IN_A_LINE = re.compile(f"{NOT_IN_XML.pattern}|[\t\n\r]")


@lru_cache(maxsize=4096)
def escaped(label: str) -> str:
    return escape(_NOT_IN_A_LINE.sub(" ", label))


@lru_cache(maxsize=4096)
def width(label: str) -> float:
    """A generous estimate, since the page chooses the font."""
    return SIZE * sum(map(_em, label))


def _em(character: str) -> float:
    if character in " .,:;'!|/()fijlrtI":
        return 0.38
    if character in "mwMW%@" or east_asian_width(character) in "WF":
        return 1
    return 0.76 if character.isupper() or character in "=+−<>&" else 0.63


@lru_cache(maxsize=4096)
def wrap(label: str, room: float) -> tuple[str, ...]:
    """The label's lines. A word is broken only when it is wider than the room."""
    lines: list[str] = []
    for word in label.split():
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word:
            if lines[-1] and width(lines[-1] + character) > room:
                lines.append("")
            lines[-1] += character
    return tuple(lines)


def text(lines: Sequence[str], x: float, y: float, attributes: str = "") -> str:
    """Lines of text, the first with its baseline at y."""
    drawn = ""
    for i, line in enumerate(lines):
        drawn += f'<text x="{x:.0f}" y="{y + LINE * i:.0f}"{attributes}>{escaped(line)}</text>'
    return drawn


def spread(centres: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """Move boxes, given from left to right, just far enough that none overlaps another or leaves the room."""
    runs: list[tuple[float, float, list[float]]] = []
    for centre, size in zip(centres, widths, strict=True):
        # A run of touching boxes starts at the average of the starts that its boxes would choose.
        wishes, length = [centre - size / 2], size
        while True:
            start = max(0, min(sum(wishes) / len(wishes), room - length))
            if not runs or runs[-1][0] + runs[-1][1] <= start:
                break
            _, before, earlier = runs.pop()
            wishes, length = earlier + [wish - before for wish in wishes], before + length
        runs.append((start, length, wishes))
    placed: list[float] = []
    for start, _, wishes in runs:
        for size in widths[len(placed) : len(placed) + len(wishes)]:
            placed.append(start + size / 2)
            start += size
    return placed
