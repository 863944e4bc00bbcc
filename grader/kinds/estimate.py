"""`estimate`: the result of a simulation, which differs from run to run."""

from collections.abc import Mapping
from typing import Any

from bayesquiz.grader.kinds.base import Kind, Margin
from bayesquiz.grader.kinds.number import Number

STANDARD_ERRORS = 4
"""A normal error goes beyond 3.3 of them once in 1,000 runs. The share of a rare event is skewed, and needs 4."""


class Estimate(Number):
    name = "estimate"
    form = "your estimate"
    setting_names = ("standard_error", "tolerance")

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        if len(settings) != 1:
            raise ValueError("an estimate needs either `standard_error` or `tolerance`; give one")
        kind = super().with_settings(settings)
        ((field, formula),) = settings.items()
        kind.margin = Margin(field, formula, STANDARD_ERRORS if field == "standard_error" else 1)
        return kind
