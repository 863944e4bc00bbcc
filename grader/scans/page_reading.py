"""Reading one page: which it is, what each of its boxes holds, and the pictures that a person will need."""

import io
from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from PIL import Image

from bayesquiz.grader.scans import page_ink
from bayesquiz.grader.scans.codes import PrintedSet
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.page import ID, WHOLE_PAGE, BoxScan, PageScan
from bayesquiz.grader.scans.placing import find_codes, straighten
from bayesquiz.grader.scans.reading import BoxPicture, BoxReading, Doubt, Tick, has_ink, read_id, read_number, read_tick
from bayesquiz.grader.scans.surroundings import Edges, around, cut_box, room_around

_PAGE_PIXELS, _CROP_SCALE = 1500, 0.75
_DEEPER = [round(255 * (level / 255) ** 1.8) for level in range(256)]
"""Grey levels at which pencil is easier to see."""
_TO_READ = "handwriting that only a person can read"
_NEAR_EMPTY_BOX = "empty, but with writing near it"
_WITH_ROOM = ("number", "line", "writing")
"""The boxes that have room for working around them, unlike a table's cells."""


class _Read(NamedTuple):
    """What a blank holds, and where else a person should look."""

    box: BoxScan
    spills_out: bool = False
    """There is writing just outside its frame."""

    may_be_elsewhere: bool = False
    """Nothing could be read in it, and the answer may be in the room for working."""


def read_page(picture: Image.Image, page_id: str, printed: PrintedSet) -> tuple[PageScan, dict[str, bytes]]:
    """What the page holds, and JPEGs of the whole of it and of each blank."""
    found = find_codes(picture)
    layout = printed.layout(found.code) if found else None
    page = straighten(picture, found.outlines, layout) if found and layout else None
    evened = page_ink.evenly_lit(page or picture)
    pictures = {WHOLE_PAGE: _jpeg(evened, _PAGE_PIXELS / max(evened.size))}
    if not (found and layout and page):
        is_blank = not found and page_ink.is_blank(picture, evened)
        return PageScan(page_id, found.code if found else None, is_blank), pictures
    areas, boxes, grey = layout.pages[found.code.page - 1], {}, np.asarray(evened)
    for label, group in groupby(sorted(areas, key=lambda area: area.label), lambda area: area.label or ID):
        own = list(group)
        read = _read(own, [cut_box(page, area, layout, found.code.page) for area in own], printed)
        read = _with_writing_near(read, evened, own[0], layout, found.code.page)
        boxes[label] = read.box
        pictures[label] = _jpeg(evened.crop(_shown(own, read, layout).in_pixels()), _CROP_SCALE)
    ink = tuple(page_ink.ink_map(grey, area) for area in areas)
    student_id = boxes.pop(ID, BoxScan())
    return PageScan(page_id, found.code, is_placed=True, boxes=boxes, student_id=student_id, ink=ink), pictures


def _read(areas: Sequence[Area], pictures: Sequence[BoxPicture], printed: PrintedSet) -> _Read:
    match areas[0].role:
        case "number" | "cell":
            return _from_reading(read_number(pictures[0]), areas[0])
        case "id":
            return _from_reading(read_id(pictures[0], areas[0].cells, printed.id_characters), areas[0])
        case "tick":
            return _Read(_ticked([read_tick(picture) for picture in pictures]))
        case "sketch":
            # Its axes and the prior are ink too.
            return _Read(BoxScan(doubt="a sketch"))
        case _:
            return _Read(BoxScan(doubt=_TO_READ if has_ink(pictures[0]) else ""))


def _with_writing_near(read: _Read, evened: Image.Image, area: Area, layout: Layout, number: int) -> _Read:
    """An empty box is a blank only if the room around it is empty too."""
    if area.role in _WITH_ROOM and read.box == BoxScan() and page_ink.has_writing_near(evened, area, layout, number):
        return _Read(BoxScan(doubt=_NEAR_EMPTY_BOX), may_be_elsewhere=True)
    return read


def _from_reading(reading: BoxReading, area: Area) -> _Read:
    return _Read(
        BoxScan(reading.text, ", ".join(reading.doubts)),
        spills_out=Doubt.OUTSIDE in reading.doubts,
        may_be_elsewhere=area.role in _WITH_ROOM and not (reading.text or reading.sure),
    )


def _ticked(ticks: Sequence[Tick]) -> BoxScan:
    """A lone letter gets a bracket, since it could otherwise be the text of another option."""
    letters = [letter for letter, tick in zip(ascii_uppercase, ticks, strict=False) if tick is not Tick.EMPTY]
    if not letters:
        # A ring or a line among the options' printed words cannot be told from them surely enough to take a mark away.
        return BoxScan(doubt="no box is ticked")
    # Beside a tick, a cross may be another that was struck out.
    is_clear = set(ticks) - {Tick.EMPTY} in ({Tick.TICKED}, {Tick.CROSSED})
    text = f"{letters[0]})" if len(letters) == 1 else ", ".join(letters)
    return BoxScan(text, "" if is_clear else "filled in, struck out or unclear")


def _shown(areas: Sequence[Area], read: _Read, layout: Layout) -> Edges:
    """What a person needs to see: ticks with their options, an id with the name, and all that raised a doubt."""
    edges, role, box = around(areas), areas[0].role, read.box
    if role == "id":
        return edges.widened(Edges(0, 3, 2, 3))._replace(left=19)
    if role == "tick":
        return edges.widened(Edges(8, 3, 150, 8) if box.doubt else Edges(4, 2, 110, 2))
    if read.may_be_elsewhere:
        return room_around(areas[0], layout)
    if read.spills_out:
        return edges.widened(Edges(22, 10, 18, 10))
    return edges.widened(Edges(10, 6, 10, 5) if box.doubt else Edges(2, 1.5, 2, 1.5))


def _jpeg(picture: Image.Image, scale: float) -> bytes:
    size, saved = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale))), io.BytesIO()
    picture.resize(size, Image.Resampling.HAMMING).point(_DEEPER).save(saved, "JPEG", quality=60, optimize=True)
    return saved.getvalue()
