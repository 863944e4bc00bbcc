"""Cutting a box out of a straightened page, with a margin in which other boxes and the codes are marked as print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from bayesquiz.grader.scans.codes import SIDE, corners
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.reading import PIXELS_PER_MM, BoxPicture, Frame
from bayesquiz.grader.scans.reading.picture import pixels

_MARGIN, _SMALL_MARGIN = 12, 3
"""Millimetres. A box to tick and an id have print close by, so they take the small one."""
_PAGE_MARGIN = 20
"""Further out are the codes, staples and punched holes."""


class Edges(NamedTuple):
    """Millimetres: a rectangle on the page, or the margins around one."""

    left: float
    top: float
    right: float
    bottom: float

    def widened(self, by: "Edges") -> "Edges":
        return Edges(self.left - by.left, self.top - by.top, self.right + by.right, self.bottom + by.bottom)

    def in_pixels(self) -> tuple[int, int, int, int]:
        return pixels(self.left), pixels(self.top), pixels(self.right), pixels(self.bottom)


def around(areas: Sequence[Area]) -> Edges:
    return Edges(
        min(area.left for area in areas),
        min(area.top for area in areas),
        max(area.left + area.width for area in areas),
        max(area.top + area.height for area in areas),
    )


def room_around(area: Area) -> Edges:
    """Where an answer that misses its box is written: the room for working, from margin to margin, and just below."""
    return around([area]).widened(Edges(0, 6, 10, 22))._replace(left=_PAGE_MARGIN)


def cut_box(page: Image.Image, area: Area, layout: Layout, number: int) -> BoxPicture:
    """`number` is the page's, from 1."""
    box = around([area])
    margin = _SMALL_MARGIN if area.role in ("tick", "id") else _MARGIN
    left, top, right, bottom = box.widened(Edges(*[margin] * 4)).in_pixels()
    printed = np.zeros((bottom - top, right - left), bool)
    for edges in _printed(area, layout, number):
        x, y, far_x, far_y = edges.in_pixels()
        printed[max(y - top, 0) : max(far_y - top, 0), max(x - left, 0) : max(far_x - left, 0)] = True
    frame = Frame(*(edge * PIXELS_PER_MM - start for edge, start in zip(box, (left, top) * 2, strict=True)))
    return BoxPicture(np.asarray(page.crop((left, top, right, bottom))), frame, printed)


def _printed(own: Area, layout: Layout, number: int) -> Iterator[Edges]:
    yield from (Edges(left, top, left + SIDE, top + SIDE) for left, top in corners(layout))
    yield from (around([area]) for area in layout.pages[number - 1] if area != own)
