"""A mistake in words: what its maker is told."""

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.grader.formulas.shown_values import show_value
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.marking.mark import Mark

_USED = (t.Text("It looks as if you used "), t.Value(0), t.Text(" for "), t.Value(1), t.Text("."))
_MISREAD = t.Document((t.Paragraph(_USED),))


def explanation(wording: Wording, variant: Variant, mark: Mark) -> t.Passage | None:
    """None if only an earlier version of the template knew the mistake."""
    if mark.misreading:
        return t.Passage(_MISREAD, (show_value(mark.misreading.used), show_value(mark.misreading.given)))
    return wording.explanation(variant, mark.blank, mark.mistakes)
