"""The line that heads a question in a course system, and says in its export which numbers were drawn."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

_CHOICE = "*"
_HEADING = re.compile(r"Variant\s+\d+-([0-9A-F]{12})\s*\(boxes((?:\s+\d+[a-z]+\*?)+)\)", re.IGNORECASE)


class Box(NamedTuple):
    """A place for an answer in a course system's question."""

    label: str
    is_choice: bool


def variant_code(set_id: str, owner: str, fingerprint: str) -> str:
    """A digest, because a sheet's owner may be a student's id and anyone can be dealt its numbers."""
    return blake2b(f"{set_id} {fingerprint} {owner}".encode(), digest_size=6).hexdigest().upper()


def variant_name(exercise: int, code: str) -> str:
    return f"Variant {exercise}-{code}"


def box_list(boxes: Iterable[Box]) -> str:
    """Moodle numbers boxes along a table's rows, while labels run down its columns."""
    return f"(boxes {' '.join(label + _CHOICE * is_choice for label, is_choice in boxes)})"


def read_heading(text: str) -> tuple[str, list[Box]] | None:
    """The code and boxes of a question whose text has a `variant_name` and then a `box_list`."""
    if not (match := _HEADING.search(text)):
        return None
    return match[1].upper(), [Box(word.rstrip(_CHOICE), word.endswith(_CHOICE)) for word in match[2].lower().split()]
