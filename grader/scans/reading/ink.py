"""Telling writing from paper, shadows, dust, print and what shows through from the back."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from bayesquiz.grader.scans.reading.frame import Unframed, remove_frame
from bayesquiz.grader.scans.reading.patches import Patch, gap, merge, patches_in
from bayesquiz.grader.scans.reading.picture import BoxPicture, Darkness, Doubt, Grey, Mask, pixels, those_that_hold

# Levels of darkness.
TRACE = 0.035
"""The least that can be seen at all."""
SHOW_THROUGH = 0.12
"""Small marks that are no darker than this are print on the other side."""
FAINT = 0.3

# Sizes in pixels.
SPECK = pixels(1.2)
"""A smaller mark is dust, unless it is among writing."""
SMALL_PRINT = pixels(3.2)
LETTER = pixels(2.9)
TALLEST_PRINT = pixels(5)
LONGEST_DASH = pixels(12)

# Millimetres from the frame.
ON_FRAME = 0.6
CLEAR = 1.8
"""Nothing is printed this near to a box."""
NEAR = 4
"""Writing further off is the student's working, unless the box is empty."""


@dataclass(frozen=True, eq=False)
class Ink:
    """What is written in a box."""

    box: Unframed
    patches: list[Patch]
    """From left to right."""
    strays: list[Patch]
    """Writing outside the frame."""
    doubts: tuple[Doubt, ...]

    def drawn(self, patches: list[Patch]) -> Darkness:
        """Some of the patches alone, cropped, in full black on clean paper."""
        whole = merge(patches)
        own = self.box.darkness[whole.place] * ndimage.maximum_filter(whole.mask, 3)
        return np.asarray(np.clip(own / np.quantile(own[whole.mask], 0.8), 0, 1), np.float32)


def has_ink(picture: BoxPicture) -> bool:
    """Whether anything may be written in a box or beside it, however faintly."""
    ink = find_ink(picture)
    return bool(ink.patches or ink.doubts)


def find_ink(picture: BoxPicture, cells: int = 1) -> Ink:
    """`cells` is the number of cells that the box is ruled into."""
    darkness, noise = _darkness(picture.grey)
    box = remove_frame(darkness, picture.frame, cells)
    # A stroke ends where it has half of its darkness, however dark it is and however blurred.
    strokes = box.darkness > np.maximum(ndimage.maximum_filter(box.darkness, 5) / 2, max(TRACE, 3 * noise))
    visible = max(SHOW_THROUGH, 6 * noise)

    seen = [each for each in patches_in(strokes & (box.depth > 0)) if box.depth[each.points].max() > ON_FRAME]
    clear = [each for each in seen if _peak(box, each) > visible]
    writing = _without_dust(clear)
    traces = [each for each in seen if each not in clear and each.height > SMALL_PRINT]
    faint = _is_faint(box, writing) if writing else bool(traces)
    crumbled = _is_crumbled([each for each in clear if each not in writing])

    margin = strokes & (box.depth < -ON_FRAME / 2) & _unprinted(picture)
    strays = _strays(box, patches_in(margin), visible, box_is_empty=not writing)
    doubts = {Doubt.NO_FRAME: not box.found, Doubt.FAINT: faint or crumbled, Doubt.OUTSIDE: bool(strays)}
    return Ink(box, writing, strays, those_that_hold(doubts))


def _darkness(grey: Grey) -> tuple[Darkness, float]:
    """Each pixel against the paper around it, which takes shadows away; and the standard deviation of the noise."""
    reach = pixels(3)
    padded = np.pad(grey.astype(np.float32), reach, mode="edge")
    inner = (slice(reach, -reach),) * 2
    paper = ndimage.grey_closing(ndimage.gaussian_filter(padded, 1.2), size=2 * reach + 1)[inner]
    # A large blot would pass for paper in shadow, but no shadow is so deep.
    paper = np.maximum(paper, 0.4 * paper.max() + 1)
    darkness = 1 - ndimage.gaussian_filter(padded, 0.7)[inner] / paper
    low, middle = np.quantile(darkness[::2, ::2], [0.1, 0.45])
    return np.clip(darkness - middle, 0, 1).astype(np.float32), float(middle - low) / 1.15


def _peak(box: Unframed, patch: Patch) -> float:
    darkness = np.sort(box.darkness[patch.points])
    return float(darkness[len(darkness) * 9 // 10])


def _without_dust(patches: list[Patch]) -> list[Patch]:
    large = [each for each in patches if each.size >= SPECK]
    if not large:
        return []
    whole = merge(large)

    def may_be_written(speck: Patch) -> bool:
        """Among the writing, or low down just before it, as in .35"""
        reach = 0.6 * whole.height if speck.top > whole.top + whole.height / 2 else 0
        return whole.top - SPECK < speck.top < whole.bottom + SPECK and whole.left - reach < speck.left < whole.right

    return [each for each in patches if each in large or may_be_written(each)]


def _is_crumbled(specks: list[Patch]) -> bool:
    """Dust is scattered, but what a black-and-white scan leaves of pencil lies close together."""
    places = [(each.top, each.left) for each in specks]
    return len(places) > 3 and len(KDTree(places).query_pairs(pixels(3))) > 2


def _is_faint(box: Unframed, writing: list[Patch]) -> bool:
    """Whether the writing is faint, or has a stroke that is much fainter than the rest."""
    peak = _peak(box, merge(writing))
    return peak < FAINT or any(_peak(box, each) < 0.45 * peak for each in writing if each.size > pixels(2))


def _unprinted(picture: BoxPicture) -> Mask:
    if picture.printed is None:
        return np.ones(picture.grey.shape, bool)
    return np.asarray(~ndimage.maximum_filter(picture.printed, 2 * pixels(1.5) + 1))


def _strays(box: Unframed, margin: list[Patch], visible: float, *, box_is_empty: bool) -> list[Patch]:
    """The marks in the margin that are writing, and may belong to the box."""
    marks = [each for each in margin if each.size >= SPECK]
    clear = [each for each in marks if _peak(box, each) > visible]
    traces = [each for each in marks if box_is_empty and each not in clear and each.height > 1.4 * LETTER]

    def is_stray(patch: Patch) -> bool:
        distances = -box.depth[patch.points]
        if distances.min() < CLEAR:
            return bool(distances.max() > 1.5 * ON_FRAME)
        # Too little shows of a narrow mark at the picture's side to tell what it is.
        is_cut_off = patch.width < pixels(2.5) and (patch.left < SPECK or patch.right > len(box.depth[0]) - SPECK)
        return bool(box_is_empty or distances.min() < NEAR) and not is_cut_off and not _may_be_print(patch, clear)

    return traces + [each for each in clear if is_stray(each)]


def _may_be_print(patch: Patch, others: list[Patch]) -> bool:
    """Print is smaller than handwriting, and its few tall or long marks, such as brackets, stand among letters."""
    if patch.height > TALLEST_PRINT:
        return False
    is_dash = patch.height < SPECK and LETTER < patch.width < LONGEST_DASH
    if patch.height <= LETTER and not is_dash:
        return True
    smaller = [each for each in others if each is not patch and SPECK <= each.height <= LETTER + 1]
    letters = [each for each in smaller if each.top < patch.bottom and each.bottom > patch.top]
    return sum(each.width for each in letters if gap(each, patch) < pixels(3)) > min(patch.width, LETTER)
