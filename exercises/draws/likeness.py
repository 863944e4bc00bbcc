"""How much of an exercise a student could earn by copying the answers to another variant."""

from collections.abc import Sequence

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.scheme import Blank, total_points
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box

_NOTHING = Q(0), Q(0)


def likeness(variant: Variant, others: Sequence[Variant]) -> tuple[Q, Q]:
    """The most points whose keys it shares with any one of the others, and then the points that it shares in all."""
    if not others:
        return _NOTHING
    blanks = variant.graph.scheme.blanks
    shared = [total_points(blank for blank in blanks if _share_key(blank, variant, other)) for other in others]
    return max(shared), sum(shared, Q(0))


def _share_key(blank: Blank, one: Variant, other: Variant) -> bool:
    if blank.kind.box is Box.LINE:
        return one.key.span(blank.name).overlaps(other.key.span(blank.name))
    return blank.kind.box is not Box.WRITING and bool(one.values[blank.name] == other.values[blank.name])
