"""The shape of a patch of ink: its middle line, its loops and forks, and the straight strokes in it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import ndimage

from bayesquiz.grader.scans.reading.patches import NEIGHBOURS, Patch
from bayesquiz.grader.scans.reading.picture import Mask, pixels

SPUR = pixels(0.5)
"""A shorter branch is a rough edge, and no stroke."""
PINHOLE = 3
"""A hole of so few pixels is noise."""

# A bit for each of a pixel's neighbours, clockwise from the one above it.
_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.uint8)


@dataclass(frozen=True, eq=False)
class Shape:
    thickness: float
    ends: np.ndarray
    """The row and column in the picture of each stroke's free end."""
    loops: int
    pieces: int

    @property
    def forks(self) -> int:
        """One where a stroke meets another, and two where it crosses one (by Euler's formula)."""
        return max(0, len(self.ends) + 2 * self.loops - 2 * self.pieces)


def shape_of(patch: Patch) -> Shape:
    mask = np.pad(patch.mask, 1)
    gaps, _ = ndimage.label(~mask)
    areas = np.bincount(gaps.ravel())
    mask |= (areas <= PINHOLE)[gaps]
    middle = _thinned(mask)
    length = max(1, int(middle.sum()))
    for _ in range(SPUR):
        middle &= ~_ends(middle)
    middle = _thinned(middle)
    ends = np.argwhere(_ends(middle)) + np.array([patch.top - 1, patch.left - 1])
    return Shape(mask.sum() / length, ends, int((areas[2:] > PINHOLE).sum()), ndimage.label(mask, NEIGHBOURS)[1])


def _ends(middle: Mask) -> Mask:
    return np.asarray(middle & (ndimage.correlate(middle.astype(np.uint8), NEIGHBOURS, mode="constant") <= 2))


def _thinned(mask: Mask) -> Mask:
    """Peel each side in turn, until only a line one pixel wide is left."""
    while True:
        before = mask
        for removable in _removable():
            mask = mask & ~removable[ndimage.correlate(mask.view(np.uint8), _BITS, mode="constant")]
        if np.array_equal(mask, before):
            return mask


@cache
def _removable() -> list[Mask]:
    """For each side, the neighbourhoods in which a pixel is on that side, ends no line and holds nothing together."""
    inked = (np.arange(256)[:, None] >> np.arange(8)) & 1 == 1
    pieces = (~inked & (np.roll(inked, -1, axis=1) | np.roll(inked, -2, axis=1)))[:, ::2].sum(axis=1)
    return [(pieces == 1) & (inked.sum(axis=1) > 1) & ~inked[:, side] for side in (0, 4, 2, 6)]


@dataclass(frozen=True)
class Line:
    """A straight stroke from column `start` to column `end` of the picture."""

    start: int
    end: int
    slope: float
    intercept: float

    @property
    def width(self) -> int:
        return self.end - self.start

    def row_at(self, column: float) -> float:
        return self.intercept + self.slope * column

    def below(self, patch: Patch) -> np.ndarray:
        """How far below the line each of a patch's pixels is: negative above it."""
        rows, columns = patch.points
        return np.asarray(rows - self.intercept - self.slope * columns)


def widest_line(patch: Patch, steepest: float, clearance: int = 0) -> Line:
    """The widest stroke that is straight as a hand draws it, with at least `clearance` of ink above and below it."""
    rows, columns = np.nonzero(patch.mask)
    slopes = np.linspace(-steepest, steepest, 2 * round(steepest / 0.04) + 1)
    levels = np.rint(rows - slopes[:, None] * columns).astype(int)
    lowest = levels.min(axis=1, keepdims=True)
    levels -= lowest
    sheared = np.zeros((len(slopes), levels.max() + 1, patch.width), np.int16)
    sheared[np.arange(len(slopes))[:, None], levels, columns] = 1
    on_line = ndimage.maximum_filter1d(sheared, 3, axis=1)
    count = on_line.cumsum(axis=2, dtype=np.int16)
    runs = count - np.maximum.accumulate(count * (1 - on_line), axis=2)
    level = np.arange(runs.shape[1])
    runs[(level < clearance) | (level > levels.max(axis=1, keepdims=True) - clearance)] = 0
    # Of lines as wide, the one with most ink under it runs along the middle of the stroke.
    score = runs.max(axis=2) + ndimage.uniform_filter1d(sheared.mean(axis=2), 3, axis=1)
    tilt, best = np.unravel_index(score.argmax(), score.shape)
    end, slope = patch.left + int(runs[tilt, best].argmax()) + 1, float(slopes[tilt])
    intercept = patch.top + best + lowest[tilt, 0] - slope * patch.left
    return Line(end - int(runs[tilt, best].max()), end, slope, float(intercept))


def lean(patch: Patch) -> tuple[float, float]:
    """How far a patch leans to the right for each pixel of height, and how far it strays from that straight line."""
    rows, columns = patch.points
    slope, intercept = np.polyfit(rows, columns, 1)
    return float(-slope), float(np.std(columns - intercept - slope * rows) / np.hypot(1, slope))
