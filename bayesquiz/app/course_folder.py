"""The folder that the app was started in, and the sets that it holds."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.safety import is_within
from bayesquiz.exercises.model.course import Course, course_in
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder


class CourseFolder:
    """A course's folder. It is looked at afresh on each request, since other programs change it too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: dict[str, HeldSet] = {}
        self._lock = Lock()

    @property
    def settings(self) -> Course | None:
        """Its course file, if it has one that can be read."""
        with suppress(InputError):
            return course_in(self.path)
        return None

    @property
    def title(self) -> str:
        return settings.title if (settings := self.settings) else self.path.name

    def sets(self) -> dict[str, HeldSet]:
        """By the name that each has in links: those that the course file lists, and then any others."""
        listed = settings.set_names if (settings := self.settings) else []
        paths = [*(self.path / name for name in listed), *sorted(self.path.glob("*/"))]
        made = [path.resolve() for path in paths if is_within(self.path, path) and _is_set(path)]
        named = {"~".join(path.relative_to(self.path).parts): path for path in made if path != self.path}
        with self._lock:
            self._held = {name: self._held.get(name) or HeldSet(name, path, self.path) for name, path in named.items()}
            return self._held


def _is_set(path: Path) -> bool:
    with suppress(OSError):
        return SetFolder(path).record.is_file()
    return False
