"""Students' ids as file names that are safe on every system."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

_MOST_BYTES = 100
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class FileNames:
    """Gives each id a name of its own, even where the system ignores case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        # class.html stands beside the sheets.
        self._taken = {"class", *(name.casefold() for name in taken)}

    def add(self, identifier: str) -> str:
        name = re.sub(r"[^\w@+.-]+|\.{2,}", "_", unicodedata.normalize("NFC", identifier))
        name = name.encode()[:_MOST_BYTES].decode(errors="ignore").strip("._-+@")
        if _DEVICES.fullmatch(name):
            name = f"_{name}"
        while not name or name.casefold() in self._taken:
            name = f"{name or 'student'}-{blake2b(identifier.encode(), digest_size=3).hexdigest()}"
        self._taken.add(name.casefold())
        return name
