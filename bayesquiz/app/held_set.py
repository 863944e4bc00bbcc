"""A set that stays open between requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

import bayesquiz
from bayesquiz.app.watching import Watched, stamp_of
from bayesquiz.commands.open_set import OpenSet
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record, load_record


class HeldSet:
    """One of the course's sets, with its marks kept in memory for as long as its files stay the same."""

    def __init__(self, name: str, path: Path, course: Path) -> None:
        self.name = name
        self.folder = SetFolder(path)
        self._course = course
        self._lock = RLock()
        self._record = Watched(lambda: load_record(self.folder), self.folder.record)
        self._open: OpenSet | None = None
        self._stamp: object = None

    @property
    def record(self) -> Record:
        return self._record.value

    @property
    def title(self) -> str:
        return self.record.quiz.title

    @property
    def label(self) -> str:
        """Its title, or its name if its record is damaged."""
        try:
            return self.title
        except InputError:
            return self.name

    @contextmanager
    def opened(self) -> Iterator[OpenSet]:
        """The set as its files are now. Other requests for it wait until the block ends."""
        with self._lock:
            stamp = stamp_of(self.folder.record, self.folder.submissions, self.folder.decisions)
            if self._open is None or stamp != self._stamp:
                self._open, self._stamp = bayesquiz.open_set(self.folder.path), stamp
            yield self._open
