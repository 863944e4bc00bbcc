"""An exercise's words, written out for many variants."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec

from bayesquiz.exercises.audit.branches import broken_branches
from bayesquiz.exercises.audit.findings import Finding, Kind
from bayesquiz.exercises.audit.survey import UNWRITABLE, Survey
from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import drawn_text
from bayesquiz.exercises.loading.located_yaml import Where
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.wording import Words
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.shown_values import Number
from bayesquiz.grader.keys.variant import Variant

UGLY_GIVEN = 1_000
"""The least denominator that should not be printed in a question."""
_WRITTEN = 60
_HUNTED = 30_000

_ABOUT_MATHS = re.compile(r"cannot typeset \$|maths opened with|is outside maths|cannot be inside maths")


def is_bad_maths(cause: str) -> bool:
    return bool(_ABOUT_MATHS.search(cause))


def faulty_prose(survey: Survey) -> Iterator[Finding]:
    exercise = survey.exercise
    draws = survey.kept
    if not survey.is_complete:
        draws = draws[:_WRITTEN] + [draw for draw in survey.edges if not draw.rejection][:_WRITTEN]
    unwritable = [draw for draw in survey.draws + survey.edges if draw.rejection is UNWRITABLE]
    variants = [draw.variant for draw in draws + unwritable]
    places = {text: where for where, text in texts(exercise)}
    for prose, words in exercise.wording.pieces:
        source = prose.source
        tried = [survey.draws[0].variant] if prose.is_fixed else variants
        error, variant = next(_failures(words, tried), (None, None))
        # One fault is enough for a piece of prose, and hunting for each of many would be slow.
        forced = (
            exercise.template.source.error(places[source], cause, _line_of(cause, source, offset))
            for offset, cause in (broken_branches(source) if source in places else ())
            if is_bad_maths(cause)
        )
        if error and variant:
            kind: Kind = "maths" if is_bad_maths(error.cause) else "wording"
            located = next((fault for fault in forced if fault.cause == error.cause), error)
            yield Finding.of(kind, located, drawn_text(exercise, variant.values))
        elif fault := next(forced, None):
            yield _in_rare_branch(survey, words, fault)


def texts(exercise: Exercise) -> Iterator[tuple[Where, str]]:
    """All the text in a template, with its place."""

    def within(data: Any, where: Where) -> Iterator[tuple[Where, str]]:
        if isinstance(data, str):
            yield where, data
        elif isinstance(data, dict | list):
            for key, value in data.items() if isinstance(data, dict) else enumerate(data):
                yield from within(value, (*where, key))

    return within(msgspec.to_builtins(exercise.template.spec), ())


def _line_of(cause: str, source: str, branch: int) -> int:
    """Where the TeX that the cause quotes is written: skipped branches and loops put rendered lines out of step."""
    quoted = re.match(r"cannot typeset \$(.*)\$: ", cause)
    if quoted:
        written = "<<.*?>>".join(r"\s+".join(map(re.escape, run.split(" "))) for run in quoted[1].split("…"))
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
