"""What the reader is given, and what it says."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PIXELS_PER_MM = 8
"""The scale of every picture that is read: about 200 dots an inch."""

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Darkness = NDArray[np.float32]
"""How much of the paper's light each pixel has lost: 0 is bare paper, and 1 is black."""


def pixels(millimetres: float) -> int:
    return round(millimetres * PIXELS_PER_MM)


class Frame(NamedTuple):
    """The middle of a box's four printed lines, in pixels from the picture's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, eq=False)
class BoxPicture:
    """A box cut from a straightened page, with a margin of at least 2 mm around it, at `PIXELS_PER_MM`."""

    grey: Grey
    frame: Frame
    """Where the box should be. It may be a millimetre away."""
    printed: Mask | None = None
    """Where the margin holds other boxes or large print, which are passed over. Ordinary text need not be marked."""


class Doubt(StrEnum):
    """A reason why a person must look at a box, whatever it seems to say."""

    CROSSED_OUT = "crossed out"
    SECOND_ANSWER = "second answer"
    OUTSIDE = "outside the box"
    FAINT = "faint"
    UNCLEAR = "unclear"
    NO_FRAME = "box not found"


def those_that_hold(doubts: dict[Doubt, bool]) -> tuple[Doubt, ...]:
    return tuple(doubt for doubt, holds in doubts.items() if holds)


@dataclass(frozen=True)
class BoxReading:
    """What a box says, read without knowing what it should say."""

    text: str = ""
    """The best reading, even when in doubt. A stacked fraction is given with a slash."""
    confidence: float = 1.0
    """From 0 to 1: for putting boxes in order. Where it is too low to rely on, `doubts` says so."""
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def blank(self) -> bool:
        """Nothing is written in the box or beside it."""
        return self.sure and not self.text


class Tick(StrEnum):
    """What a box to tick holds. A filled box may be a choice, or a choice taken back."""

    EMPTY = "empty"
    TICKED = "ticked"
    CROSSED = "crossed"
    FILLED = "filled"
    UNSURE = "unsure"
