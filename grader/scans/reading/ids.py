"""Reading a student's id, written one character to a cell."""

import re
from bisect import bisect

import numpy as np

from bayesquiz.grader.scans.reading.crossing_out import is_crossed_out
from bayesquiz.grader.scans.reading.ink import SPECK, Ink, find_ink
from bayesquiz.grader.scans.reading.patches import Patch, gap, merge
from bayesquiz.grader.scans.reading.picture import BoxPicture, BoxReading, Darkness, Doubt, pixels, those_that_hold
from bayesquiz.grader.scans.reading.spelling import DIGITS, spell

# Stricter than for an answer: in a class numbered in order, most misreadings are somebody else's id.
LEAST_CHANCE = 0.5
LEAST_SHARE = 0.9
WALL = pixels(1.1)
"""The gap that taking out a printed line leaves in a stroke across it."""


def read_id(picture: BoxPicture, cells: int, characters: str = "0123456789") -> BoxReading:
    """Read a row of equal cells, out of the `characters` that the class's ids use. Cells at either end may be empty."""
    ink = find_ink(picture, cells)
    written = _by_cell(ink)
    if not written:
        return BoxReading(doubts=ink.doubts)
    spelling = spell(_closed_up(ink, list(written.values())), _alphabet(characters), re.compile("." * len(written)))
    has_empty_cell = max(written) - min(written) >= len(written)
    doubts = {
        Doubt.CROSSED_OUT: any(is_crossed_out(*cell) for cell in zip(written.values(), spelling.text, strict=False)),
        Doubt.UNCLEAR: has_empty_cell or spelling.chance < LEAST_CHANCE or spelling.share < LEAST_SHARE,
    }
    return BoxReading(spelling.text, spelling.chance, (*those_that_hold(doubts), *ink.doubts))


def _by_cell(ink: Ink) -> dict[int, list[Patch]]:
    """The ink of each cell that has any, from left to right. A tail that crosses a line stays with its character."""
    cells: dict[int, list[Patch]] = {}
    for patch in ink.patches:
        larger = [each for each in ink.patches if gap(each, patch) <= WALL and each.mask.sum() > 3 * patch.mask.sum()]
        owner = min(larger, key=lambda each: gap(each, patch), default=patch)
        cells.setdefault(bisect(ink.box.walls, owner.middle), []).append(patch)
    return {cell: cells[cell] for cell in sorted(cells) if merge(cells[cell]).size >= SPECK}


def _closed_up(ink: Ink, cells: list[list[Patch]]) -> Darkness:
    """The characters spaced as in a word."""
    whole = merge([patch for cell in cells for patch in cell])
    space = whole.height // 10
    bounds = [merge(cell) for cell in cells]
    paddings = [((each.top - whole.top, whole.bottom - each.bottom), (space, space)) for each in bounds]
    return np.hstack([np.pad(ink.drawn(cell), padding) for cell, padding in zip(cells, paddings, strict=True)])


def _alphabet(characters: str) -> dict[str, str]:
    """Each character with its other case and its look-alikes, unless the ids use those too."""
    alphabet: dict[str, str] = {}
    taken = set(characters)
    for character in sorted(taken, key=lambda each: (each.isdigit(), each)):
        alike = set(character.swapcase() + DIGITS.get(character, "")) - taken
        alphabet[character] = character + "".join(sorted(alike))
        taken |= alike
    return alphabet
