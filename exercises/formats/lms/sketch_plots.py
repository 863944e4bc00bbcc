"""A sketch as a course system asks it: a choice of lettered plots."""

from typing import NamedTuple

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.model.sketches import choice_of_plots
from bayesquiz.grader.keys.bands import Band, blank_bands
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Structured
from bayesquiz.grader.marking.structured import best_match

NOTICE = "it has nothing to sketch on, so {} is a choice of plots."

_ASKING = t.Document((t.Paragraph((t.Text("Choose the plot that your sketch is most like."),)), t.Figure(0)))


class Plots(NamedTuple):
    """What stands in place of the axes."""

    figure: t.Passage
    options: list[tuple[str, Band]]
    """Each plot's text, by which `grade` knows it, and what it earns."""


def plots(blank: Blank, variant: Variant, credits: Credits) -> Plots:
    assert isinstance(blank.kind, Structured)
    figure, sketches = choice_of_plots(blank.name, variant)
    bands = blank_bands(variant.graph.nodes[blank.name], variant.key, credits)
    options = [
        (option.text, best_match(blank.kind, bands, sketch, credits))
        for option, sketch in zip(variant.options[blank.name], sketches, strict=True)
    ]
    return Plots(t.Passage(_ASKING, (figure,)), options)
