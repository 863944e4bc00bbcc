"""The QR code in each corner of a page. It says which page this is, and nothing of what is asked on it."""

import re
from collections.abc import Collection, Mapping
from hashlib import blake2b
from typing import NamedTuple

from bayesquiz.grader.scans.layout import Layout, Printing

SIDE, FROM_EDGE = 11.0, 7.0
"""In millimetres. Printers cannot reach the outer 5 or 6."""

PDF_END, CODES_FOLLOW = b"\n%%EOF", b"\n%corner codes "
"""A sheet's file has its codes after its first end, under a comment that gives the first of them."""

# As many digits as the smallest QR code holds when a quarter of it may be lost.
_DIGITS = re.compile(r"([0-9]{5})([0-9]{14})([0-9]{3})([0-9]{5})")


class PageCode(NamedTuple):
    """What a page's four codes all say."""

    set_number: str
    printing: str
    """A key of the record's `printings`."""
    page: int
    """From 1."""
    serial: int = 0
    """Tells apart the papers that the printer's file has of one coded copy. It is 0 on any other page."""

    @property
    def text(self) -> str:
        return f"{self.set_number}{self.printing}{self.page:03}{self.serial:05}"


class PrintedSet(NamedTuple):
    """What the record says of a set's pages."""

    number: str
    printings: Mapping[str, Printing]
    layouts: Mapping[str, Layout]
    coded: Collection[str]
    """The owners of the sheets that are coded copies."""
    id_characters: str
    """All that the class's ids use."""
    files: Mapping[str, str]
    """What each owner's sheet is called in the handout."""

    def layout(self, code: PageCode) -> Layout | None:
        """None for a page that is not on record."""
        printing = self.printings.get(code.printing) if code.set_number == self.number else None
        layout = self.layouts[printing.layout] if printing else None
        return layout if layout and 1 <= code.page <= len(layout.pages) else None

    def is_coded(self, code: PageCode) -> bool:
        return self.printings[code.printing].owner in self.coded


def parse_code(text: str) -> PageCode | None:
    """None for any other QR code."""
    found = _DIGITS.fullmatch(text)
    return PageCode(found[1], found[2], int(found[3]), int(found[4])) if found else None


def first_code(pdf: bytes) -> PageCode | None:
    """That of the first page of a sheet's own file."""
    return parse_code(pdf.partition(PDF_END + CODES_FOLLOW)[2].partition(b"\n")[0].decode("latin-1"))


def set_number(set_id: str) -> str:
    return _digits(5, set_id)


def printing_number(set_id: str, printing: Printing) -> str:
    return _digits(14, set_id, printing.owner, printing.fingerprint, printing.layout)


def corners(layout: Layout) -> list[tuple[float, float]]:
    """The left and top of each code, clockwise from the page's top left."""
    right, bottom = layout.width - FROM_EDGE - SIDE, layout.height - FROM_EDGE - SIDE
    return [(FROM_EDGE, FROM_EDGE), (right, FROM_EDGE), (right, bottom), (FROM_EDGE, bottom)]


def _digits(count: int, *texts: str) -> str:
    digest = blake2b("\n".join(texts).encode(), digest_size=16).digest()
    return f"{int.from_bytes(digest) % 10**count:0{count}}"
