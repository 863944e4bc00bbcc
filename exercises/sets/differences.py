"""How a quiz differs from the set that was made from it, in words for its teacher."""

from collections.abc import Iterator
from typing import NamedTuple

from bayesquiz.exercises.model.quiz import Quiz
from bayesquiz.exercises.sets.correction import changed_fields
from bayesquiz.exercises.writers.messages import counted, deadline, when_due
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.record import Record, Settings, StoredExercise

_OTHER_SETTINGS = {
    "instructions": "instructions",
    "credits": "credit for following through or rounding",
    "hints": "hints",
    "paper": "paper size",
    "cover": "cover page",
    "room": "room to work",
}


class Differences(NamedTuple):
    """A sentence for each thing that running `make` again would change."""

    free: list[str]
    corrections: list[str]
    """Changes to the exercises themselves, which are taken only with `keep_numbers`."""


def differences(record: Record, quiz: Quiz) -> Differences:
    found = Differences(list(changed_settings(record.quiz, quiz.settings)), [])
    if len(quiz.exercises) != len(record.exercises) or quiz.alternatives != record.alternatives:
        found.corrections.append("The list of exercises is different.")
        return found
    for number, (old, exercise) in enumerate(zip(record.exercises, quiz.exercises, strict=True), 1):
        new = exercise.stored()
        if changed_fields(old, new):
            found.corrections.append(f"Exercise {number} ({exercise.template.spec.title}) has been edited.")
        if (now := _worth(new)) != (was := _worth(old)):
            found.free.append(f"Exercise {number} is worth {counted(now, 'point')}, not {was}.")
    return found


def changed_settings(old: Settings, new: Settings) -> Iterator[str]:
    if new.title != old.title:
        yield f"The title is “{new.title}”, not “{old.title}”."
    if new.due != old.due:
        yield f"The deadline is {_deadline(new)}. It was {_deadline(old)}."
    if new.late != old.late:
        yield f"The late rule is {_late_rule(new)}. It was {_late_rule(old)}."
    if old.timezone and new.timezone != old.timezone:
        yield f"The time zone is {new.timezone}, not {old.timezone}."
    if others := [words for name, words in _OTHER_SETTINGS.items() if getattr(new, name) != getattr(old, name)]:
        yield f"These have changed: {'; '.join(others)}."


def _deadline(settings: Settings) -> str:
    return deadline(settings.due, settings.zone) if settings.due else "not set"


def _late_rule(settings: Settings) -> str:
    rule = "".join(when_due(settings, None)[1:])
    return f"“{rule.removesuffix('.')}”" if rule else "not set"


def _worth(exercise: StoredExercise) -> str:
    return points_text(sum((blank.points for blank in exercise.scheme.blanks), Q(0)))
