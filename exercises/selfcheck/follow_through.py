"""What each blank comes to after a named mistake in an earlier one, worked out ahead so that a page needs no graph."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from bayesquiz.exercises.model.mistake_titles import mistake_title
from bayesquiz.exercises.selfcheck.structured import carried_checks
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import round_to
from bayesquiz.grader.keys.graph import Graph, Node
from bayesquiz.grader.keys.tolerance import around, hull
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, ROUNDING_BLANKS, ROUNDING_STEPS, Working
from bayesquiz.grader.kinds import Box, Structured
from bayesquiz.grader.kinds.choice import lettered

MOST_STARTS = 24
"""For one blank. Every cell of a long table times every mistake would be most of a page's weight."""
_SPARE_DIGITS = 2

Start = tuple[tuple[str, str], ...]
"""A wrong start: the blanks in which a reader slipped, each with the name of its mistake."""


class _Work(NamedTuple):
    """A reader's work after a wrong start, on one variant."""

    mistakes: dict[str, str]
    """By their blanks' labels: those of the start that are wrong on these numbers."""
    exact: Working
    rounding: list[Working]


class FollowThrough:
    """The wrong starts that one exercise's blanks are followed from."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._earlier = {name: _earlier_blanks(graph, name) for name in graph.nodes}
        self._starts = {
            name: list(dict.fromkeys(self._likeliest_starts(name)))[:MOST_STARTS] if is_checked(node) else []
            for name, node in graph.nodes.items()
        }

    def labels_used(self) -> dict[str, list[str]]:
        """For each blank that is worked out from others, however indirectly: their labels."""
        return {
            self._graph.nodes[name].blank.label: [node.blank.label for node in earlier]
            for name, earlier in self._earlier.items()
            if earlier
        }

    def checks(self, variant: Variant) -> dict[str, list[tuple[dict[str, str], object]]]:
        """By a blank's label, for each wrong start that changes its answer: its mistakes, and what then follows."""
        # Later blanks share a start's steps, so each is worked out once.
        work_after = cache(partial(_work_after, variant))
        found = {}
        for name, node in self._graph.nodes.items():
            works = {
                tuple(work.mistakes.items()): work for work in map(work_after, self._starts[name]) if work.mistakes
            }
            pairs = [(work.mistakes, carried) for work in works.values() if (carried := _carried(variant, node, work))]
            if pairs:
                found[node.blank.label] = pairs
        return found

    def _likeliest_starts(self, name: str) -> Iterator[Start]:
        """One confusion throughout, as when both counts are swapped; then a whole part or column; then one cell."""
        made = [(node, mistake.name) for node in self._earlier[name] for mistake, _ in node.mistakes]
        by_title, by_part = defaultdict(list), defaultdict(list)
        for node, mistake in made:
            by_title[mistake_title(node.blank, mistake)].append((node.blank.name, mistake))
            by_part[node.blank.part, mistake].append((node.blank.name, mistake))
        yield from (tuple(group) for group in by_title.values() if self._are_independent(group))
        yield from map(tuple, by_part.values())
        yield from (((node.blank.name, mistake),) for node, mistake in made)

    def _are_independent(self, group: list[tuple[str, str]]) -> bool:
        names = {name for name, _ in group}
        uses_another = any(node.blank.name in names for name in names for node in self._earlier[name])
        return len(names) == len(group) and not uses_another


def is_checked(node: Node) -> bool:
    """A page unfolds a model answer to a written part, and an example where many answers are right."""
    return node.blank.kind.box is not Box.WRITING and not node.condition


def _earlier_blanks(graph: Graph, name: str) -> list[Node]:
    behind = graph.upstream(graph.formulas[name].names, stop=graph.printed)
    return [node for other, node in graph.nodes.items() if other in behind and is_checked(node)]


def _work_after(variant: Variant, start: Start) -> _Work:
    graph, mistakes, meant, written = variant.graph, {}, {}, {}
    for name, made in start:
        node = graph.nodes[name]
        value = variant.key.value(node, next(rule for mistake, rule in node.mistakes if mistake.name == made))
        if value is not None and value != variant.values[name]:
            mistakes[node.blank.label], meant[name], written[name] = made, value, value
            if isinstance(value, Q) and node.blank.kind.rounds(value):
                written[name] = round_to(value, graph.scheme.digits)
    rounding = [Working(graph, variant.values, method, written) for method in (ROUNDING_BLANKS, ROUNDING_STEPS)]
    return _Work(mistakes, Working(graph, variant.values, EXACTLY, meant), rounding)


def _carried(variant: Variant, node: Node, work: _Work) -> object:
    """A kind's own checks; or a list of options, of one exact number, or of the two ends of what passes."""
    name, kind, digits = node.blank.name, node.blank.kind, variant.graph.scheme.digits
    value = work.exact.result(node.key)
    # A certainty follows from too many slips to show any working.
    if not kind.takes(value) or value == variant.values[name] or kind.is_certainty(value):
        return None
    if isinstance(kind, Structured):
        return carried_checks(kind, node, variant, value)
    values = [value, *(working.result(node.key) for working in work.rounding if kind.is_rounded)]
    span = hull([around(each, kind, digits) for each in values if kind.takes(each)])
    if options := variant.options.get(name):
        return [lettered(at, option) for at, option in enumerate(options) if span.holds(option.value)]
    # No credit hangs on these ends, so they need not be exact, and short ones keep the page small.
    ends = [float(f"{float(end):.{digits + _SPARE_DIGITS}g}") for end in (span.low, span.high)]
    return [value] if span.low == span.high else ends
