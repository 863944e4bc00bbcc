"""Which files of a folder stay off its site. One rule serves for pages and for the files that they link to."""

import re
from collections.abc import Iterable
from pathlib import Path

from bayesquiz.exercises.selfcheck.lecture.hidden import PEOPLE
from bayesquiz.grader.errors import InputError

_PRIVATE = re.compile(
    r"\b(?:(?:hw|ps|lab|week)?(?:solution|soln?|key)|answer(?: ?key)?|mark(?:ing)? ?scheme|marking|rubric"
    r"|grade(?:book)?s|gradebook|roster|private|secret|confidential|internal|unpublished|draft"
    rf"|exam|examination|mid ?term|resit|test(?= \d)|final(?=s?(?: \d+)*$)|{PEOPLE})s?\b|\bmarks\b"
)
_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W\d_A-Z]+|[A-Z]|\d+")


def private_word(path: Path) -> str:
    """The word of its name or of a folder's, as in hw1-key.md or Exams/a.pdf, that says it is not for students."""
    names = (" ".join(_WORD.findall(name)).lower() for name in (*path.parent.parts, path.stem))
    return next((found[0] for name in names if (found := _PRIVATE.search(name))), "")


class Withholding:
    """`publish` holds the files and folders that the teacher wants on the site, whatever they are called."""

    def __init__(self, folder: Path, publish: Iterable[str | Path] = ()) -> None:
        self._folder = folder
        self._wanted = [self._found(Path(name)) for name in publish]

    def _found(self, name: Path) -> Path:
        for path in ((self._folder / name).resolve(), name.resolve()):
            if path.exists() and self._folder.resolve() in path.parents:
                return path
        raise InputError(f"is given to `publish`, but is not in {self._folder}", name, options=["publish"])

    def is_wanted(self, file: Path) -> bool:
        return any(map(file.resolve().is_relative_to, self._wanted))

    def by_name(self, file: Path) -> str:
        """Why its name keeps it off the site, if it does. A shortcut is also judged by the file that it leads to."""
        if self.is_wanted(file):
            return ""
        top, real = self._folder.resolve(), file.resolve()
        for path in (file.relative_to(self._folder), *([real.relative_to(top)] if real.is_relative_to(top) else [])):
            if word := private_word(path):
                return f"the word {word!r} suggests that it is not for students"
            if any(part.startswith(("_", ".", "~")) for part in path.parts):
                return "its name, or its folder's, starts with _ or a dot"
        return ""
