"""Text as its author meant it, whichever editor and keyboard it came from."""

import re
import unicodedata
from pathlib import Path

from bayesquiz.exercises.document.markers import RESERVED
from bayesquiz.grader.errors import InputError

_MARKERS = re.compile(r"^(?:[-#*+>: \t\xa0]|\d+[.)])+", re.MULTILINE)


def as_meant(text: str, path: Path) -> str:
    if "\0" in text or RESERVED.search(text):
        raise InputError("is not plain text; notes are a Markdown file or a notebook", path)
    text = re.sub("\r\n?", "\n", unicodedata.normalize("NFC", text))
    # A no-break space after # or a bullet, as some keyboards type it, would undo the heading or the list.
    return _MARKERS.sub(lambda markers: markers[0].replace("\xa0", " "), text)
