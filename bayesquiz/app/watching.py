"""Noticing that files have changed, without reading them."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")
Stamp = frozenset[tuple[str, int, int, int]]


def stamp_of(*paths: Path) -> Stamp:
    """Differs whenever one of these files, or one in these folders, is written, added or removed."""
    return frozenset(each for path in paths for each in _stamps(str(path)))


def _stamps(path: str) -> Iterator[tuple[str, int, int, int]]:
    files = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names]  # noqa: PTH118
    for file in files or [path]:
        with suppress(OSError):
            found = os.stat(file)  # noqa: PTH116
            yield file, found.st_size, found.st_mtime_ns, found.st_ino


class Watched(Generic[T]):
    """What a function reads from some files. It is read again only when they have changed."""

    def __init__(self, read: Callable[[], T], *paths: Path) -> None:
        self._read, self._paths = read, paths
        self._last: tuple[Stamp, T] | None = None
        self._lock = Lock()

    @property
    def value(self) -> T:
        with self._lock:
            stamp = stamp_of(*self._paths)
            if self._last is None or self._last[0] != stamp:
                self._last = stamp, self._read()
            return self._last[1]
