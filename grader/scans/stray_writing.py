"""Writing outside a blank's boxes that may be its answer, or may take its answer back."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from bayesquiz.grader.scans.added_ink import AddedInk
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.reading.patches import Patch, patches_in
from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM, pixels
from bayesquiz.grader.scans.surroundings import PAGE_MARGIN, Edges, around, part_area, printed_on

# Millimetres.
_ON_FRAME = 1.5
_OVER_OPTIONS, _UNDER_OPTIONS = 14, 6
_TAIL = Edges(4, 7, 8, 4)
"""How far a large tick reaches from its box."""
_ARROW_REACH, _ARROW_ROOM = 10, 25
"""How near to a box an arrow comes, and how much of the page is looked at to tell that it is one."""
_SHORTEST_ARROW, _SHORTEST_CURVE = 7, 14
_BESIDE_BAR = 3
_HANGING = 3.5
"""Writing that starts so close under a box is that box's, which waits because of it."""


class StrayWriting:
    """What is written on one page, outside its boxes. `number` is the page's, from 1."""

    def __init__(self, evened: Image.Image, original: Image.Image, layout: Layout, number: int) -> None:
        self._layout, self._number = layout, number
        boxes = (each.widened(Edges.even(_ON_FRAME)) for each in printed_on(layout, number))
        self._ink = AddedInk(evened, original, boxes)

    def in_part(self, areas: Sequence[Area]) -> bool:
        """Whether there is any, from the blank's question to just under it, but for what hangs from a box above."""
        part = part_area(areas, self._layout, self._number)
        boxes = (around([each]) for each in self._layout.pages[self._number - 1] if each.role in ("number", "line"))
        earlier = [each.widened(Edges(0, 0, 0, _HANGING)) for each in boxes if each.bottom <= part.top]
        return any(not any(map(_edges(mark).meets, earlier)) for mark in self._ink.marks_in(part))

    def among_options(self, areas: Sequence[Area], ticked: Sequence[Area]) -> bool:
        """A choice has no room for working, so anything but its ticks may change the answer."""
        part, options = part_area(areas, self._layout, self._number), around(areas)
        top, bottom = max(part.top, options.top - _OVER_OPTIONS), min(part.bottom, options.bottom + _UNDER_OPTIONS)
        marks = self._ink.marks_in(part._replace(top=top, bottom=bottom))
        return any(not _is_hole(mark) and not any(_is_tail(mark, area) for area in ticked) for mark in marks)

    def amends(self, area: Area) -> bool:
        """Whether a box has an arrow by it, or writing in the margin beside it. Anything else is working."""
        box, part = around([area]), part_area([area], self._layout, self._number)
        margin = Edges(self._layout.width - PAGE_MARGIN, box.top, part.right, box.bottom)
        if margin.left - box.right < _ARROW_REACH and not all(map(_is_hole, self._ink.marks_in(margin))):
            return True
        reach = box.widened(Edges.even(_ARROW_REACH))
        if not self._ink.marks_in(reach.within(part)):
            return False
        marks = self._ink.marks_in(box.widened(Edges.even(_ARROW_ROOM)).within(part))
        strokes = [each for mark in marks for each in patches_in(mark.mask, mark.top, mark.left)]
        return any(
            _edges(each).meets(reach) and _is_long_line(each) and not _is_fraction_bar(each, strokes)
            for each in strokes
        )


def _edges(mark: Patch) -> Edges:
    return Edges(*(each / PIXELS_PER_MM for each in (mark.left, mark.top, mark.right, mark.bottom)))


def _is_tail(mark: Patch, ticked: Area) -> bool:
    box, edges = around([ticked]), _edges(mark)
    return edges.within(box.widened(_TAIL)) == edges and edges.meets(box.widened(Edges.even(_ON_FRAME + 0.5)))


def _is_hole(mark: Patch) -> bool:
    """A punched hole scans as a dark disc."""
    return pixels(4) < min(mark.height, mark.width) <= mark.size < pixels(9) and bool(mark.mask.mean() > 0.7)


def _is_long_line(stroke: Patch) -> bool:
    """Longer than a character, and unlike a word, crossed only once at most places along it."""
    is_flat = stroke.width >= max(pixels(_SHORTEST_ARROW), 1.8 * stroke.height)
    along = stroke.mask if stroke.width >= stroke.height else stroke.mask.T
    crossings = (np.diff(along.astype(int), axis=0, prepend=0) == 1).sum(axis=0)
    return (is_flat or stroke.size >= pixels(_SHORTEST_CURVE)) and bool(np.median(crossings) <= 1)


def _is_fraction_bar(line: Patch, strokes: Sequence[Patch]) -> bool:
    near = _edges(line).widened(Edges(0, _BESIDE_BAR, 0, _BESIDE_BAR))
    others = [each for each in strokes if each is not line and _edges(each).meets(near)]
    return any(each.top < line.top for each in others) and any(each.bottom > line.bottom for each in others)
