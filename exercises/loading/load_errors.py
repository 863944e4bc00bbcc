"""The errors of one file, gathered so that an author hears of them all at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bayesquiz.grader.errors import Errors, InputError

Where = tuple[str | int, ...]


@dataclass
class LoadErrors(Errors):
    """Loading goes on past an error, with a stand-in for what it could not read.

    This remembers the stand-ins, so that no later error is reported which only follows from one.
    """

    unread: set[Where] = field(default_factory=set)
    """The places that hold a stand-in."""
    lost_names: set[str] = field(default_factory=set)
    """Names that the file may give to values in what could not be read."""

    def copy(self) -> "LoadErrors":
        return LoadErrors(dict(self.found), set(self.unread), set(self.lost_names))

    def is_unread(self, where: Where) -> bool:
        """Whether this place is in a stand-in, or holds one."""
        return any(place[: len(where)] == where[: len(place)] for place in self.unread)

    def refuse(self, where: Where, error: InputError, data: object = None) -> None:
        """Gathers the error, and goes on without the `data` that is written here."""
        with self.at(where):
            raise error
        self.unread.add(where)
        self.lost_names.update(_names_in(data))

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        """Gathers an error about this place, unless an earlier one explains it."""
        try:
            yield
        except InputError as error:
            if not self.is_unread(where):
                self.add(error)


def _names_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield from re.findall(r"(\w+)\s*=", data)
    elif isinstance(data, list):
        for item in data:
            yield from _names_in(item)
    elif isinstance(data, dict):
        yield from data
        yield from _names_in(list(data.values()))
