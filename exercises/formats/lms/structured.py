"""The nearest that a course system comes to an answer that is more than one number or one option."""

from enum import Enum, auto

from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Compound


class LmsForm(Enum):
    """How a course system asks for a blank."""

    PLAIN = auto()
    """As on a sheet: one number, one option, or sentences."""
    NUMBERS = auto()
    """Number by number."""
    TICKS = auto()
    PLACES = auto()
    """An option for each place in a ranking."""
    PLOTS = auto()
    """A choice of plots, for a sketch."""
    UNMARKED = auto()
    """As text, which the system cannot mark."""


def lms_form(blank: Blank, graph: Graph) -> LmsForm:
    kind = blank.kind
    if kind.box is not Box.WRITING and blank.name in graph.open_blanks:
        return LmsForm.UNMARKED
    if kind.is_scalar:
        return LmsForm.PLAIN
    if isinstance(kind, Compound):
        return LmsForm.NUMBERS
    return {Box.TICKS: LmsForm.TICKS, Box.RANKING: LmsForm.PLACES, Box.AXES: LmsForm.PLOTS}.get(
        kind.box, LmsForm.UNMARKED
    )


def key_places(blank: Blank, variant: Variant) -> list[int]:
    """For an answer that names several options: where this variant has each."""
    names = [option.value for option in variant.options[blank.name]]
    return [names.index(name) for name in variant.values[blank.name]]
