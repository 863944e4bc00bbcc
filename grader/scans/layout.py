"""Where a printed sheet has its boxes, as the record keeps it. Lengths are millimetres from a page's top left."""

from typing import Literal

from msgspec import Struct

Role = Literal["number", "cell", "line", "writing", "sketch", "tick", "id"]
"""A `cell` is for a number in a table, and a `line` for several numbers or a formula."""

_ID_CELL = 7.5


class Area(Struct, frozen=True, array_like=True):
    """One box. A choice has one for each option, in order."""

    label: str
    """The blank's; empty for the id."""
    role: Role
    left: float
    top: float
    width: float
    height: float

    @property
    def cells(self) -> int:
        """An id's box is ruled into one for each character."""
        return round(self.width / _ID_CELL) if self.role == "id" else 1


class Layout(Struct, frozen=True):
    """The size of a sheet's pages, and the boxes on each. Many sheets share one."""

    width: float
    height: float
    pages: tuple[tuple[Area, ...], ...]


class Printing(Struct, frozen=True, array_like=True):
    """A sheet as it was once typeset. It stays on record, since a copy of it may have been printed."""

    owner: str
    fingerprint: str
    layout: str
    """A key of the record's `layouts`."""
