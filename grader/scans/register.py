"""Whether a straightened page has its boxes where they were printed.

The corner codes cannot show that a leaf was bent between them, which can put one box just where another should be.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy import ndimage

from bayesquiz.grader.scans.layout import Area
from bayesquiz.grader.scans.reading.frame import SEARCH
from bayesquiz.grader.scans.reading.picture import Mask, pixels
from bayesquiz.grader.scans.surroundings import around

_INKED = 215
"""A grey level on evenly lit paper."""
_LEAST_SEEN = 0.85
"""The share of each side of a frame."""
_SLACK, _BOW = 0.15, 0.007
"""How far a side may leave its line: millimetres, and a share of the box's length."""
_LARGEST_STEP = pixels(1)
"""Between the places of one option's box and the next."""


def is_in_register(evened: Image.Image, areas: Sequence[Area]) -> bool:
    """Whether every frame is whole and in its place, and the boxes of each choice lie together."""
    last: dict[str, np.ndarray] = {}
    for area in areas:
        if area.role == "sketch":
            continue
        shifts = _shifts_that_fit(evened, area)
        if not len(shifts):
            return False
        if area.label in last and np.abs(shifts[:, None] - last[area.label]).max(axis=2).min() > _LARGEST_STEP:
            return False
        last[area.label] = shifts
    return True


def _shifts_that_fit(evened: Image.Image, area: Area) -> np.ndarray:
    """Each small move, down and across, after which there is ink along all four sides."""
    left, top, right, bottom = around([area]).in_pixels()
    ink = np.asarray(evened.crop((left - SEARCH, top - SEARCH, right + SEARCH + 1, bottom + SEARCH + 1))) < _INKED
    slack = pixels(_SLACK + _BOW * max(area.width, area.height))
    fits = _has_both_lines(ink, slack) & _has_both_lines(ink.T, slack).T
    return np.argwhere(fits)


def _has_both_lines(ink: Mask, slack: int) -> Mask:
    """For each move, whether the top and the bottom of the frame are there."""
    moves = 2 * SEARCH + 1
    length = ink.shape[1] - moves
    fits = np.ones((moves, moves), bool)
    for band in (ink[:moves], ink[-moves:]):
        inked = ndimage.maximum_filter1d(band, 2 * slack + 1, axis=0).cumsum(axis=1)
        fits &= inked[:, length:] - inked[:, :moves] >= _LEAST_SEEN * length
    return fits
