"""Loading the quiz of an existing set, when an upgrade may have changed the bank's templates since it was made."""

from contextlib import suppress
from pathlib import Path

import msgspec

from bayesquiz.exercises.loading.fields import ExerciseSpec
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import Quiz, load_exercise, load_quiz
from bayesquiz.exercises.sets.correction import can_correct
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, StoredExercise


def load_quiz_of(record: Record, path: Path, notices: list[Notice], *, keep_numbers: bool) -> Quiz:
    """The quiz with the record's copies of bank templates. A correction takes the bank's own if they still fit."""
    kept = []

    def load(use: ExerciseSpec, used_at: Source, folder: Path, position: int, digits: int) -> Exercise:
        stored = record.exercises[position - 1] if position <= len(record.exercises) else None
        if not (stored and _is_from_bank(stored, use)):
            return load_exercise(use, used_at, folder, position, digits)
        # The bank may no longer have this template, or the draws and parts that the quiz names.
        with suppress(InputError):
            present = load_exercise(use, used_at, folder, position, digits)
            # Compared as JSON, in which the order of parts counts.
            is_same = msgspec.json.encode(present.stored().template) == msgspec.json.encode(stored.template)
            if is_same or (keep_numbers and can_correct(record, position - 1, present)):
                return present
        kept.append(stored.name)
        return Exercise(Exercise.restored(stored, position).template, use, used_at, position, digits)

    quiz = load_quiz(path, load=load, earlier=record.quiz)
    if kept:
        changed = some_of(dict.fromkeys(kept))
        notices.append(Notice("correction", f"The bank has changed {changed}; this set goes on with its own copy."))
    return quiz


def _is_from_bank(stored: StoredExercise, use: ExerciseSpec) -> bool:
    """A teacher's own file is named with its ending, which a template's name lacks."""
    return stored.name == str(stored.use["template"]) == use.template
