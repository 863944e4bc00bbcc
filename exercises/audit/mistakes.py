"""Named mistakes whose feedback no student could ever get."""

from collections.abc import Iterator
from itertools import combinations

from bayesquiz.exercises.audit.findings import Finding, finding, with_remedy
from bayesquiz.exercises.audit.survey import Survey
from bayesquiz.grader.formulas import UNDEFINED, why_undefined
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.values import Misuse
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.tolerance import Span
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box


def unreachable(survey: Survey) -> Iterator[Finding]:
    example = survey.kept[0].variant
    for cells in survey.parts.values():
        names = [mistake.name for mistake in cells[0].blank.mistakes]
        causes = {at: cause for at in range(len(names)) if (cause := _never_made(survey, cells, at))}
        for first, second in combinations(range(len(names)), 2):
            if causes.keys().isdisjoint((first, second)) and all(
                map(_alike, _spans(survey, cells, first), _spans(survey, cells, second))
            ):
                causes[second] = f"it can never be told from {names[first]!r}; remove one, or change its formula"
        for at, cause in sorted(causes.items()):
            yield finding("mistake", survey.exercise, cells[0].blank.name, cause, example, names[at])


def _spans(survey: Survey, cells: list[Node], at: int) -> Iterator[Span | None]:
    return (draw.variant.key.apply(cell, cell.mistakes[at][1]) for draw in survey.kept for cell in cells)


def _alike(first: Span | None, second: Span | None) -> bool:
    """Whether a student could write the same for both. Only a fraction could separate two in one band."""
    return first.holds(second.value) if first and second else first is second


def _never_made(survey: Survey, cells: list[Node], at: int) -> str:
    node = cells[0]
    if misuse := _misuse(node, at, survey.kept[0].variant):
        return with_remedy(f"it never has a value: {misuse}", "mend its formula")
    if not any(_spans(survey, cells, at)):
        return with_remedy(
            f"it never has a value: {_why_no_value(node, at, survey.kept[0].variant)}", "mend its formula"
        )
    if node.blank.kind.box is not Box.OPTIONS:
        return ""
    # A choice is not redrawn when its mistake is the key, since most options are right now and then.
    options = survey.exercise.graph.steps[node.blank.name].options
    for draw, span in zip(survey.kept, _spans(survey, cells, at), strict=True):
        if span and span.value in options and span.value != draw.variant.values[node.blank.name]:
            return ""
    return "it is never a wrong option, so nobody gets its feedback; mend it, or move the words to `solution`"


def _misuse(node: Node, at: int, variant: Variant) -> str:
    """A list that is compared with one item is refused only under the meter."""
    try:
        with Metered():
            node.mistakes[at][1].run(variant.values)
    except UNDEFINED as error:
        return str(error) if isinstance(error, Misuse) else ""
    return ""


def _why_no_value(node: Node, at: int, variant: Variant) -> str:
    try:
        node.mistakes[at][1].run(variant.values)
    except UNDEFINED as error:
        return why_undefined(error)
    return f"it must be {node.blank.kind.wanted}"
