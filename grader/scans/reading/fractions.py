"""Finding the two numbers of a fraction by where the ink lies, since the recogniser reads one line of print."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw

from bayesquiz.grader.scans.reading.ink import SPECK
from bayesquiz.grader.scans.reading.patches import Patch, characters_among, merge, patches_in
from bayesquiz.grader.scans.reading.picture import Darkness, pixels
from bayesquiz.grader.scans.reading.shapes import Line, lean, widest_line

LEAST_DIGIT = pixels(1.8)
"""The height of the smallest digit."""
BAR_REACH = pixels(0.45)
BAR_WOBBLE = pixels(1.2)
STEEPEST_BAR = 0.56
STRAIGHT = 0.05
"""How far a straight stroke strays, as a share of its height."""
LINE_HEIGHT = 48

Side = Literal["above", "below", "beside", "dust"]


@dataclass(frozen=True)
class Stacked:
    """Writing parted by a level stroke."""

    bar: Patch
    """Without any digits that touch it."""
    line: Line
    above: list[Patch]
    below: list[Patch]
    beside: list[Patch]
    touching: int
    """How many of the two numbers touch the bar. If both do, it may be a stroke through one number."""


def find_stacked(patches: list[Patch]) -> Stacked | None:
    line = widest_line(merge(patches), STEEPEST_BAR, clearance=LEAST_DIGIT + BAR_REACH)
    if line.width < LEAST_DIGIT:
        return None
    bar = max(patches, key=lambda patch: _length_on(line, patch))
    bare_bar, attached = _part_bar(bar, line)
    sides: dict[Side, list[Patch]] = defaultdict(list)
    for patch in attached + [each for each in patches if each is not bar]:
        sides[_side_of(line, patch)].append(patch)
    numbers = sides["above"], sides["below"]
    if not all(_is_spanned(line, number) for number in numbers):
        return None
    touching = sum(not set(number).isdisjoint(attached) for number in numbers)
    return Stacked(bare_bar, line, *numbers, sides["beside"], touching)


def _part_bar(bar: Patch, line: Line) -> tuple[Patch, list[Patch]]:
    """A bar by itself, and the digits that touch it."""
    off_line = np.zeros_like(bar.mask)
    off_line[bar.mask] = np.abs(line.below(bar)) > BAR_REACH
    digits = [each for each in patches_in(off_line, bar.top, bar.left) if np.abs(line.below(each)).max() > BAR_WOBBLE]
    bare = bar.mask.copy()
    for digit in digits:
        bare[digit.points[0] - bar.top, digit.points[1] - bar.left] = False
    return Patch(bare, bar.top, bar.left), digits


def _side_of(line: Line, patch: Patch) -> Side:
    offsets = line.below(patch)
    overlaps = patch.left < line.end and patch.right > line.start
    if patch.size < SPECK and not overlaps:
        return "dust"
    if min(-offsets.min(), offsets.max()) > BAR_WOBBLE or (not overlaps and abs(offsets.mean()) < BAR_WOBBLE):
        return "beside"
    return "above" if offsets.mean() < 0 else "below"


def _length_on(line: Line, patch: Patch) -> int:
    columns = patch.points[1]
    return int(((np.abs(line.below(patch)) < 2) & (columns >= line.start) & (columns < line.end)).sum())


def _is_spanned(line: Line, digits: list[Patch]) -> bool:
    if not digits:
        return False
    number = merge(digits)
    shared = min(line.end, number.right) - max(line.start, number.left)
    return number.height >= LEAST_DIGIT and shared > 0.5 * number.width


@dataclass(frozen=True)
class Slash:
    """The straight stroke between digits that is most like a slash, and least like a 1."""

    before: list[Patch]
    after: list[Patch]
    likeness: float
    """How much taller it is than the digits, as a share of their height, plus how much further it leans."""


def find_slash(patches: list[Patch]) -> Slash | None:
    tall = characters_among(patches)
    leans = {each: lean(each) for each in tall}
    found = []
    for stroke in tall[1:-1]:
        slope, straying = leans[stroke]
        if straying < STRAIGHT * stroke.height:
            digits = [each for each in tall if each is not stroke]
            taller = stroke.height / np.median([each.height for each in digits]) - 1
            further = slope - np.clip(np.median([leans[each][0] for each in digits]), 0, 0.25)
            before = [each for each in patches if each.middle < stroke.middle]
            after = [each for each in patches if each.middle > stroke.middle]
            if before and after:
                found.append(Slash(before, after, float(taller + further)))
    return max(found, key=lambda slash: slash.likeness, default=None)


def side_by_side(numerator: Darkness, denominator: Darkness) -> Darkness:
    """Two numbers at one height, with a slash between them that cannot be taken for a 1."""
    slash = Image.new("F", (3 * 36, 3 * (LINE_HEIGHT + 12)))
    ImageDraw.Draw(slash).line([(3 * 29, 0), (3 * 7, slash.height)], fill=1.0, width=11)
    left, right = (np.pad(_scaled(number), ((6, 6), (0, 0))) for number in (numerator, denominator))
    return np.hstack([left, np.asarray(slash.reduce(3)), right])


def _scaled(number: Darkness) -> Darkness:
    width = max(1, round(number.shape[1] * LINE_HEIGHT / len(number)))
    return np.asarray(Image.fromarray(number).resize((width, LINE_HEIGHT), Image.Resampling.BILINEAR))
