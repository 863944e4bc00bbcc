"""A set that stays open between requests."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import bayesquiz
from bayesquiz.app.quiz_files import quiz_of
from bayesquiz.app.safety import is_within
from bayesquiz.app.watching import Stamp, Watched, stamp_of
from bayesquiz.commands.make import Made
from bayesquiz.commands.open_set import OpenSet
from bayesquiz.commands.views import Graded
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.progress import Progress
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.record import Record, load_record
from bayesquiz.grader.results import history
from bayesquiz.grader.results.saved_marks import load_marks

KEPT_ELSEWHERE = (
    "This set was marked from files that are not in the course's folder. "
    "To go on with it here, drop those files in under Collect."
)
_MARKED_AT_ONCE = 100
"""So many students are marked in about the time that a page may take."""


class _Written(NamedTuple):
    """Results that the app wrote, and how to tell that they still hold."""

    graded: Graded
    inputs: Stamp
    outputs: Stamp
    until: datetime | None
    """The next deadline: feedback changes once it has passed."""


class HeldSet:
    """One of the course's sets, with its marks kept in memory for as long as its files stay the same."""

    def __init__(self, name: str, path: Path, course: Path, progress: Progress) -> None:
        self.name = name
        self.folder = SetFolder(path)
        self.lock = RLock()
        """Held by whichever request is reading its marks or changing its files."""
        self._course, self._progress = course, progress
        self._record = Watched(lambda: load_record(self.folder), self.folder.record)
        self._named = Watched(self._named_last_time, self.folder.results / ResultFile.MARKS)
        self._last_run = Watched(lambda: history.load_run(self.folder.results), self.folder.results / history.FILE)
        self._open: tuple[list[Path], OpenSet] | None = None
        self._last_opened: tuple[Stamp, Stamp] | None = None
        """Its record and submissions when a request last finished with its marks."""
        self._last_version: object = None
        self._written: _Written | None = None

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

    @property
    def is_followup(self) -> bool:
        with suppress(InputError):
            return bool(self.record.follows_up)
        return False

    @property
    def has_work(self) -> bool:
        return bool(self._last_run.value or self.submissions or any(self.folder.decisions.glob("[!.]*")))

    @property
    def listed_as(self) -> str:
        """Its name in the course file."""
        return self.folder.path.relative_to(self._course).as_posix()

    @property
    def quiz(self) -> Path | None:
        """The file that it was made from, if that can still be told."""
        with suppress(InputError):
            return quiz_of(self._course, self.folder.path.name, self.record)
        return None

    @property
    def submissions(self) -> list[Path]:
        """Its own folder of them, and whatever else in the course `grade` was last given."""
        paths = dict.fromkeys((self.folder.submissions, *self._named.value))
        return [path for path in paths if path.exists() and is_within(self._course, path)]

    @property
    def is_kept_elsewhere(self) -> bool:
        """It has marks for work, and none of that work is in the course's folder."""
        last = None if self.submissions else self._last_run.value
        return bool(last and last.had_submissions)

    @property
    def is_slow_to_open(self) -> bool:
        """Many students have yet to be marked, even if another request has begun on them."""
        with suppress(InputError):
            if len(self.record.sheets) > _MARKED_AT_ONCE and self.has_work:
                last, (record, sent) = self._last_opened, self._to_mark()
                return not last or last[0] != record or len(sent - last[1]) > _MARKED_AT_ONCE
        return False

    def _to_mark(self) -> tuple[Stamp, Stamp]:
        return stamp_of(self.folder.record), stamp_of(*self.submissions)

    @contextmanager
    def opened(self) -> Iterator[OpenSet]:
        """The set as its files are now. Other requests for it wait until the block ends."""
        with self.lock, ExitStack() as afterwards:
            paths = self.submissions
            week = self._open[1] if self._open and self._open[0] == paths else None
            if week:
                week.refresh()
            # Looking at every file again would be a seventh of the wait after each decision.
            version = week and week.work_version
            if not version or version != self._last_version:
                afterwards.callback(self._note_opened, self._to_mark(), version)
            if self.is_kept_elsewhere:
                raise InputError(KEPT_ELSEWHERE)
            week = week or bayesquiz.open_set(self.folder.path, *paths, progress=self._progress)
            self._open = paths, week
            yield week

    def _note_opened(self, stamps: tuple[Stamp, Stamp], version: object) -> None:
        self._last_opened, self._last_version = stamps, version

    def make(self, **options: Any) -> Made:
        """Run `make` again with the set's quiz, and these of its options."""
        with self.lock:
            if not (quiz := self.quiz):
                raise InputError(f"No quiz file in the course's folder is called {self.title!r}; put it back there.")
            return bayesquiz.make(quiz, out=self.folder.path, progress=self._progress, **options)

    def inputs(self) -> Stamp:
        """Of all that its marks depend on."""
        return stamp_of(self.folder.record, self.folder.decisions, *self.submissions)

    def stamp(self) -> Stamp:
        """Of its inputs, and of its results."""
        return self.inputs() | stamp_of(self.folder.results / ResultFile.GRADES)

    def current_results(self) -> Graded | None:
        """What the app last wrote, unless anything has changed since."""
        last = self._written
        if not last or (last.until and datetime.now(UTC) > last.until):
            return None
        return last.graded if (last.inputs, last.outputs) == (self.inputs(), stamp_of(self.folder.results)) else None

    def results(self, *, replace: bool = False) -> Graded:
        """The results as they are now, which are written first if need be."""
        with self.opened() as week:
            if graded := self.current_results():
                return graded
            inputs, until = self.inputs(), _next_deadline(week)
            graded = week.write_results(replace=replace)
            self._written = _Written(graded, inputs, stamp_of(self.folder.results), until)
            return graded

    def bring_up_to_date(self) -> None:
        """For whatever reads the saved marks of several sets: write the results, but only if they are stale."""
        with self.lock:
            if self.is_kept_elsewhere or not self.has_work:
                return
            saved = self.saved()
            was_open = saved.marked_at and saved.is_past_due(datetime.now(UTC)) != saved.is_past_due(saved.marked_at)
            if not saved.marks or was_open or any(saved.staleness()):
                self.results()

    def saved(self) -> MarkedSet:
        """With the marks that were last written, by the app or by `grade`."""
        with self.lock:
            return MarkedSet.load(self.name, self.folder)

    def _named_last_time(self) -> list[Path]:
        with suppress(InputError):
            names = load_marks(self.folder.results).made_from
            paths = (Path(os.path.normpath(self.folder.path / name)) for name in names)
            return [path for path in paths if path not in (self.folder.path, self.folder.decisions)]
        return []


def _next_deadline(week: OpenSet) -> datetime | None:
    marked, now = week.marking.marked, datetime.now(UTC)
    quiz = marked.record.quiz
    on_time_until = quiz.due and quiz.due + (quiz.late.grace if quiz.late else timedelta())
    times = (on_time_until, *(each.open_until for each in marked.scored))
    return min((time for time in times if time and time > now), default=None)
