"""Where a printed sheet has its boxes, as the record keeps it. Lengths are millimetres from a page's top left."""

from typing import Literal

from msgspec import Struct

Role = Literal["number", "cell", "line", "writing", "sketch", "tick", "id"]
"""A `cell` is for a number in a table, and a `line` for several numbers or a formula."""


class Area(Struct, frozen=True, array_like=True):
    """One box. A choice has one for each option, and a student's id one for each character, all in order."""

    label: str
    """The blank's; empty for the id."""
    role: Role
    left: float
    top: float
    width: float
    height: float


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
