"""Reading one page: which it is, what each of its boxes holds, and the pictures that a person will need."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image

from bayesquiz.grader.scans import crops, page_ink
from bayesquiz.grader.scans.codes import PageCode, PrintedSet
from bayesquiz.grader.scans.crops import View
from bayesquiz.grader.scans.decoding import printed_page
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.page import ID, WHOLE_PAGE, BoxScan, PageScan
from bayesquiz.grader.scans.placing import find_codes, straighten
from bayesquiz.grader.scans.reading import BoxPicture, BoxReading, Doubt, Tick, has_ink, read_id, read_number, read_tick
from bayesquiz.grader.scans.register import is_in_register
from bayesquiz.grader.scans.stray_writing import StrayWriting
from bayesquiz.grader.scans.surroundings import cut_box

_TO_READ = "handwriting that only a person can read"
_OUT_OF_REGISTER = "the page is bent or partly hidden, so its boxes are not where they should be"
_NEAR_EMPTY_BOX = "empty, but with writing near it"
_AMONG_OPTIONS = "writing among the options"
_AMENDED = "an arrow or a note beside the box"
_MAY_BE_LOST = "empty, but a black-and-white scan can lose pencil, so look at the paper itself"
_NO_ORIGINAL = "writing around it cannot be seen, since handout no longer has the PDF that was printed"


class _Read(NamedTuple):
    """What a blank holds, and how much of the page a person should see with it."""

    box: BoxScan
    view: View = View.BOX
    ticked: Sequence[Area] = ()
    has_frame: bool = True


def read_page(
    picture: Image.Image, page_id: str, printed: PrintedSet, original_of: Callable[[PageCode], bytes]
) -> tuple[PageScan, dict[str, bytes]]:
    """What the page holds, and JPEGs of the whole of it and of each blank. `original_of` finds a page's PDF."""
    found = find_codes(picture)
    layout = printed.layout(found.code) if found else None
    page = straighten(picture, found.outlines, layout) if found and layout else None
    evened = page_ink.evenly_lit(page or picture)
    pictures = {WHOLE_PAGE: crops.whole_page(evened)}
    if not (found and layout and page):
        is_blank = not found and page_ink.is_blank(picture, evened)
        return PageScan(page_id, found.code if found else None, is_blank), pictures
    number, pdf, grey = found.code.page, original_of(found.code), np.asarray(evened)
    placed = _PlacedPage(page, evened, layout, number, printed_page(pdf, number))
    reads = placed.read(printed.id_characters)
    pictures |= {label: crops.crop(evened, placed.blanks[label], reads[label].view, layout, number) for label in reads}
    boxes = {label: read.box for label, read in reads.items()}
    student_id = boxes.pop(ID, BoxScan())
    ink = tuple(page_ink.ink_map(grey, area) for area in layout.pages[number - 1])
    scan = PageScan(page_id, found.code, is_placed=True, boxes=boxes, student_id=student_id, ink=ink)
    return replace(scan, had_original=bool(pdf)), pictures


class _PlacedPage:
    def __init__(
        self, page: Image.Image, evened: Image.Image, layout: Layout, number: int, original: Image.Image | None
    ) -> None:
        self._page, self._evened, self._layout, self._number = page, evened, layout, number
        self._strays = StrayWriting(evened, original, layout, number) if original else None
        self._may_lose_pencil = page_ink.is_black_and_white(page, layout)
        self.blanks: dict[str, list[Area]] = defaultdict(list)
        for area in layout.pages[number - 1]:
            self.blanks[area.label or ID].append(area)

    def read(self, id_characters: str) -> dict[str, _Read]:
        """If one box is out of place, any other could be read in its neighbour's, so then none is."""
        if is_in_register(self._evened, self._layout.pages[self._number - 1]):
            reads = {label: _read(own, self._cut(own), id_characters) for label, own in self.blanks.items()}
            if all(read.has_frame for read in reads.values()):
                return {label: self._with_surroundings(read, self.blanks[label]) for label, read in reads.items()}
        return dict.fromkeys(self.blanks, _Read(BoxScan(doubt=_OUT_OF_REGISTER), View.ADRIFT))

    def _cut(self, areas: Sequence[Area]) -> list[BoxPicture]:
        return [cut_box(self._page, area, self._layout, self._number) for area in areas]

    def _with_surroundings(self, read: _Read, areas: Sequence[Area]) -> _Read:
        if areas[0].role == "id":
            return read
        if read.box == BoxScan():
            return self._empty(areas)
        if not (read.box.text and (doubt := self._taken_back(read, areas))):
            return read
        return _Read(BoxScan(read.box.text, ", ".join(filter(None, [read.box.doubt, doubt]))), View.PART)

    def _empty(self, areas: Sequence[Area]) -> _Read:
        """A blank is unanswered only if its whole part is bare, and the scan would have shown any writing."""
        if self._strays and self._strays.in_part(areas):
            return _Read(BoxScan(doubt=_NEAR_EMPTY_BOX), View.PART)
        if not self._strays:
            return _Read(BoxScan(doubt=_NO_ORIGINAL, may_be_lost=self._may_lose_pencil), View.PART)
        return _Read(BoxScan(doubt=_MAY_BE_LOST, may_be_lost=True) if self._may_lose_pencil else BoxScan())

    def _taken_back(self, read: _Read, areas: Sequence[Area]) -> str:
        """Why an answer may not be the student's last word."""
        if not self._strays:
            return _NO_ORIGINAL if read.ticked else ""
        if read.ticked:
            return _AMONG_OPTIONS if self._strays.among_options(areas, read.ticked) else ""
        return _AMENDED if read.view is not View.NEARBY and self._strays.amends(areas[0]) else ""


def _read(areas: Sequence[Area], pictures: Sequence[BoxPicture], id_characters: str) -> _Read:
    match areas[0].role:
        case "number" | "cell":
            return _from_reading(read_number(pictures[0]))
        case "id":
            return _from_reading(read_id(pictures[0], areas[0].cells, id_characters))._replace(view=View.BOX)
        case "tick":
            ticks = [read_tick(picture) for picture in pictures]
            return _Read(
                _ticked(ticks), ticked=[at for at, tick in zip(areas, ticks, strict=True) if tick is not Tick.EMPTY]
            )
        case "sketch":
            # Its axes and the prior are ink too.
            return _Read(BoxScan(doubt="a sketch"), View.RIM)
        case _:
            return _Read(BoxScan(doubt=_TO_READ), View.RIM) if has_ink(pictures[0]) else _Read(BoxScan())


def _from_reading(reading: BoxReading) -> _Read:
    if reading.sure:
        view = View.BOX
    elif not reading.text:
        view = View.PART
    else:
        view = View.NEARBY if Doubt.OUTSIDE in reading.doubts else View.RIM
    return _Read(BoxScan(reading.text, ", ".join(reading.doubts)), view, has_frame=Doubt.NO_FRAME not in reading.doubts)


def _ticked(ticks: Sequence[Tick]) -> BoxScan:
    """A lone letter gets a bracket, since it could otherwise be the text of another option."""
    letters = [letter for letter, tick in zip(ascii_uppercase, ticks, strict=False) if tick is not Tick.EMPTY]
    if not letters:
        return BoxScan()
    # Beside a tick, a cross may be another that was struck out.
    is_clear = set(ticks) - {Tick.EMPTY} in ({Tick.TICKED}, {Tick.CROSSED})
    text = f"{letters[0]})" if len(letters) == 1 else ", ".join(letters)
    return BoxScan(text, "" if is_clear else "filled in, struck out or unclear")
