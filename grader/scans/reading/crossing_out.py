"""Whether writing is crossed out. The recogniser reads straight through it, so the ink is held against the reading.

Whatever its style, a crossing-out adds strokes that the characters do not account for: it joins characters, and makes
forks where it crosses them.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import ndimage

from bayesquiz.grader.scans.reading.fractions import BAR_REACH, LEAST_DIGIT, STEEPEST_BAR, Stacked
from bayesquiz.grader.scans.reading.patches import Patch, characters_among, merge
from bayesquiz.grader.scans.reading.picture import pixels
from bayesquiz.grader.scans.reading.shapes import Line, Shape, shape_of, widest_line

USUAL_FORKS = {"/": 0, "0": 1, "1": 1, "3": 1, "5": 1, "6": 1, "9": 1, "2": 2, "4": 2, "7": 2, "8": 2, "%": 2}
"""The most that a character has in ordinary handwriting, with a looped 2 and a barred 7."""
OTHER_FORKS = 3
BLOT = pixels(1.3)
"""No pen's stroke is so thick."""
TIP = pixels(1)
STEEPEST = 1.6


def is_crossed_out(patches: list[Patch], text: str, *, whole: bool = True) -> bool:
    """For a line of writing that was read as `text`. `whole` is false for a part of an answer, such as a numerator."""
    if len(text.lstrip("-.")) > 1 and _is_struck_through(merge(patches)):
        return True
    shared_out = list(_share_out(patches, text))
    return any(_is_cancelled(patch, own, alone=whole and len(shared_out) == 1) for patch, own in shared_out)


def has_two_bars(fraction: Stacked) -> bool:
    """A stroke through the middle of a stacked fraction misses both numbers, and only doubles its bar."""
    numbers = [*characters_among(fraction.above), *characters_among(fraction.below)]
    if any(_has_own_bar(number, fraction.line) for number in numbers):
        return True
    thickness = np.median([shape_of(each).thickness for each in numbers])
    flat = [
        each
        for each in (*fraction.above, *fraction.below)
        if each.width > each.height and each.height < LEAST_DIGIT * 1.2
    ]
    level = merge([fraction.bar, *flat])
    near = np.abs(fraction.line.below(level)) < pixels(3.5)
    ink_in_columns = np.bincount(level.points[1][near])
    single = min(thickness, np.quantile(ink_in_columns[ink_in_columns > 0], 0.3))
    return bool((ink_in_columns > 1.3 * single + 0.5).sum() > pixels(1.5))


def _has_own_bar(number: Patch, bar: Line) -> bool:
    """Whether a digit is joined to a second level stroke, close to the bar and well wider than the digit."""
    line = widest_line(number, STEEPEST_BAR)
    rest, middle = _columns_off(line, number), (line.start + line.end) / 2
    is_close = abs(line.row_at(middle) - bar.row_at(middle)) < pixels(2)
    return bool(is_close and len(rest) and line.width > max(0.6 * bar.width, 1.35 * np.ptp(rest)))


def _is_struck_through(writing: Patch) -> bool:
    """A straight stroke across all of several characters. If it is lighter than they are, it breaks beside each."""
    mended = replace(writing, mask=ndimage.maximum_filter1d(writing.mask, 4, axis=1))
    least = max(0.85 * writing.width, 1.3 * writing.height)
    if mended.mask.any(axis=0).sum() <= least:
        return False
    return widest_line(mended, STEEPEST_BAR, clearance=writing.height // 6).width > least


def _share_out(patches: list[Patch], text: str) -> Iterator[tuple[Patch, str]]:
    """Each patch with the characters in it, of which there are several where they are joined."""
    tall = characters_among(patches)
    characters = "".join(each for each in text if each not in ".,-")
    if characters.endswith("%"):
        characters += "%" * min(2, len(tall) - len(characters))
    if len(tall) > len(characters):  # Some are in pieces, and there is no telling which.
        yield merge(tall), characters
        return
    counts = dict.fromkeys(tall, 1)
    for _ in range(len(characters) - len(tall)):
        counts[max(tall, key=lambda patch: patch.width / counts[patch])] += 1
    for patch, count in counts.items():
        yield patch, characters[:count]
        characters = characters[count:]


def _is_cancelled(patch: Patch, characters: str, *, alone: bool) -> bool:
    shape = shape_of(patch)
    extra_forks = shape.forks - sum(USUAL_FORKS.get(each, OTHER_FORKS) for each in characters)
    # A stroke through a whole answer leaves it in one piece, so less is enough there.
    all_joined = alone and shape.pieces == 1 and len(characters) > 1
    if shape.thickness > BLOT or extra_forks >= (1 if all_joined else 2 if alone else 3):
        return True
    if len(characters) > 2:
        return all_joined or widest_line(patch, STEEPEST).width > 0.7 * patch.width
    return (alone or extra_forks > 0 or len(characters) == 2) and _is_pierced(patch, shape)


def _is_pierced(patch: Patch, shape: Shape) -> bool:
    """Whether a straight stroke runs through the middle from side to side, and ends freely at both."""
    line = widest_line(patch, STEEPEST, clearance=max(pixels(0.8), patch.height // 6))
    rest = _columns_off(line, patch)
    # The bar of a 7 does not stick out beyond its top on both sides.
    if not len(rest) or rest.min() <= line.start or rest.max() >= line.end - 1:
        return False
    tips = [(line.row_at(column), column) for column in (line.start, line.end)]
    return all((np.linalg.norm(shape.ends - tip, axis=1) < TIP + shape.thickness).any() for tip in tips)


def _columns_off(line: Line, patch: Patch) -> np.ndarray:
    """The columns of a patch's ink that is not part of a line."""
    return np.asarray(patch.points[1][np.abs(line.below(patch)) > (BAR_REACH + 1) * np.hypot(1, line.slope)])
