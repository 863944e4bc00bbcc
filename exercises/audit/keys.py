"""Keys that are hard to write down, and bands that are too easy to hit."""

from collections.abc import Callable, Iterator

from bayesquiz.exercises.audit.findings import Finding, finding, percent
from bayesquiz.exercises.audit.survey import Draw, Survey, share
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.formulas.shown_values import UGLY, exact_number
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box

WIDE = Q(1, 10)
"""The share of a key by which an answer may miss it. Two figures are coarse anyway, and get three times this."""
OFTEN_WIDE = 0.1

_NEEDS_A_CALCULATOR = {"**", "cdf", "sf", "pdf", "evidence", "predict", "choose", "factorial", "product"}
_NEEDS_A_CALCULATOR |= {"pmf", "likelihood", "running_product", "chance_above", "chance_greatest", "draw", "Mixture"}


def _typed(survey: Survey) -> list[list[Node]]:
    """The parts that are typed as one number. An estimate's key is never written down, and its band is the author's."""
    graph = survey.exercise.graph
    return [
        cells
        for name, cells in survey.parts.items()
        if cells[0].blank.kind.box is Box.LINE and name not in survey.exercise.choices
        if graph.upstream([cells[0].blank.name]).isdisjoint(graph.estimates)
    ]


def _where(survey: Survey, cells: list[Node], test: Callable[[Variant, str], bool]) -> list[tuple[Draw, str]]:
    """The draws in which some cell passes the test, each with that cell."""
    names = [cell.blank.name for cell in cells]
    found = ((draw, next((name for name in names if test(draw.variant, name)), "")) for draw in survey.kept)
    return [(draw, name) for draw, name in found if name]


def _share(survey: Survey, found: list[tuple[Draw, str]]) -> float:
    return share((draw for draw, _ in found), survey.kept)


def endless_decimals(survey: Survey) -> Iterator[Finding]:
    for cells in _typed(survey):
        if not cells[0].blank.kind.is_rounded and (
            found := _where(survey, cells, lambda variant, name: exact_decimal(variant.values[name]) is None)
        ):
            draw, name = found[0]
            cause = (
                f"no decimal gives the `exact` key in {percent(_share(survey, found))} of variants, as with "
                f"{draw.variant.values[name]}; make the kind `number`, or rule these values out under `require`"
            )
            yield finding("exact", survey.exercise, name, cause, draw.variant)


def ugly_keys(survey: Survey) -> Iterator[Finding]:
    """Powers and tail areas are worked on a calculator, so their long fractions trouble nobody."""
    graph = survey.exercise.graph

    def is_ugly(variant: Variant, name: str) -> bool:
        key = variant.values[name]
        return type(key) is Q and key.denominator >= UGLY and bool(exact_number(key).bottom)

    for cells in _typed(survey):
        steps = graph.upstream(cell.blank.name for cell in cells)
        if any(graph.formulas[step].calls & _NEEDS_A_CALCULATOR for step in steps):
            continue
        if found := _where(survey, cells, is_ugly):
            (draw, name), often = found[0], _share(survey, found)
            cause = (
                f"the key is an ugly fraction in {percent(often)} of variants, as with "
                f"{str(draw.variant.values[name])[:60]}; draw rounder numbers, or limit its denominator"
            )
            yield finding("ugly", survey.exercise, name, cause, draw.variant, is_fault=often > 0.5)


def _guessable_ends(survey: Survey) -> Iterator[Finding]:
    """An estimate whose margin reaches 0, or an end of its range, can be had without a simulation."""
    graph = survey.exercise.graph
    for name in graph.estimates:
        node, limits = graph.nodes[name], graph.nodes[name].blank.kind.limits
        if not (node.blank.kind.is_scalar and node.blank.points):
            continue
        for end in [each for each in (limits.least, limits.greatest) if each is not None] if limits else [Q(0)]:
            passing = [draw for draw in survey.kept if draw.variant.key.span(name).holds(end)]
            if passing:
                often = share(passing, survey.kept)
                cause = (
                    f"{end} is within the margin in {percent(often)} of variants, and needs no simulation; "
                    "ask for more draws, or rule these values out under `require`"
                )
                yield finding("band", survey.exercise, name, cause, passing[0].variant, is_fault=often > 0.5)


def wide_bands(survey: Survey) -> Iterator[Finding]:
    yield from _guessable_ends(survey)
    digits = survey.exercise.scheme.digits
    allowed = WIDE * (3 if digits == 2 else 1)

    def is_wide(variant: Variant, name: str) -> bool:
        span = variant.key.span(name)
        return span.high - span.low > 2 * allowed * abs(span.number)

    for cells in _typed(survey):
        if found := _where(survey, cells, is_wide):
            (draw, name), often = found[0], _share(survey, found)
            span = draw.variant.key.span(name)
            value, low, high = (decimal_text(number, digits) for number in (span.number, span.low, span.high))
            cause = (
                f"rounding earlier answers moves it so far that answers {percent(float(allowed))} out pass in "
                f"{percent(often)} of variants, as with {low} to {high} for {value}; work it out from the draws, "
                "rule these values out under `prefer`, or ask for more digits"
            )
            yield finding("band", survey.exercise, name, cause, draw.variant, is_fault=often >= OFTEN_WIDE)
