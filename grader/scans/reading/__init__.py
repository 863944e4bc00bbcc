"""Reading one box of handwriting, blind: what it says, and every reason to doubt that."""

from bayesquiz.grader.scans.reading.boxes import has_ink, read_id, read_number, read_tick
from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM, BoxPicture, BoxReading, Doubt, Frame, Tick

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
