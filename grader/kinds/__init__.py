"""The kinds of answer. Each is one object that says how it is read, judged, shown as a key and simulated.

To add one, subclass `Number`, `Compound` or `Structured` in a module here, and list it in `KINDS`.
"""

from bayesquiz.grader.kinds.base import Answer, Box, Key, Kind, Option
from bayesquiz.grader.kinds.choice import Choice
from bayesquiz.grader.kinds.compound.distribution import DistributionKind
from bayesquiz.grader.kinds.compound.interval import Interval
from bayesquiz.grader.kinds.compound.number_list import NumberList
from bayesquiz.grader.kinds.estimate import Estimate
from bayesquiz.grader.kinds.exact import Exact
from bayesquiz.grader.kinds.number import Number
from bayesquiz.grader.kinds.odds import Odds
from bayesquiz.grader.kinds.probability import Probability
from bayesquiz.grader.kinds.several_options import Order, Select
from bayesquiz.grader.kinds.sketch.kind import SketchKind
from bayesquiz.grader.kinds.structured import Compound, Structured
from bayesquiz.grader.kinds.symbolic.distribution import SymbolicDistributionKind
from bayesquiz.grader.kinds.symbolic.expression import ExpressionKind
from bayesquiz.grader.kinds.text import Text

KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        Exact(),
        Probability(),
        Number(),
        Odds(),
        Estimate(),
        DistributionKind(),
        Interval(),
        NumberList(),
        ExpressionKind(),
        SymbolicDistributionKind(),
        SketchKind(),
        Choice(),
        Select(),
        Order(),
        Text(),
    )
}
"""By the name that templates and records use."""

__all__ = ["KINDS", "Answer", "Box", "Compound", "Key", "Kind", "Option", "Structured"]
