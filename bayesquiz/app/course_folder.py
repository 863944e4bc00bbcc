"""The folder that the app was started in, and the sets that it holds."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from threading import Lock, RLock

from bayesquiz.app.activity import Activity
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.quiz_files import Fields, quizzes_in
from bayesquiz.app.safety import is_within
from bayesquiz.app.watching import Watched
from bayesquiz.app.yaml_editing import edited
from bayesquiz.commands.demo import SIMULATED
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.course import COURSE_FILE, Course, course_from, course_in
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, read_bytes, write_whole
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.roster.students import Roster


class CourseFolder:
    """A course's folder. It is looked at afresh on each request, since other programs change it too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / COURSE_FILE
        self.earlier = path / "earlier"
        """Where a roster or a quiz goes when the app replaces it."""
        self.activity = Activity()
        self.unread_notices: list[str] = []
        self.lock = RLock()
        """Held by whichever request is changing the course's own files."""
        self._course = Watched(lambda: course_in(path), self.file)
        self._rosters: dict[object, Watched[Roster]] = {}
        self._held: dict[str, HeldSet] = {}
        self._finding_sets = Lock()

    @property
    def is_new(self) -> bool:
        return not (self.file.exists() or self.sets() or quizzes_in(self.path))

    @property
    def is_simulated(self) -> bool:
        return any((folder / SIMULATED).exists() for folder in (self.path, self.path.parent))

    def read_settings(self) -> Course | None:
        """Its course file, if it has one."""
        return self._course.value

    @property
    def settings(self) -> Course | None:
        """Its course file, if it has one that can be read."""
        with suppress(InputError):
            return self.read_settings()
        return None

    @property
    def title(self) -> str:
        if settings := self.settings:
            return settings.title
        return "bayesquiz" if self.is_new else self.path.name

    @property
    def roster_file(self) -> Path | None:
        return settings.roster if (settings := self.settings) else None

    def roster(self) -> Roster | None:
        """The class list that the course file names, if it names one."""
        if not ((settings := self.settings) and (path := settings.roster)):
            return None
        watched = Watched(lambda: read_roster(path, settings.zone), path)
        return self._rosters.setdefault((path, settings.zone), watched).value

    def readable_roster(self) -> Roster | None:
        """For pages that leave it to the class list's own to say what is wrong with it."""
        with suppress(InputError):
            return self.roster()
        return None

    def sets(self) -> dict[str, HeldSet]:
        """By the name that each has in links: those that the course file lists, and then any others."""
        listed = settings.set_names if (settings := self.settings) else []
        paths = [*(self.path / name for name in listed), *sorted(self.path.glob("*/"))]
        made = [path.resolve() for path in paths if SetFolder(path).is_made and is_within(self.path, path)]
        named = {"~".join(path.relative_to(self.path).parts): path for path in made if path != self.path}
        with self._finding_sets:
            self._held = {
                name: self._held.get(name) or HeldSet(name, path, self.path, self.activity.report)
                for name, path in named.items()
            }
            return self._held

    def read_ahead(self) -> None:
        """Load what the first page shows of every set, which takes a moment in a large course."""
        with suppress(InputError, OSError):
            self.roster()
        for held in self.sets().values():
            _ = held.quiz

    def fields(self) -> Fields:
        """Those of the course file, or of a new one."""
        if self.read_settings():
            return dict(read_yaml(self.file)[0])
        if self.file.exists():
            raise InputError("is a quiz or a template, and the course needs that name; rename it", self.file)
        return {"title": self.path.name, "groups": {"Homework": {"weight": "100%", "sets": []}}}

    @contextmanager
    def editing(self, *, keeps_earlier: bool = False) -> Iterator[Fields]:
        """Gives the course file's fields to change. They are saved, unless they would not make a course."""
        with self.lock:
            yield (fields := self.fields())
            course_from(self.file, fields)
            text = edited(self.file, fields)
            if keeps_earlier:
                self.save(self.file, text.encode())
            else:
                write_whole(self.file, text, durable=True)

    def take_notices(self) -> list[str]:
        notices, self.unread_notices = self.unread_notices, []
        return notices

    def keep_earlier(self, path: Path, stem: str = "") -> None:
        """Copy a file that is about to be replaced or removed."""
        if path.is_file():
            write_whole(self.earlier_place(stem or path.stem, path.suffix), read_bytes(path), durable=True)

    def save(self, path: Path, content: bytes) -> None:
        """Write one of the course's files, keeping a copy of what it replaces."""
        if not path.exists() or read_bytes(path) != content:
            self.keep_earlier(path)
            write_whole(path, content, durable=True)

    def earlier_place(self, stem: str, ending: str = "") -> Path:
        make_folder(self.earlier)
        return self.earlier / f"{stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}{ending}"

    def free_name(self, title: str) -> str:
        """For a new quiz and its set: a name like the title, which no file or folder has."""
        words = "".join(char if char.isalnum() else " " for char in title.lower()[:50]).split()
        taken = (*(path.stem for path in self.path.iterdir()), "course", "term", "roster", self.earlier.name)
        stem = FileNames().add("-".join(words) or "quiz")
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(name for name in names if name.casefold() not in map(str.casefold, taken))

    def count_towards_term(self, name: str, group: str) -> None:
        """List a new set in that group of the course, unless it is listed already."""
        if (settings := self.settings) and name not in settings.set_names:
            with self.editing() as fields:
                if found := (fields.get("groups") or {}).get(group):
                    found["sets"] = [*listed_sets(found), name]


def listed_sets(group: Fields) -> list[str | Fields]:
    """A group's `sets` as a list, however they were written."""
    written = group.get("sets") or []
    return [name.strip() for name in written.split(",")] if isinstance(written, str) else written
