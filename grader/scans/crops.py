"""The pictures of a page that a person is shown."""

import io
from collections.abc import Sequence
from enum import Enum, auto

from PIL import Image

from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.surroundings import PAGE_MARGIN, Edges, around, part_area

_PAGE_PIXELS, _CROP_SCALE = 1500, 0.75
_DEEPER = [round(255 * (level / 255) ** 1.8) for level in range(256)]
"""Grey levels at which pencil is easier to see."""
_PRINT = 200
_AROUND_OPTIONS, _AROUND_BOX = (16, 7), (40, 60)
"""The most millimetres above and below. The whole page is a click away."""


class View(Enum):
    """How much a person must see, to see all that raised a doubt."""

    BOX = auto()
    RIM = auto()
    NEARBY = auto()
    PART = auto()
    ADRIFT = auto()
    """The box may be a row or two from its place."""


_MARGINS = {View.BOX: Edges(2, 1.5, 2, 1.5), View.RIM: Edges(10, 6, 10, 5), View.NEARBY: Edges(22, 10, 18, 10)}


def whole_page(evened: Image.Image) -> bytes:
    return _jpeg(evened, _PAGE_PIXELS / max(evened.size))


def crop(evened: Image.Image, areas: Sequence[Area], view: View, layout: Layout, number: int) -> bytes:
    """A blank's boxes: ticks with their options, and an id with the name."""
    edges, role = around(areas), areas[0].role
    if view is View.ADRIFT:
        shown = Edges(10, edges.top - 22, layout.width - 10, edges.bottom + 16)
    elif view is View.PART:
        above, below = _AROUND_OPTIONS if role == "tick" else _AROUND_BOX
        shown = part_area(areas, layout, number).within(edges.widened(Edges(layout.width, above, layout.width, below)))
        # Without the name at the top of the page.
        shown = shown._replace(top=max(shown.top, PAGE_MARGIN - 1))
    elif role == "id":
        shown = edges.widened(Edges(0, 3, 2, 3))._replace(left=PAGE_MARGIN - 1)
    elif role == "tick":
        shown = _to_last_word(evened, edges.widened(Edges(5, 3, 0, 4))._replace(right=layout.width - PAGE_MARGIN))
    else:
        shown = edges.widened(_MARGINS[view])
    return _jpeg(evened.crop(shown.within(Edges(0, 0, layout.width, layout.height)).in_pixels()), _CROP_SCALE)


def _to_last_word(evened: Image.Image, options: Edges) -> Edges:
    """Without the bare paper beside short options, which would make their picture small."""
    row = evened.crop(options.in_pixels()).reduce(4)
    _, _, right, _ = row.point(lambda level: level < _PRINT).getbbox() or (0, 0, row.width, 0)
    return options._replace(right=options.left + max(45, (options.right - options.left) * right / row.width + 3))


def _jpeg(picture: Image.Image, scale: float) -> bytes:
    size, saved = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale))), io.BytesIO()
    picture.resize(size, Image.Resampling.HAMMING).point(_DEEPER).save(saved, "JPEG", quality=60, optimize=True)
    return saved.getvalue()
