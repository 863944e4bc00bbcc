"""`estimate`: the result of a simulation, which differs from run to run."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.kinds.base import Answer, Kind, Limits, Margin, Meaning, Option
from bayesquiz.grader.kinds.number import Number
from bayesquiz.grader.kinds.probability import Probability
from bayesquiz.grader.typed import Unreadable, readings
from bayesquiz.grader.typed.reader import MARGIN

STANDARD_ERRORS = 4
"""A normal error goes beyond 3.3 of them once in 1,000 runs. The share of a rare event is skewed, and needs 4."""
MARGINS: tuple[str, ...] = ("standard_error", "tolerance")

_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_A_CHANCE = re.compile(rf"(?:1-)?(?:\w+(?:{_BRACKETS})?\.)*(?:cdf|sf|pmf|chance_above|chance_greatest){_BRACKETS}")
_NOT_A_RANGE = "`range` is the least and the greatest value, such as [0, 1], [0, inf] or [-inf, inf]"


class Estimate(Number):
    name = "estimate"
    form = "your estimate"
    setting_names = (*MARGINS, "range")

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        margins = {field: settings[field] for field in MARGINS if field in settings}
        if len(margins) != 1:
            raise ValueError("an estimate needs either `standard_error` or `tolerance`; give one")
        kind = super().with_settings(settings)
        ((field, formula),) = margins.items()
        kind.margin = Margin(field, formula, STANDARD_ERRORS if field == "standard_error" else 1)
        kind.limits = _limits(settings["range"]) if "range" in settings else None
        return kind

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        return readings(re.sub(MARGIN, "", text, flags=re.ASCII))

    def with_key_formula(self, name: str, formula: str) -> Kind:
        """Without a `range`, it is a probability if its key is a tail area, or its standard error that of a share."""
        error = self.settings.get("standard_error", "").replace(" ", "")
        is_share = f"{name}*(1-{name})" in error or f"(1-{name})*{name}" in error
        if "range" in self.settings or not (is_share or _A_CHANCE.fullmatch(formula.replace(" ", ""))):
            return self
        kind = copy(self)
        kind.limits = Probability.limits
        return kind

    def is_certainty(self, value: Answer | None) -> bool:
        return self.limits == Probability.limits and value in (0, 1)


def _limits(ends: list[str]) -> Limits | None:
    if ends == ["-inf", "inf"]:
        return None
    try:
        low, high = ends
        least, greatest = readings(low)[0].value, None if high == "inf" else readings(high)[0].value
    except (Unreadable, ValueError):
        raise ValueError(_NOT_A_RANGE) from None
    if greatest is None:
        return Limits(least, None, f"This cannot be less than {low}.")
    if greatest <= least:
        raise ValueError(_NOT_A_RANGE)
    if (least, greatest) == (Q(0), Q(1)):
        return Probability.limits
    return Limits(least, greatest, f"This lies between {low} and {high}.")
