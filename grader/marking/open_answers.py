"""A part that accepts any answer that meets its condition. Later parts are then keyed to the student's choice."""

import re
from contextlib import suppress
from dataclasses import replace

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.formulas import UNDEFINED, FormulaError, Value, why_undefined
from bayesquiz.grader.formulas.values import truth
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.own_work import OwnWork, Slip
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.marking.mark import Mark

_ONE_COMPARISON = re.compile(r"([^<>=]+?) *[<>]=?[^<>=]+")


def by_condition(mark: Mark, node: Node, variant: Variant, credits: Credits, own: OwnWork) -> tuple[Mark, Slip | None]:
    """An entry's mark by the part's condition, given its mark against the example that the template has as a key."""
    if mark.value is None or mark.verdict in ("right", "review"):
        return (mark if mark.verdict == "right" else replace(mark, points=Q(0))), None
    blank, choice = node.blank, {node.blank.name: mark.value}
    plain = Mark(blank, mark.typed, "wrong", note=mark.note, value=mark.value)
    right = replace(plain, verdict="right", points=blank.points)
    try:
        if _is_like_example(mark, variant):
            if _holds(node, variant, choice):
                return right, None
            if own.written and _holds(node, variant, own.written | choice):
                is_astray = not own.astray.isdisjoint(variant.graph.upstream([node.condition]))
                carried = replace(plain, verdict="carried", points=blank.points * credits.carried, own=True)
                return carried if is_astray else right, None
    except UNDEFINED as error:
        return replace(plain, verdict="review", note=f"Its condition cannot be tested: {why_undefined(error)}."), None
    # Nothing is earned by being near the example.
    if named := [each for each in blank.mistakes if each.name in mark.mistakes]:
        plain = replace(plain, verdict="mistake", mistakes=mark.mistakes, points=blank.points * named[0].credit)
    plain.unmet = _why_rejected(mark, node, variant)
    return plain, Slip(mark.value, is_rounded=False)


def _why_rejected(mark: Mark, node: Node, variant: Variant) -> str:
    if not _is_like_example(mark, variant):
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


def _is_like_example(mark: Mark, variant: Variant) -> bool:
    """A distribution must be of the example's family, for which the later formulas were written."""
    kind, example = mark.blank.kind, variant.values[mark.blank.name]
    return not isinstance(kind, Compound) or kind.items(mark.value, kind.forms(example)[0]) is not None


def _holds(node: Node, variant: Variant, entries: dict[str, Value]) -> bool:
    return truth(Working(variant.graph, variant.values, EXACTLY, entries)[node.condition])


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
