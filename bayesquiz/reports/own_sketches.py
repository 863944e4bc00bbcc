"""In feedback, a question's axes have the student's own curve on them."""

from collections.abc import Sequence

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.model.sketches import empty_axes, sketched_axes
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.mark import Mark


def with_own_sketches(question: Passage, variant: Variant, marks: Sequence[Mark]) -> Passage:
    """It shows nothing of the key, which may be held back."""
    answers = {mark.blank.name: mark.value for mark in marks}
    values, at = list(question.values), -1
    for blank in variant.graph.scheme.blanks:
        if blank.kind.box is Box.AXES:
            # Two parts may have the same axes, so each takes the next in the question.
            at = values.index(empty_axes(blank.name, variant), at + 1)
            values[at] = sketched_axes(blank.name, variant, answers.get(blank.name))
    return Passage(question.document, tuple(values))
