"""The ink of a whole page: without its shadows, whether there is any, and where it lies in each box."""

import numpy as np
from PIL import Image
from scipy import ndimage

from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.scans.page import InkMap
from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM, Grey, Mask, pixels
from bayesquiz.grader.scans.surroundings import Edges

_FAINTEST, _PLAIN = 239, 185
"""Grey levels on evenly lit paper. Print that shows through from behind is lighter than either."""
_GREY_PRINT, _DARKEST_PIXELS = (0.1, 0.85), 20
"""The shares of the paper's light between which grey print stays, but for its few darkest pixels."""
_WHITE = 245
_EDGE = 0.04
"""The share of a scan, at each side, where the leaf's own edge may show."""
_STEP = 1.25
"""How much lighter a leaf is than the desk just beside it, at least."""
_LEAST_LEAF = 0.4
"""The share of a picture that a leaf must fill, to be called blank."""
_SHORTEST_STROKE = 0.007
"""As a share of the page's length: about 2 mm."""
_SQUARE = PIXELS_PER_MM // 2


def evenly_lit(picture: Image.Image) -> Image.Image:
    """With white paper, in shadow too. Faint pencil stays."""
    light = np.asarray(Image.fromarray(_paper(picture)).resize(picture.size, Image.Resampling.BILINEAR), np.float32)
    levels = np.asarray(picture, np.float32) / np.maximum(light, 1) * (255 * 255 / _WHITE)
    return Image.fromarray(np.minimum(levels, 255).astype(np.uint8))


def is_blank(picture: Image.Image, evened: Image.Image) -> bool:
    """Whether the leaf in a picture has nothing larger than dust."""
    grey = np.asarray(evened.reduce(2))
    on_leaf = np.asarray(Image.fromarray(_leaf(_paper(picture))).resize(grey.shape[::-1]))
    if on_leaf.mean() < _LEAST_LEAF:
        return False
    return not _strokes((grey < _FAINTEST) & on_leaf, _SHORTEST_STROKE * max(grey.shape)).any()


def _paper(picture: Image.Image) -> Grey:
    """A small picture of how it would look with no ink."""
    return np.asarray(ndimage.grey_closing(np.asarray(picture.reduce(8)), size=15))


def _leaf(paper: Grey) -> Mask:
    """All but the picture's rim and, in a photograph, the desk: an even ground that runs all the way round."""
    down, across = (max(1, round(side * _EDGE)) for side in paper.shape)
    inner = np.zeros(paper.shape, bool)
    inner[down:-down, across:-across] = True
    is_step = ndimage.maximum_filter(paper, 3) > _STEP * ndimage.minimum_filter(paper, 3)
    regions = ndimage.label(~is_step)[0]
    rim, middle = regions[~inner], regions[paper.shape[0] // 2, paper.shape[1] // 2]
    ground = np.bincount(rim).argmax()
    if ground in (0, middle) or (rim == ground).mean() < 0.9:
        return inner
    return np.asarray(inner & ~ndimage.binary_dilation(regions == ground, iterations=8))


def _strokes(ink: Mask, shortest: float) -> Mask:
    """The ink without its specks."""
    marks, _ = ndimage.label(ink, np.ones((3, 3)))
    is_long = [max(span.stop - span.start for span in mark) >= shortest for mark in ndimage.find_objects(marks)]
    return np.asarray(np.array([False, *is_long])[marks])


def is_black_and_white(page: Image.Image, layout: Layout) -> bool:
    """Whether a straightened page has lost its greys, and so any pencil. Its number is printed in grey, to tell by."""
    middle = layout.width / 2
    footer = np.asarray(page.crop(Edges(middle - 30, layout.height - 17, middle + 30, layout.height - 7).in_pixels()))
    darkest = np.sort(footer, axis=None)[_DARKEST_PIXELS] / max(np.median(footer), 1)
    return not _GREY_PRINT[0] < darkest < _GREY_PRINT[1]


def ink_map(evened: Grey, area: Area) -> InkMap:
    """Of a straightened page. Its frame and any dust are left out."""
    top, left = pixels(area.top + 1), pixels(area.left + 1)
    rows, columns = (max(1, pixels(side - 2) // _SQUARE) for side in (area.height, area.width))
    inside = np.asarray(Image.fromarray(evened).crop((left, top, left + columns * _SQUARE, top + rows * _SQUARE)))
    darkest = inside.reshape(rows, _SQUARE, columns, _SQUARE).min(axis=(1, 3))
    near = ndimage.binary_dilation(darkest < _FAINTEST, np.ones((3, 3), bool))
    return InkMap(np.packbits(_strokes(darkest < _PLAIN, 4)).tobytes(), np.packbits(near).tobytes())
