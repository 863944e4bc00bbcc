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
PAGE_MARGIN = 20
_LEFTMOST, _RIGHT_RIM = 16, 6
"""Further out are staples, punched holes and the leaf's own edges."""
_UNDER_BOX, _CLEAR = 22, 2


class Edges(NamedTuple):
    """Millimetres: a rectangle on the page, or the margins around one."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def even(cls, margin: float) -> "Edges":
        return cls(margin, margin, margin, margin)

    def within(self, other: "Edges") -> "Edges":
        """The part of this that lies in the other."""
        return Edges(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def meets(self, other: "Edges") -> bool:
        left, top, right, bottom = self.within(other)
        return left <= right and top <= bottom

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


def part_area(areas: Sequence[Area], layout: Layout, number: int) -> Edges:
    """Where an answer that misses its boxes is written: by the question, in the room for working, or just below.

    The cells of a table share one.
    """
    page, own = layout.pages[number - 1], around(areas)
    others = [around([each]) for each in page if each not in areas and not each.role == areas[0].role == "cell"]
    top = max((each.bottom + _CLEAR for each in others if each.bottom <= own.top), default=FROM_EDGE + SIDE / 2)
    bottom = min((each.top - _CLEAR for each in others if each.top >= own.bottom), default=layout.height - FROM_EDGE)
    if areas[0].role == "cell":
        own = around([each for each in page if top <= each.top < bottom] or areas)
    return Edges(_LEFTMOST, top, layout.width - _RIGHT_RIM, min(bottom, own.bottom + _UNDER_BOX))


def cut_box(page: Image.Image, area: Area, layout: Layout, number: int) -> BoxPicture:
    """`number` is the page's, from 1."""
    box = around([area])
    margin = _SMALL_MARGIN if area.role in ("tick", "id") else _MARGIN
    left, top, right, bottom = box.widened(Edges.even(margin)).in_pixels()
    # The line of a box that ends just beyond the cut still shows in it.
    others = (each.widened(Edges.even(_LINE)) for each in printed_on(layout, number) if each != box)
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


def printed_on(layout: Layout, number: int) -> Iterator[Edges]:
    """The codes, and the page's boxes."""
    yield from (Edges(left, top, left + SIDE, top + SIDE) for left, top in corners(layout))
    yield from (around([area]) for area in layout.pages[number - 1])
