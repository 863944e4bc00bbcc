"""The keys of a set, as the teacher reads them."""

from collections.abc import Iterator

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.formats.text import TextWriter
from bayesquiz.exercises.handout import Handout
from bayesquiz.grader.choices import lettered
from bayesquiz.grader.rounding import decimal, exact_decimal, rational
from bayesquiz.grader.scheme import Blank
from bayesquiz.grader.variant import Variant

HEADER = ("student", "blank", "exercise", "name", "exact", "decimal")
_FIGURES = 6

_PLAIN = TextWriter()


def key_of(exercise: Exercise, variant: Variant, blank: Blank) -> tuple[str, str]:
    """The exact key and its decimal. An irrational key has only the second; a choice or model answer, the first."""
    key = variant.values[blank.name]
    if blank.kind == "text":
        return _PLAIN.finished(exercise.wording.model_answer(variant, blank)), ""
    if options := variant.options.get(blank.name):
        return next(
            (lettered(at, option) for at, option in enumerate(options) if option.value == rational(key)), ""
        ), ""
    figures = max(_FIGURES, exercise.scheme.digits + 2)
    if isinstance(key, float):
        return "", decimal(key, figures)
    return str(key), exact_decimal(key) or decimal(key, figures)


def key_rows(handout: Handout) -> Iterator[tuple[str, ...]]:
    for sheet in handout.record.sheets:
        for exercise, variant in handout.variants(sheet):
            for blank in exercise.scheme.blanks:
                yield sheet.owner, blank.label, str(exercise.position), blank.name, *key_of(exercise, variant, blank)
