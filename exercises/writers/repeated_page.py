"""A page that is much the same for every student: its layout is rendered, and its scripts encoded, only once."""

import re
from collections.abc import Mapping

from markupsafe import Markup

_GAP = re.compile(r"<gap (\w+)>")


def gap(name: str) -> Markup:
    """Stands in a layout for what differs between students. Nobody's text can spell one, since its < is escaped."""
    return Markup(f"<gap {name}>")


class RepeatedPage:
    """A rendered layout that has gaps."""

    def __init__(self, html: str) -> None:
        first, *rest = _GAP.split(html)
        self._first = first.encode()
        self._rest = [(name, after.encode()) for name, after in zip(rest[::2], rest[1::2], strict=True)]

    def filled(self, html_of: Mapping[str, str]) -> bytes:
        """The file, given the HTML for each gap."""
        pieces = [self._first]
        for name, after in self._rest:
            pieces += (html_of[name].encode(), after)
        return b"".join(pieces)
