"""Brackets for an interval in prose. To a formula it is a list of two numbers like any other, which prints bare."""

import re
from collections.abc import Collection

from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.kinds.compound.interval import Interval

_INTERVAL_CALL = re.compile(r".*\.(?:interval|hdi)\([^()]*\)\s*", re.DOTALL)
_BARE_VALUE = re.compile(r"((?:(?<!\\)[(\[]|\\\{)\s*)?<<\s*(\w+)\s*>>")


def interval_steps(graph: Graph) -> set[str]:
    """The parts whose answer is an interval, and the `let` values that are a distribution's."""
    asked = {name for name, node in graph.nodes.items() if isinstance(node.blank.kind, Interval)}
    return asked | {
        name
        for name, step in graph.steps.items()
        if not graph.formulas[name].outermost_call and _INTERVAL_CALL.fullmatch(step.formula)
    }


def with_brackets(prose: str, intervals: Collection[str]) -> str:
    """Unless the author has put brackets of their own."""
    if not intervals:
        return prose
    return _BARE_VALUE.sub(lambda found: f"({found[0]})" if found[2] in intervals and not found[1] else found[0], prose)
