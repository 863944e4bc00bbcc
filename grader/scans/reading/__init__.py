"""Reading one box of handwriting, blind: what it says, and every reason to doubt that."""

from bayesquiz.grader.scans.reading.ids import read_id
from bayesquiz.grader.scans.reading.ink import has_ink
from bayesquiz.grader.scans.reading.numbers import read_number
from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM, BoxPicture, BoxReading, Doubt, Frame, Tick
from bayesquiz.grader.scans.reading.ticks import read_tick

__all__ = [
    "PIXELS_PER_MM",
    "BoxPicture",
    "BoxReading",
    "Doubt",
    "Frame",
    "Tick",
    "has_ink",
    "read_id",
    "read_number",
    "read_tick",
]
