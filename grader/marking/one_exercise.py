"""Marking one student's answers to one exercise."""

from collections.abc import Mapping
from dataclasses import replace

from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.marking.entries import judge_entries
from bayesquiz.grader.marking.foundation import hold_if_unfounded
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.misreading import with_misreading
from bayesquiz.grader.submissions.model import Entry

__all__ = ["Mark", "mark_exercise"]


def mark_exercise(variant: Variant, entries: Mapping[str, Entry], credits: Credits) -> list[Mark]:
    """The marks for a variant's blanks, in the sheet's order. `entries` are by label."""
    marks = judge_entries(variant, entries, credits)
    marks = with_misreading(variant, entries, credits, marks)
    marks = hold_if_unfounded(variant, marks)
    return [_likeliest_mistakes(marks[blank.name], marks, variant.graph) for blank in variant.graph.scheme.blanks]


def _likeliest_mistakes(mark: Mark, marks: Mapping[str, Mark], graph: Graph) -> Mark:
    """Of several mistakes that give one value, those that best fit the student's other entries."""
    if len(mark.mistakes) < 2:
        return mark
    others = [other for other in marks.values() if other is not mark]

    def idea(name: str) -> list[str]:
        """`exponent_for_a` and `exponent_for_b` are one mistake, made in two blanks."""
        return [word for word in name.split("_") if word not in graph.steps]

    def support(name: str) -> int:
        made = sum(idea(name) in map(idea, other.mistakes) for other in others)
        right = (other.blank for other in others if other.verdict == "right")
        return made - sum(any(idea(name) == idea(each.name) for each in blank.mistakes) for blank in right)

    most = max(map(support, mark.mistakes))
    likeliest = tuple(name for name in mark.mistakes if support(name) == most)
    credit = max(mistake.credit for mistake in mark.blank.mistakes if mistake.name in likeliest)
    # An answer of several items may have earned its points by those that are right.
    points = mark.blank.points * credit if mark.blank.kind.is_scalar else mark.points
    return replace(mark, mistakes=likeliest, points=points)
