"""The numbers that a teacher asks a page to keep off."""

from collections.abc import Iterable
from pathlib import Path

from bayesquiz.exercises.draws.withheld import Withheld
from bayesquiz.exercises.model.quiz import is_quiz, load_quiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record


def withheld_by(places: Iterable[str | Path], besides: Withheld | None = None) -> Withheld:
    """Each place is a set, whose sheets' numbers are withheld, or a quiz file, whose pinned numbers are.

    They are added to `besides`, if that is given.
    """
    withheld = besides or Withheld()
    for place in map(Path, places):
        if is_quiz(place):
            for exercise in load_quiz(place).exercises:
                withheld.add_pinned(exercise)
        else:
            withheld.add_set(load_record(SetFolder(place)))
    return withheld
