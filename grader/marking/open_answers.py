"""A part that accepts any answer that meets its condition. Later parts are then keyed to the student's choice."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, decimal_text, round_to
from bayesquiz.grader.formulas import UNDEFINED, FormulaError, Value, why_undefined
from bayesquiz.grader.formulas.values import truth
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.own_work import OwnWork, Slip
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.marking.conventions import restated
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.typed import Unreadable

_MOST_DIGITS = 12
_ONE_COMPARISON = re.compile(r"([^<>=]+?) *[<>]=?[^<>=]+")


def by_condition(mark: Mark, node: Node, variant: Variant, credits: Credits, own: OwnWork) -> tuple[Mark, Slip | None]:
    """An entry's mark by the part's condition, given its mark against the example that the template has as a key."""
    if mark.value is None or mark.verdict == "review":
        return replace(mark, points=Q(0)), None
    if mark.verdict == "right" and mark.value in _example_as_written(node, variant):
        return mark, None
    blank = node.blank
    plain = Mark(blank, mark.typed, "wrong", note=mark.note, value=mark.value)
    try:
        if accepted := _accepted(plain, node, variant, credits, own):
            return accepted, None
        if doubt := _why_unsure(mark, node, variant):
            return replace(plain, verdict="review", note=doubt), None
    except UNDEFINED as error:
        return replace(plain, verdict="review", note=f"Its condition cannot be tested: {why_undefined(error)}."), None
    # Nothing is earned by being near the example.
    if named := [each for each in blank.mistakes if each.name in mark.mistakes]:
        plain = replace(plain, verdict="mistake", mistakes=mark.mistakes, points=blank.points * named[0].credit)
    plain.unmet = _why_rejected(mark, node, variant)
    return plain, Slip(mark.value, is_rounded=False)


def _example_as_written(node: Node, variant: Variant) -> list[Value]:
    """Rounded to the digits that are asked for, then to more, and lastly as it is."""
    kind, example = node.blank.kind, variant.values[node.blank.name]

    def rounded(digits: int) -> Value:
        def shorten(number: Value) -> Q:
            return round_to(as_rational(number), digits)

        return kind.with_items(example, shorten) if isinstance(kind, Compound) else shorten(example)

    lengths = range(variant.graph.scheme.digits, _MOST_DIGITS + 1) if kind.is_rounded else ()
    return [*map(rounded, lengths), example]


def _accepted(plain: Mark, node: Node, variant: Variant, credits: Credits, own: OwnWork) -> Mark | None:
    """Its mark, if it meets the condition by the keys or by the student's own earlier answers."""
    blank = node.blank
    for value in _fair_readings(plain):
        if _holds(node, variant, value):
            return replace(plain, verdict="right", points=blank.points, value=value)
        if own.written and _holds(node, variant, value, own.written):
            if own.astray.isdisjoint(variant.graph.upstream([node.condition])):
                return replace(plain, verdict="right", points=blank.points, value=value)
            return replace(plain, verdict="carried", points=blank.points * credits.carried, value=value, own=True)
    return None


def _fair_readings(mark: Mark) -> Iterator[Value]:
    yield mark.value
    kind = mark.blank.kind
    for text in kind.rewordings(mark.typed) if isinstance(kind, Compound) else ():
        with suppress(Unreadable):
            yield kind.read(text)[0][0]


def _why_unsure(mark: Mark, node: Node, variant: Variant) -> str:
    """For an entry that fails the condition as it stands."""
    if mark.verdict == "right" and not _holds(node, variant, _example_as_written(node, variant)[0]):
        return "It is near the example but fails the condition, as the example itself does when it is rounded."
    kind = mark.blank.kind
    for convention in kind.conventions if isinstance(kind, Compound) else ():
        if (value := restated(mark, convention)) is not None and _holds(node, variant, value):
            return f"It meets the condition only if it means {variant.printed(mark.blank, value).exact}."
    return ""


def _why_rejected(mark: Mark, node: Node, variant: Variant) -> str:
    if not _is_like_example(node, variant, mark.value):
        return "It must be of the same sort as the example."
    graph, name = variant.graph, node.blank.name
    step = graph.steps[node.condition]
    why = f"It must meet the condition {step.formula}, in which “{name}” is your answer."
    if compared := _ONE_COMPARISON.fullmatch(step.formula):
        with suppress(FormulaError, *UNDEFINED):
            side = graph.compile(compared[1], step).run(Working(graph, variant.values, EXACTLY, {name: mark.value}))
            if isinstance(side, Q | float):
                why += f" For yours, the left side is {decimal_text(side, graph.scheme.digits)}."
    return why


def _is_like_example(node: Node, variant: Variant, value: Value) -> bool:
    """A distribution must be of the example's family, for which the later formulas were written."""
    kind, example = node.blank.kind, variant.values[node.blank.name]
    return not isinstance(kind, Compound) or kind.items(value, kind.forms(example)[0]) is not None


def _holds(node: Node, variant: Variant, value: Value, earlier: Mapping[str, Value] | None = None) -> bool:
    working = Working(variant.graph, variant.values, EXACTLY, {**(earlier or {}), node.blank.name: value})
    return _is_like_example(node, variant, value) and truth(working[node.condition])


def with_choice(variant: Variant, name: str, choice: Value) -> Variant:
    """The variant whose key for this blank is the student's choice, and whose later keys follow from it."""
    graph = variant.graph
    kept = {step: value for step, value in variant.values.items() if step in graph.printed or step in graph.nodes}
    known = {step: value for step, value in kept.items() if step in graph.printed or name not in graph.upstream([step])}
    return Variant(graph, graph.values(known | {name: choice}), variant.options)


def why_no_key(node: Node, variant: Variant) -> str:
    """For a blank that follows from a student's choice: empty, unless that choice leaves it without a key."""
    try:
        node.blank.kind.check_key(variant.values[node.blank.name], variant.graph.steps[node.blank.name].options)
    except UNDEFINED as error:
        return f"The student's earlier choice leaves this without a key: {why_undefined(error)}."
    return ""
