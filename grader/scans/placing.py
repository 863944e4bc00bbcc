"""Finding a page's corner codes, and by them undoing its turn, skew and perspective."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from bayesquiz.grader.scans.codes import SIDE, PageCode, corners, parse_code
from bayesquiz.grader.scans.layout import Layout
from bayesquiz.grader.scans.reading import PIXELS_PER_MM

Points = NDArray[np.float64]

FEWEST_CODES = 3
"""Three place a box within a millimetre or so. Two could be out by four."""
_WORST_FIT_MM = 1.5
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class FoundCodes(NamedTuple):
    code: PageCode
    outlines: list[Points]
    """Each one's corners in the picture, clockwise from its own top left."""


def find_codes(picture: Image.Image) -> FoundCodes | None:
    """The page that the picture is of. None if it has no codes, or shows two pages equally well."""
    found: defaultdict[PageCode, list[Points]] = defaultdict(list)
    for attempt, scale in _attempts(picture):
        for code, outline in _codes_in(attempt):
            if not any(_overlap(outline / scale, known) for known in found[code]):
                found[code].append(outline / scale)
        if any(len(outlines) >= len(_SQUARE) for outlines in found.values()):
            break
    ranked = sorted((FoundCodes(*each) for each in found.items()), key=lambda each: -len(each.outlines))
    has_rival = len(ranked) > 1 and len(ranked[1].outlines) >= min(FEWEST_CODES, len(ranked[0].outlines))
    return None if has_rival or not ranked else ranked[0]


def _attempts(picture: Image.Image) -> Iterator[tuple[Image.Image, float]]:
    """The picture, and then in ways that save a code from speckle, blur or coarse pixels; each with its scale."""
    yield picture, 1
    yield picture.filter(ImageFilter.BoxBlur(1)), 1
    larger = picture.resize((picture.width * 3 // 2, picture.height * 3 // 2), Image.Resampling.BICUBIC)
    yield larger.filter(ImageFilter.UnsharpMask(3, 120, 2)), 1.5


def _codes_in(picture: Image.Image) -> Iterator[tuple[PageCode, Points]]:
    for barcode in zxingcpp.read_barcodes(picture, zxingcpp.barcode_formats_from_str("QRCode")):
        if code := parse_code(barcode.text):
            at = barcode.position
            outline = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            yield code, np.array([(corner.x, corner.y) for corner in outline], float)


def _overlap(one: Points, other: Points) -> bool:
    return bool(np.linalg.norm(one.mean(axis=0) - other.mean(axis=0)) < np.linalg.norm(one[0] - one[1]))


def straighten(picture: Image.Image, outlines: Sequence[Points], layout: Layout) -> Image.Image | None:
    """The page as it was printed, at the reader's scale. None if the codes are too few, or not where they should be."""
    places = _which_corners(outlines) if len(outlines) >= FEWEST_CODES else []
    if not places or len(set(places)) < len(places):
        return None
    printed = np.concatenate([corners(layout)[at] + SIDE * _SQUARE for at in places]) * PIXELS_PER_MM
    seen = np.concatenate(outlines)
    if np.abs(_mapped(seen, _perspective(seen, printed)) - printed).max() > _WORST_FIT_MM * PIXELS_PER_MM:
        return None
    size = round(layout.width * PIXELS_PER_MM), round(layout.height * PIXELS_PER_MM)
    back = _perspective(printed, seen).tolist()
    return picture.transform(size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BICUBIC, fillcolor=255)


def _which_corners(outlines: Sequence[Points]) -> list[int]:
    """The codes are alike, but all are printed upright, so their own sides say which way is right and which is down."""
    across = np.mean([each[1] + each[2] - each[0] - each[3] for each in outlines], axis=0)
    down = np.mean([each[2] + each[3] - each[0] - each[1] for each in outlines], axis=0)
    middles = np.array([each.mean(axis=0) for each in outlines]) @ np.linalg.pinv([across, down])
    is_far = middles > (middles.min(axis=0) + middles.max(axis=0)) / 2
    return [_SQUARE.tolist().index(each) for each in is_far.astype(int).tolist()]


def _perspective(sources: Points, targets: Points) -> Points:
    """The eight coefficients, as Pillow takes them, that best take each source to its target."""
    (x, y), (u, v), ones, zeros = sources.T, targets.T, np.ones(len(sources)), np.zeros((3, len(sources)))
    rows = np.hstack([[x, y, ones, *zeros, -u * x, -u * y], [*zeros, x, y, ones, -v * x, -v * y]]).T
    return np.asarray(np.linalg.lstsq(rows, np.concatenate([u, v]), rcond=None)[0], np.float64)


def _mapped(points: Points, coefficients: Points) -> Points:
    mapped = np.column_stack([points, np.ones(len(points))]) @ np.append(coefficients, 1).reshape(3, 3).T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])
