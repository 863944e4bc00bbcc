"""Noticing that files have changed, without reading them all."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from bayesquiz.grader.files.disk import MAX_FILE_BYTES, digest_of

_COARSEST_CLOCK = 3 * 10**9
"""In nanoseconds. Some drives keep times to two seconds."""


class _Stamp(NamedTuple):
    mode: int
    size: int = 0
    written: int = 0
    touched: int = 0
    inode: int = 0


class Watch:
    """Counts the changes to some files and folders. `look` before reading them, so that no change can be missed."""

    def __init__(self) -> None:
        self.version = 0
        self._stamps: dict[str, _Stamp] = {}
        self._recent: dict[str, bytes] = {}
        """Digests of the files that were so new that a second save could leave their times as they were."""

    def look(self, paths: Iterable[Path]) -> None:
        """Raise the version if these, or anything in them, have changed since the last look."""
        now, stamps = time.time_ns(), dict(_stamps(map(str, paths)))
        recent = [
            path
            for path, stamp in stamps.items()
            if abs(now - stamp.written) < _COARSEST_CLOCK and S_ISREG(stamp.mode) and stamp.size <= MAX_FILE_BYTES
        ]
        digests = {path: _digest(path) for path in {*recent, *self._recent} if path in stamps}
        if stamps != self._stamps or any(digests[path] != was for path, was in self._recent.items()):
            self.version += 1
        self._stamps, self._recent = stamps, {path: digests[path] for path in recent}


def _stamps(paths: Iterable[str]) -> Iterator[tuple[str, _Stamp]]:
    """Links are followed, as they are when submissions are read."""
    pending, folders = list(paths), set()
    while pending:
        path = pending.pop()
        try:
            found = os.stat(path)  # noqa: PTH116 - A Path for each of a thousand files costs more than looking at it.
        except (OSError, ValueError):
            yield path, _Stamp(0)
            continue
        if not S_ISDIR(found.st_mode):
            yield path, _Stamp(found.st_mode, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino)
            continue
        yield path, _Stamp(found.st_mode)
        if (real := os.path.realpath(path)) not in folders:
            folders.add(real)
            with suppress(OSError), os.scandir(path) as entries:
                pending += sorted(entry.path for entry in entries)


def _digest(path: str) -> bytes:
    with suppress(OSError):
        return digest_of(Path(path))
    return b""
