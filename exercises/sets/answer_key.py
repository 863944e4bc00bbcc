"""The keys of a set, as the teacher reads them."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.formulas.values import restore, store
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.tables import write_csv

_HEADER = ("student", "blank", "exercise", "name", "exact", "decimal")
_DIGITS = 6

_PLAIN = TextWriter()


def key_of(exercise: Exercise, variant: Variant, blank: Blank) -> tuple[str, str]:
    """The exact key and its decimal. An irrational key has only the second; a choice or model answer, the first."""
    key = variant.values[blank.name]
    if blank.kind == "text":
        return _PLAIN.finished(exercise.wording.model_answer(variant, blank)), ""
    if blank.name in variant.options:
        return variant.offered(blank.name, key), ""
    return _number_key(store(key), exercise.scheme.digits)


@lru_cache(maxsize=100_000, typed=True)
def _number_key(stored: int | str | float, digits: int) -> tuple[str, str]:
    key, digits = restore(stored), max(_DIGITS, digits + 2)
    if isinstance(key, float):
        return "", decimal_text(key, digits)
    return str(key), exact_decimal(key) or decimal_text(key, digits)


def write_keys(path: Path, problem_set: ProblemSet) -> None:
    sheets = tracked(problem_set.record.sheets, "Listing keys")
    write_csv(path, _HEADER, (row for sheet in sheets for row in _rows(problem_set, sheet)))


def _rows(problem_set: ProblemSet, sheet: Sheet) -> Iterator[tuple[str, ...]]:
    for exercise, stored in zip(problem_set.exercises, sheet.variants, strict=True):
        scheme, position = exercise.scheme, str(exercise.position)
        for blank in scheme.blanks:
            if blank.kind == "text" or blank.name in stored.options:
                key = key_of(exercise, Variant.restored(exercise.graph, stored), blank)
            else:
                key = _number_key(stored.keys[blank.name], scheme.digits)
            yield sheet.owner, blank.label, position, blank.name, *key
