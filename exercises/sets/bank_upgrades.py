"""Loading the quiz of an existing set, when an upgrade may have changed the bank's templates since it was made."""

from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import msgspec

from bayesquiz.exercises.loading.fields import ExerciseSpec
from bayesquiz.exercises.model.exercise import DEFAULT_DIGITS, Exercise
from bayesquiz.exercises.model.quiz import Quiz, load_exercise, read_quiz_spec, read_settings
from bayesquiz.exercises.sets.correction import can_correct
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, StoredExercise


def load_quiz_of(record: Record, path: Path, notices: list[Notice], *, keep_numbers: bool) -> Quiz:
    """The quiz with the record's copies of bank templates. A correction takes the bank's own if they still fit."""
    spec, source = read_quiz_spec(path)
    digits, exercises, kept = spec.digits or DEFAULT_DIGITS, [], []
    for at, (entry, stored) in enumerate(zip_longest(spec.exercises, record.exercises[: len(spec.exercises)])):
        use, used_at = ExerciseSpec(template=entry) if isinstance(entry, str) else entry, source.within("exercises", at)
        if not (stored and _is_from_bank(stored, use)):
            exercises.append(load_exercise(use, used_at, path.parent, at + 1, digits))
            continue
        # The bank may no longer have this template, or the draws and parts that the quiz names.
        with suppress(InputError):
            present = load_exercise(use, used_at, path.parent, at + 1, digits)
            # Compared as JSON, in which the order of parts counts.
            is_same = msgspec.json.encode(present.stored().template) == msgspec.json.encode(stored.template)
            if is_same or (keep_numbers and can_correct(record, at, present)):
                exercises.append(present)
                continue
        exercises.append(Exercise(Exercise.restored(stored, at + 1).template, use, used_at, at + 1, digits))
        kept.append(stored.name)
    if kept:
        changed = some_of(dict.fromkeys(kept))
        notices.append(Notice("correction", f"The bank has changed {changed}; this set goes on with its own copy."))
    return Quiz(spec, source, read_settings(spec, source, record.quiz), tuple(exercises))


def _is_from_bank(stored: StoredExercise, use: ExerciseSpec) -> bool:
    """A teacher's own file is named with its ending, which a template's name lacks."""
    return stored.name == str(stored.use["template"]) == use.template
