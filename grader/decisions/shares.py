"""Rows by which markers share out the written answers. They change no mark."""

import re
from typing import NamedTuple

from bayesquiz.grader.errors import InputError

MOST_SHARES = 20
SPLIT = "shares"
"""Under `blank`, in the row that says into how many shares each pile is split."""
TAKEN = re.compile(r"share:\s*(.+)", re.IGNORECASE)


class Sharing(NamedTuple):
    """A marker's word that piles are split into so many shares or, with a `label`, that they take one of them."""

    of: int
    label: str = ""
    number: int = 0


def read_sharing(label: str, read_as: str) -> Sharing:
    found = re.fullmatch(r"(\d\d?) of (\d\d?)" if label else r"()(\d\d?)", read_as)
    if not found or not 1 <= int(found[1] or 1) <= int(found[2]) <= MOST_SHARES:
        example = "2 of 3" if label else "3"
        raise InputError(f"there can be from 1 to {MOST_SHARES} shares; under read_as, put something like {example}")
    return Sharing(int(found[2]), label, int(found[1] or 0))
