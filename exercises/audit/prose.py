"""An exercise's words, written out for many variants."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from bayesquiz.exercises.audit.findings import Finding, Kind
from bayesquiz.exercises.audit.survey import UNWRITABLE, Survey
from bayesquiz.exercises.document.branches import broken_branches
from bayesquiz.exercises.document.tex import MathsError
from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import drawn_text
from bayesquiz.exercises.loading.located_yaml import Where
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.prose_pieces import Words
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.shown_values import Number
from bayesquiz.grader.keys.variant import Variant

UGLY_GIVEN = 1_000
"""The least denominator that should not be printed in a question."""
_WRITTEN = 60
_HUNTED = 30_000


def is_bad_maths(error: InputError) -> bool:
    return isinstance(error.__cause__, MathsError)


def faulty_prose(survey: Survey) -> Iterator[Finding]:
    """For each piece of prose, the faults of the first variant that has any: hunting for more would be slow."""
    exercise, variants = survey.exercise, _variants_to_write(survey)
    places = {text: where for where, text in texts(exercise)}
    for prose, words in exercise.wording.pieces:
        tried = [survey.draws[0].variant] if prose.is_fixed else variants
        forced = _bad_maths_in_branches(exercise, prose.source, places.get(prose.source))
        if failure := next(_failures(words, tried), None):
            error, variant = failure
            in_branches = {fault.cause: fault for fault in reversed(list(forced))}
            for each in error.errors:
                located = in_branches.get(each.cause, each)
                kind: Kind = "maths" if is_bad_maths(each) else "wording"
                yield Finding.of(kind, located, drawn_text(exercise, variant.values))
        elif fault := next(forced, None):
            yield _in_rare_branch(survey, words, fault)


def _variants_to_write(survey: Survey) -> list[Variant]:
    draws = survey.kept
    if not survey.is_complete:
        draws = draws[:_WRITTEN] + [draw for draw in survey.edges if not draw.rejection][:_WRITTEN]
    unwritable = [draw for draw in survey.draws + survey.edges if draw.rejection is UNWRITABLE]
    return [draw.variant for draw in draws + unwritable]


def _bad_maths_in_branches(exercise: Exercise, source: str, where: Where | None) -> Iterator[InputError]:
    for offset, error in broken_branches(source) if where else ():
        if where and isinstance(error, MathsError):
            yield exercise.template.source.error(where, str(error), _line_of(error.tex, source, offset))


def texts(exercise: Exercise) -> Iterator[tuple[Where, str]]:
    """All the text in a template, with its place."""

    def within(data: object, where: Where) -> Iterator[tuple[Where, str]]:
        if isinstance(data, str):
            yield where, data
        elif isinstance(data, dict | list):
            for key, value in data.items() if isinstance(data, dict) else enumerate(data):
                yield from within(value, (*where, key))

    return within(msgspec.to_builtins(exercise.template.spec), ())


def _line_of(tex: str, source: str, branch: int) -> int:
    """Where this TeX is written: skipped branches and loops put rendered lines out of step."""
    if tex:
        written = "<<.*?>>".join(r"\s+".join(map(re.escape, run.split(" "))) for run in tex.split("…"))
        if found := re.search(written, source):
            return source.count("\n", 0, found.start())
    return branch


def _failures(words: Words, variants: Iterable[Variant]) -> Iterator[tuple[InputError, Variant]]:
    for variant in variants:
        try:
            with Metered():
                words(variant)
        except InputError as error:
            yield error, variant


def _in_rare_branch(survey: Survey, words: Words, fault: InputError) -> Finding:
    """Pinned values can reach a branch that draws do not, so it is a fault even if the hunt for values fails."""
    for error, variant in _failures(words, chain((draw.variant for draw in survey.kept), survey.further(_HUNTED))):
        if error.cause == fault.cause and survey.rejection(variant) in (None, UNWRITABLE):
            return Finding.of("maths", fault, drawn_text(survey.exercise, variant.values))
    return Finding("maths", str(fault.file), fault.line, f"{fault.cause} (in a branch that no draw tried reaches)")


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


def _numbers(value: object) -> Iterator[Number]:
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
