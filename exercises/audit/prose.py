"""An exercise's words, written out for many variants."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from bayesquiz.exercises.audit.branches import broken_branches
from bayesquiz.exercises.audit.findings import Finding
from bayesquiz.exercises.audit.survey import Survey
from bayesquiz.exercises.document.display import Number
from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.fairness import drawn_text
from bayesquiz.exercises.options import deal_options
from bayesquiz.exercises.source import Where
from bayesquiz.exercises.wording import Words
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.variant import Variant

UGLY_GIVEN = 1_000
"""The least denominator that should not be printed in a question."""
_WRITTEN = 100
_HUNTED = 30_000

_ABOUT_MATHS = re.compile(r"cannot typeset \$|maths opened with|is outside maths|cannot be inside maths")


def is_bad_maths(error: Exception) -> bool:
    return bool(_ABOUT_MATHS.search(str(error)))


def faulty_prose(survey: Survey) -> Iterator[Finding]:
    exercise = survey.exercise
    variants = [draw.variant for draw in survey.kept]
    places = {text: where for where, text in texts(msgspec.to_builtins(exercise.template.spec))}
    for prose, words in exercise.wording.pieces:
        if prose.is_fixed:
            tried = variants[:1] or [survey.draws[0].variant]
        else:
            tried = variants if survey.is_complete else variants[:_WRITTEN]
        found = {error.cause: (error, variant) for error, variant in _first_failure(words, tried)}
        for offset, fault in broken_branches(prose.source) if prose.source in places else ():
            error = exercise.template.source.error(places[prose.source], str(fault), offset)
            if is_bad_maths(fault) and error.cause not in found:
                yield _in_rare_branch(survey, words, error)
        for error, variant in found.values():
            yield Finding.of("maths" if is_bad_maths(error) else "wording", error, drawn_text(exercise, variant.values))


def texts(data: Any, where: Where = ()) -> Iterator[tuple[Where, str]]:
    """All the text in a template, with its place."""
    if isinstance(data, str):
        yield where, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(value, (*where, key))


def _first_failure(words: Words, variants: Iterable[Variant]) -> Iterator[tuple[InputError, Variant]]:
    for variant in variants:
        try:
            words(variant)
        except InputError as error:
            yield error, variant
            return


def _in_rare_branch(survey: Survey, words: Words, suspected: InputError) -> Finding:
    """Pinned values can reach a branch that draws do not, so it is a fault even if the hunt for values fails."""
    for variants in ((draw.variant for draw in survey.kept), survey.further(_HUNTED)):
        for variant in variants:
            try:
                words(variant)
            except InputError as error:
                if error.cause == suspected.cause and not survey.examiner.rejection(variant, survey.standard):
                    return Finding.of("maths", suspected, drawn_text(survey.exercise, variant.values))
    cause = f"{suspected.cause} (in a branch that none of the draws tried reaches)"
    return Finding("maths", str(suspected.file), suspected.line, cause)


def ugly_givens(survey: Survey) -> Iterator[Finding]:
    exercise = survey.exercise
    for draw in survey.kept[:_WRITTEN]:
        deal_options(exercise, draw.variant, Chance("check"))
        for number in _numbers(exercise.wording.question(draw.variant)):
            if number.bottom and int(number.bottom) >= UGLY_GIVEN:
                fraction = f"{number.top}/{number.bottom}"
                cause = f"the question prints the ugly fraction {fraction[:60]}; draw rounder numbers"
                error = exercise.template.source.error(_place_of(fraction, exercise, draw.variant), cause)
                yield Finding.of("ugly", error, drawn_text(exercise, draw.variant.values))
                return


def _numbers(value: Any) -> Iterator[Number]:
    if isinstance(value, Number):
        yield value
    elif isinstance(value, tuple | list):
        for inner in value:
            yield from _numbers(inner)


def _place_of(fraction: str, exercise: Exercise, variant: Variant) -> Where:
    """The first formula that gives it."""
    for name in exercise.graph.order:
        value = variant.values.get(name)
        if any(str(each).lstrip("-") == fraction for each in (value if isinstance(value, tuple) else [value])):
            return exercise.place(name)
    return ("text",)
