"""Reading each kind of box."""

import re
from collections.abc import Mapping, Sequence

from bayesquiz.grader.scans.reading.ink import crop, find_ink
from bayesquiz.grader.scans.reading.picture import BoxPicture, BoxReading, Doubt, Tick
from bayesquiz.grader.scans.reading.recogniser import recognise
from bayesquiz.grader.scans.reading.spelling import DIGITS, NUMBER, NUMBER_ALPHABET, spellings


def has_ink(picture: BoxPicture) -> bool:
    """Whether anything is written in a box or beside it, however faintly."""
    ink = find_ink(picture)
    return bool((ink.inside | ink.outside).sum() > 20)


def read_number(picture: BoxPicture) -> BoxReading:
    """Read a whole number, a decimal, a fraction or a percentage."""
    return _read(picture, NUMBER_ALPHABET, NUMBER)


def read_id(cells: Sequence[BoxPicture], characters: str = "0123456789") -> BoxReading:
    """Read an id that is written one character to a box, out of the `characters` that the class's ids use."""
    alphabet = {each: each for each in characters} if not characters.isdigit() else DIGITS
    readings = [_read(cell, alphabet, re.compile(".")) for cell in cells]
    doubts = tuple(dict.fromkeys(doubt for reading in readings for doubt in reading.doubts))
    return BoxReading("".join(each.text for each in readings), min(each.confidence for each in readings), doubts)


def read_tick(picture: BoxPicture) -> Tick:
    """Say how a box to tick is marked."""
    return Tick.TICKED if find_ink(picture).inside.sum() > 10 else Tick.EMPTY


def _read(picture: BoxPicture, alphabet: Mapping[str, str], form: re.Pattern[str]) -> BoxReading:
    ink = find_ink(picture)
    doubts = (Doubt.OUTSIDE,) if ink.outside.sum() > 20 else ()
    if ink.inside.sum() <= 20:
        return BoxReading(doubts=doubts)
    texts = spellings(recognise(crop(ink.darkness, ink.inside), alphabet, margin=0.1, stretch=0.8), "".join(alphabet))
    confidence, text = max(((chance, text) for text, chance in texts.items() if form.fullmatch(text)), default=(0, ""))
    return BoxReading(text, confidence, doubts if confidence > 0.6 else (*doubts, Doubt.UNCLEAR))
