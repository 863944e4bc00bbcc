"""Connected pieces of ink, and their measurements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from bayesquiz.grader.scans.reading.picture import Mask

NEIGHBOURS = np.ones((3, 3), bool)


@dataclass(frozen=True, eq=False)
class Patch:
    """Some pixels of ink, cropped to their bounds, with their place in the picture."""

    mask: Mask
    top: int
    left: int

    @property
    def height(self) -> int:
        return len(self.mask)

    @property
    def width(self) -> int:
        return len(self.mask[0])

    @property
    def size(self) -> int:
        return max(self.height, self.width)

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def place(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @cached_property
    def points(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns of its pixels in the picture."""
        rows, columns = np.nonzero(self.mask)
        return rows + self.top, columns + self.left


def patches_in(mask: Mask, top: int = 0, left: int = 0) -> list[Patch]:
    """The connected pieces of a mask whose corner is at `top` and `left`, from left to right."""
    labels, _ = ndimage.label(mask, NEIGHBOURS)
    places = enumerate(ndimage.find_objects(labels), start=1)
    found = [Patch(labels[place] == label, top + place[0].start, left + place[1].start) for label, place in places]
    return sorted(found, key=lambda patch: patch.left)


def merge(patches: Sequence[Patch]) -> Patch:
    top, left = min(each.top for each in patches), min(each.left for each in patches)
    mask = np.zeros((max(each.bottom for each in patches) - top, max(each.right for each in patches) - left), bool)
    for each in patches:
        mask[each.points[0] - top, each.points[1] - left] = True
    return Patch(mask, top, left)


def gap(one: Patch, other: Patch) -> int:
    """The space between two patches' bounds, sideways or upwards: negative where they overlap."""
    return max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)


def characters_among(patches: Sequence[Patch]) -> list[Patch]:
    """Those tall enough to be characters, rather than points, dashes or loose ends."""
    tallest = max(each.height for each in patches)
    usual = np.median([each.height for each in patches if each.height > 0.35 * tallest])
    return sorted((each for each in patches if each.height > 0.45 * usual), key=lambda each: each.middle)


def side_by_side_groups(patches: Sequence[Patch]) -> list[list[Patch]]:
    """From left to right, with those together that are above one another."""
    groups: list[list[Patch]] = []
    for patch in sorted(patches, key=lambda each: each.left):
        if groups and patch.left <= max(each.right for each in groups[-1]):
            groups[-1].append(patch)
        else:
            groups.append([patch])
    return groups
