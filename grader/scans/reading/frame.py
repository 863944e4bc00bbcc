"""Finding a box's printed lines where they really are, and taking them out of its picture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM, Darkness, Frame, pixels

SEARCH = pixels(1.5)
"""How far from its expected place a line is looked for."""
REACH = pixels(0.9)
"""How far a line's blur can spread."""
LEAST_DARKNESS = 0.08


@dataclass(frozen=True, eq=False)
class Unframed:
    """A picture without its frame."""

    darkness: Darkness
    with_frame: Darkness
    depth: NDArray[np.float64]
    """How many millimetres inside the frame each pixel is: negative outside it."""
    found: bool
    """Whether all four sides were seen."""
    walls: list[float]
    """The columns of the upright lines, from left to right."""


def remove_frame(darkness: Darkness, frame: Frame, cells: int = 1) -> Unframed:
    """`cells` is the number of equal cells that upright lines divide the box into."""
    level = _find_lines(darkness, np.array([frame.top, frame.bottom]), frame.left, frame.right)
    top, bottom = (float(line.rows.mean()) for line in level)
    upright = _find_lines(darkness.T, np.linspace(frame.left, frame.right, cells + 1), top, bottom)
    printed = np.zeros_like(darkness)
    for line in level:
        line.draw(printed)
    for line in upright:
        line.draw(printed.T)
    row, column = np.ogrid[: darkness.shape[0], : darkness.shape[1]]
    depth = np.minimum(
        np.minimum(row - level[0].rows, level[1].rows - row),
        np.minimum(column - upright[0].rows[:, None], upright[-1].rows[:, None] - column),
    )
    left = np.clip(darkness - printed, 0, 1)
    found = all(line.profile[REACH] > LEAST_DARKNESS for line in (*level, upright[0], upright[-1]))
    return Unframed(left, darkness, depth / PIXELS_PER_MM, found, [float(line.rows.mean()) for line in upright])


@dataclass(frozen=True, eq=False)
class _Line:
    """A nearly level printed line. An upright one is a level line of the transposed picture."""

    rows: NDArray[np.float64]
    """Its row in each column of the picture."""
    columns: NDArray[np.int_]
    """The columns that it covers."""
    profile: Darkness
    """Its usual darkness, from `REACH` above it to `REACH` below."""

    def draw(self, picture: Darkness) -> None:
        band = np.arange(max(0, int(self.rows.min()) - REACH), min(len(picture), int(self.rows.max()) + REACH + 2))
        distance = band[:, None] - self.rows[self.columns]
        own = np.interp(distance, np.arange(-REACH, REACH + 1), self.profile, left=0, right=0)
        # Toner is uneven and a scanned edge is ragged, so a little more than the line is taken away.
        place = np.ix_(band, self.columns)
        picture[place] = np.maximum(picture[place], 1.2 * ndimage.maximum_filter1d(own, 3, axis=0))


def _find_lines(darkness: Darkness, rows: NDArray[np.float64], start: float, end: float) -> list[_Line]:
    """Parallel lines are first moved together, so that a stroke beside one of them is not taken for it."""
    shifts = np.arange(-SEARCH, SEARCH + 1)
    seen = _sample(darkness, (shifts[:, None] + rows)[..., None], np.linspace(start, end, 32))
    shift = shifts[(np.sqrt(seen).mean(axis=2).min(axis=1) - 0.003 * np.abs(shifts)).argmax()]
    slack = min(SEARCH, round(1 + 0.03 * max(end - start, np.ptp(rows))))
    return [_find_line(darkness, row + shift, start, end, slack) for row in rows]


def _find_line(darkness: Darkness, row: float, start: float, end: float, slack: int) -> _Line:
    """The straight line near a row that is darkest all the way from one column to another."""
    width = darkness.shape[1]
    along = np.linspace(start, end, 32)
    tilts, shifts = np.linspace(-1, 1, 9) * min(pixels(1), 0.02 * (end - start)), np.arange(-slack, slack + 1)
    rows = row + shifts[:, None, None] + tilts[:, None] * np.linspace(-1, 1, len(along))
    # The root favours a thin line that is always there over heavy writing that sometimes is.
    score = np.sqrt(_sample(darkness, rows, along)).mean(axis=2) - 0.003 * np.abs(shifts)[:, None]
    shift, tilt = np.unravel_index(score.argmax(), score.shape)
    best = rows[shift, tilt]
    profile = np.quantile(_sample(darkness, best + np.arange(-REACH, REACH + 1)[:, None], along), 0.6, axis=1)
    # Blur only fades with distance: whatever grows darker again is writing.
    profile[REACH + 1 :] = np.minimum.accumulate(profile[REACH + 1 :])
    profile[REACH - 1 :: -1] = np.minimum.accumulate(profile[REACH - 1 :: -1])
    covered = np.arange(max(0, int(start) - SEARCH), min(width, int(end) + SEARCH + 1))
    return _Line(np.interp(np.arange(width), along, best), covered, profile)


def _sample(darkness: Darkness, rows: NDArray[np.float64], columns: NDArray[np.float64]) -> Darkness:
    return np.asarray(ndimage.map_coordinates(darkness, np.broadcast_arrays(rows, columns), order=1))
