"""Cutting a box out of a straightened page, with a margin in which other boxes and the codes are marked as print."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from bayesquiz.grader.scans.codes import FROM_EDGE, SIDE, corners
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.reading import PIXELS_PER_MM, BoxPicture, Frame
from bayesquiz.grader.scans.reading.picture import Mask, pixels

_MARGIN, _SMALL_MARGIN = 12, 3
"""Millimetres. A box to tick and an id have print close by, so they take the small one."""
_LINE = 0.4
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


def room_around(area: Area, layout: Layout) -> Edges:
    """Where an answer that misses its box is written: the room for working, from margin to margin, and just below."""
    _, top, right, bottom = around([area]).widened(Edges(0, 6, 14, 22))
    return Edges(_PAGE_MARGIN, top, right, min(bottom, layout.height - FROM_EDGE))


def cut_box(page: Image.Image, area: Area, layout: Layout, number: int) -> BoxPicture:
    """`number` is the page's, from 1."""
    box = around([area])
    margin = _SMALL_MARGIN if area.role in ("tick", "id") else _MARGIN
    left, top, right, bottom = box.widened(Edges(*[margin] * 4)).in_pixels()
    # The line of a box that ends just beyond the cut still shows in it.
    others = (each.widened(Edges(*[_LINE] * 4)) for each in printed_besides(area, layout, number))
    printed = covered((left, top, right, bottom), others)
    frame = Frame(*(edge * PIXELS_PER_MM - start for edge, start in zip(box, (left, top) * 2, strict=True)))
    return BoxPicture(np.asarray(page.crop((left, top, right, bottom))), frame, printed)


def covered(cut: tuple[int, int, int, int], rectangles: Iterable[Edges]) -> Mask:
    """Which pixels of a cut from the page lie in any of these."""
    left, top, right, bottom = cut
    mask = np.zeros((bottom - top, right - left), bool)
    for edges in rectangles:
        x, y, far_x, far_y = edges.in_pixels()
        mask[max(y - top, 0) : max(far_y - top, 0), max(x - left, 0) : max(far_x - left, 0)] = True
    return mask


def printed_besides(own: Area, layout: Layout, number: int) -> Iterator[Edges]:
    """The codes, and the page's other boxes."""
    yield from (Edges(left, top, left + SIDE, top + SIDE) for left, top in corners(layout))
    yield from (around([area]) for area in layout.pages[number - 1] if area != own)
