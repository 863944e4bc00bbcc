"""Taking back a set that nobody has answered, so that its quiz can be changed; and putting it back."""

from pathlib import Path

from bayesquiz.app.course_folder import CourseFolder
from bayesquiz.app.held_set import HeldSet
from bayesquiz.grader.errors import InputError


def discard(folder: CourseFolder, held: HeldSet, quiz: Path) -> None:
    with held.lock:
        if held.has_work:
            raise InputError("Work has been collected for this set, so it stays. Copy its quiz to make another.")
        held.folder.path.rename(folder.earlier_place(quiz.stem))


def discarded(folder: CourseFolder, quiz: Path) -> dict[str, Path]:
    """The sets that were made from this quiz and taken back, by when that was; the latest first."""
    found = sorted(
        (path for path in folder.earlier.glob("*/") if path.name.rsplit(" ", 2)[0] == quiz.stem), reverse=True
    )
    return {path.name.removeprefix(f"{quiz.stem} "): path for path in found}
