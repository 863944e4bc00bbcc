"""The keys of a set, as the teacher reads them."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.formats.text import TextWriter
from bayesquiz.exercises.handout import Handout
from bayesquiz.grader.formulas.values import restore, store
from bayesquiz.grader.parallel import shared_out
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.rounding import decimal, exact_decimal
from bayesquiz.grader.scheme import Blank
from bayesquiz.grader.tables import csv_lines, write_csv_lines
from bayesquiz.grader.variant import Variant

_HEADER = ("student", "blank", "exercise", "name", "exact", "decimal")
_FIGURES = 6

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
    key, figures = restore(stored), max(_FIGURES, digits + 2)
    if isinstance(key, float):
        return "", decimal(key, figures)
    return str(key), exact_decimal(key) or decimal(key, figures)


def write_keys(path: Path, handout: Handout) -> None:
    lines = shared_out(lambda sheet: csv_lines(_rows(handout, sheet)), handout.record.sheets, "Listing keys")
    write_csv_lines(path, _HEADER, lines)


def _rows(handout: Handout, sheet: Sheet) -> Iterator[tuple[str, ...]]:
    for exercise, stored in zip(handout.exercises, sheet.variants, strict=True):
        scheme, position = exercise.scheme, str(exercise.position)
        for blank in scheme.blanks:
            if blank.kind == "text" or blank.name in stored.options:
                key = key_of(exercise, Variant.restored(exercise.graph, stored), blank)
            else:
                key = _number_key(stored.keys[blank.name], scheme.digits)
            yield sheet.owner, blank.label, position, blank.name, *key
