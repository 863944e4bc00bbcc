"""Reading a box to tick."""

import numpy as np

from bayesquiz.grader.scans.reading.ink import CLEAR, FAINT, ON_FRAME, SPECK, Ink, find_ink
from bayesquiz.grader.scans.reading.patches import merge
from bayesquiz.grader.scans.reading.picture import BoxPicture, Doubt, Tick, pixels

LEAST_MARK = pixels(1.8)
STROKE_REACH = pixels(0.5)
FULL, FULL_FOR_A_TICK = 0.7, 0.58
"""The shares of a box that no cross, and no tick, covers."""
LOOSE_INK = 0.05
"""The share of a tick or a cross that may lie off its two strokes."""
ANGLES = np.arange(-90, 90, 4)
LEVEL = 14
"""A stroke within so many degrees of level strikes a box out, rather than ticks it."""


def read_tick(picture: BoxPicture) -> Tick:
    """A tick or a cross is one or two straight strokes. Anything more may be a choice taken back."""
    ink = find_ink(picture)
    if Doubt.FAINT in ink.doubts or Doubt.NO_FRAME in ink.doubts:
        return Tick.UNSURE
    covered = (ink.box.with_frame[ink.box.depth > ON_FRAME] > FAINT).mean()
    if covered > FULL:
        return Tick.FILLED
    if ink.patches:
        mark = _two_strokes(ink) if merge(ink.patches).size >= LEAST_MARK else Tick.UNSURE
        return Tick.UNSURE if mark is Tick.TICKED and covered > FULL_FOR_A_TICK else mark
    # The tail of the next box's tick is short, unlike a ring around this box or a tick beside it.
    side = picture.frame.right - picture.frame.left
    return Tick.UNSURE if any(each.size > 0.7 * side and each.height > SPECK for each in ink.strays) else Tick.EMPTY


def _two_strokes(ink: Ink) -> Tick:
    """The mark is taken with its tails outside the box, since that is where a third stroke shows best."""
    core = 0.6 * np.quantile(ink.box.darkness[merge(ink.patches).points], 0.9)
    points = np.argwhere((ink.box.darkness > core) & (ink.box.depth > -CLEAR))
    first_angle, from_first = _heaviest_stroke(points)
    rest = np.abs(from_first) > STROKE_REACH
    if abs(first_angle) < LEVEL:
        return Tick.UNSURE
    if rest.mean() <= LOOSE_INK:
        return Tick.TICKED
    second_angle, from_second = _heaviest_stroke(points[rest])
    sides = from_first[rest]
    crosses = min((sides < 0).mean(), (sides > 0).mean()) > 0.15
    if (np.abs(from_second) > STROKE_REACH).sum() > LOOSE_INK * len(points) or (crosses and abs(second_angle) < LEVEL):
        return Tick.UNSURE
    return Tick.CROSSED if crosses else Tick.TICKED


def _heaviest_stroke(points: np.ndarray) -> tuple[int, np.ndarray]:
    """The angle of the straight line with most ink along it, and each point's signed distance from it."""
    offsets = np.stack([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))], axis=1) @ points.T
    offsets -= offsets.min(axis=1, keepdims=True)
    places = np.arange(offsets.max() + 1)
    closeness = np.maximum(STROKE_REACH + 1 - np.abs(offsets[:, None] - places[:, None]), 0).sum(axis=2)
    angle, place = np.unravel_index(closeness.argmax(), closeness.shape)
    return int(ANGLES[angle]), offsets[angle] - places[place]
