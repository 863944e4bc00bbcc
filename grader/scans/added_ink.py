"""The ink that a scanned page has and its PDF has not: whatever was written on it, outside its boxes."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from PIL import Image
from scipy import ndimage

from bayesquiz.grader.scans.reading.patches import Patch, patches_in
from bayesquiz.grader.scans.reading.picture import Grey, Mask, pixels
from bayesquiz.grader.scans.surroundings import Edges, covered

_TILE, _SEARCH = pixels(20), pixels(1.75)
"""No leaf lies quite flat, so the print is matched in small squares, each of which may have moved so far."""
_MOST_POINTS = 150

# Grey levels on evenly lit paper.
_PRINT, _TINT = 190, 250
_PENCIL, _PEN = 218, 140

# Pixels around print.
_SPREAD, _BLUR = 2, 5
"""Within the first, ink may be the print's own. Within the second, only pen is darker than its blur."""

_SHORTEST_LINE = pixels(5)
_ONE_MARK = pixels(0.75)
"""Pieces within twice this of each other are one mark, as what shows of a line through printed words."""
_SMALLEST_MARK, _LEAST_INK = pixels(2.2), 20
"""Its length and its area in pixels. Anything less is dust."""


class AddedInk:
    """A straightened, evenly lit page beside the `original` that was printed. The `boxes` are passed over."""

    def __init__(self, evened: Image.Image, original: Image.Image, boxes: Iterable[Edges]) -> None:
        self._scan, self._original, self._boxes = evened, original, list(boxes)

    def marks_in(self, zone: Edges) -> list[Patch]:
        """With their places on the page, in pixels."""
        left, top, right, bottom = cut = zone.in_pixels()
        if right <= left or bottom <= top:
            return []
        ink = np.zeros((bottom - top, right - left), bool)
        is_open = ~covered(cut, self._boxes)
        has_ink = (np.asarray(self._scan.crop(cut)) < _PENCIL) & is_open
        for row, column in product(range(0, bottom - top, _TILE), range(0, right - left, _TILE)):
            place = np.s_[row : row + _TILE, column : column + _TILE]
            if has_ink[place].any():
                height, width = ink[place].shape
                ink[place] = self._in_tile(left + column, top + row)[:height, :width] & is_open[place]
        if ink.sum() < _LEAST_INK:
            return []
        groups = patches_in(_widened(ink, _ONE_MARK))
        marks = (_cropped(each.mask & ink[each.place], top + each.top, left + each.left) for each in groups)
        return [each for each in marks if each.size >= _SMALLEST_MARK and each.mask.sum() >= _LEAST_INK]

    def _in_tile(self, left: int, top: int) -> Mask:
        rim = 2 * _SEARCH + _BLUR
        cut = left - rim, top - rim, left + _TILE + rim, top + _TILE + rim
        scan, original = np.asarray(self._scan.crop(cut)), np.asarray(self._original.crop(cut))
        original = np.roll(original, _best_shift(scan, original), axis=(0, 1))
        is_print = original < _PRINT
        lightest = np.where(_widened(original < _TINT, _BLUR), _PEN, _PENCIL)
        added = (scan < lightest) & ~_widened(is_print, _SPREAD)
        return np.asarray(added | _lines_through(scan, is_print))[rim:-rim, rim:-rim]


def _lines_through(scan: Grey, is_print: Mask) -> Mask:
    """A line through a word hides among its letters, but unlike them it has no gaps."""
    lines = _unbroken(ndimage.maximum_filter1d(scan < _PEN, 3, axis=0), _SHORTEST_LINE)
    gaps = ~ndimage.maximum_filter(is_print, (5, 1))
    return np.asarray(lines & gaps & (scan < _PEN) & ~_widened(_unbroken(is_print, _SHORTEST_LINE // 2), _BLUR))


def _unbroken(mask: Mask, length: int) -> Mask:
    """The level runs that are at least so long."""
    return np.asarray(ndimage.maximum_filter1d(ndimage.minimum_filter1d(mask, length | 1), length | 1))


def _best_shift(scan: Grey, original: Grey) -> tuple[int, int]:
    """The move, down and across, that puts the print on the darkest of the scan: roughly, and then to the pixel."""
    points = np.argwhere(original[_SEARCH:-_SEARCH, _SEARCH:-_SEARCH] < _PRINT) + _SEARCH
    if not len(points):
        return 0, 0
    best = np.zeros(2, int)
    for steps, most in ((np.arange(2 - _SEARCH, _SEARCH - 1, 2), _MOST_POINTS), (np.arange(-2, 3), 4 * _MOST_POINTS)):
        some = points[np.linspace(0, len(points) - 1, min(most, len(points))).astype(int)]
        shifts = best + np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        seen = scan.ravel()[(some @ (len(scan), 1))[:, None] + shifts @ (len(scan), 1)]
        # A ruled line fits equally well anywhere along itself, and is then left where it is.
        best = shifts[(seen.mean(axis=0) + 0.2 * np.abs(shifts).sum(axis=1)).argmin()]
    return int(best[0]), int(best[1])


def _widened(mask: Mask, by: int) -> Mask:
    return np.asarray(ndimage.maximum_filter(mask, 2 * by + 1))


def _cropped(mask: Mask, top: int, left: int) -> Patch:
    [(rows, columns)] = ndimage.find_objects(mask.astype(np.uint8))
    return Patch(mask[rows, columns], top + rows.start, left + columns.start)
