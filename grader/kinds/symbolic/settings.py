"""The fields of an `expression` part: its `variables`, and `proportional` or `plus_constant`."""

import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Any

from bayesquiz.grader.algebra import Scope, Variable
from bayesquiz.grader.algebra.scope import MOST_VARIABLES
from bayesquiz.grader.algebra.spellings import FUNCTIONS, spellings
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.typed import Unreadable, readings

ENDLESS_WIDTH = 20
"""How much of a range without an end is looked at."""

_EXAMPLE = "as in `variables: {theta: [0, 1], n: [1, 20, whole]}`"
_ENDLESS = re.compile(r"[-+]?(?:\.?inf(?:inity)?|∞)", re.IGNORECASE)
_TAKEN = {*FUNCTIONS, *keyword.kwlist, "e"} - {"gamma", "lambda"}
_NAME = re.compile(r"(?:[A-Za-z]+|[α-ω])(?:\d+|_[A-Za-z\d]+)?")


def scope_of(settings: Mapping[str, Any]) -> Scope:
    """Raises `ValueError`, in an author's words, if the fields are not usable."""
    ranges = settings.get("variables", {})
    if not 0 < len(ranges) <= MOST_VARIABLES:
        raise ValueError(f"an expression needs from 1 to {MOST_VARIABLES} `variables` with their ranges, {_EXAMPLE}")
    variables = tuple(_variable(name, ends) for name, ends in ranges.items())
    typed = [spelling for name in ranges for spelling in spellings(name)]
    if len(set(typed)) < len(typed):
        raise ValueError("two of its `variables` are typed alike; rename one")
    return _up_to_constant(Scope(variables), settings)


def _up_to_constant(scope: Scope, settings: Mapping[str, Any]) -> Scope:
    factor, term = settings.get("proportional"), settings.get("plus_constant")
    if factor and term:
        raise ValueError("it has both `proportional` and `plus_constant`; keep one")
    varying = given if isinstance(given := factor or term, list) else scope.names
    for name in varying:
        if name not in scope.names:
            raise ValueError(f"{name!r} is not one of its `variables`{did_you_mean(name, scope.names)}")
    fixed = tuple(name for name in scope.names if name not in varying)
    return Scope(scope.variables, "factor" if factor else "term" if term else "", fixed)


def _variable(name: str, ends: Sequence[str]) -> Variable:
    if name in _TAKEN or not _NAME.fullmatch(name):
        raise ValueError(f"a variable cannot be called {name!r}; use a name like theta, n, x1 or mu_0")
    if len(ends) < 2 or list(ends[2:]) not in ([], ["whole"]):
        raise ValueError(f"the variable {name!r} needs its least and greatest values, {_EXAMPLE}")
    if any(map(is_formula, ends[:2])):
        # Each variant puts its own range in place of this one.
        return Variable(name, Q(1), Q(ENDLESS_WIDTH), is_whole=bool(ends[2:]))
    return variable_between(name, *map(fixed_end, ends[:2]), is_whole=bool(ends[2:]))


def variable_between(name: str, low: Q | None, high: Q | None, *, is_whole: bool) -> Variable:
    """None is no end."""
    if low is None:
        low = Q(-ENDLESS_WIDTH, 2) if high is None else high - ENDLESS_WIDTH
    if high is None:
        high = low + ENDLESS_WIDTH
    if low >= high:
        raise ValueError(f"the range of {name!r} must run from a smaller number to a greater")
    if is_whole and (low.denominator, high.denominator) != (1, 1):
        raise ValueError(f"the range of {name!r} must run between whole numbers")
    return Variable(name, low, high, is_whole)


def fixed_end(text: str) -> Q | None:
    return None if _ENDLESS.fullmatch(text) else readings(text)[0].value


def is_formula(end: str) -> bool:
    """Whether an end of a range is to be worked out for each variant."""
    try:
        fixed_end(end)
    except Unreadable:
        return True
    return False


def drawn_ends(settings: Mapping[str, Any]) -> list[str]:
    return [end for ends in settings.get("variables", {}).values() for end in ends[:2] if is_formula(end)]


def variables_with(settings: Mapping[str, Any], worked_out: Mapping[str, object]) -> tuple[Variable, ...]:
    """The variables of one variant, given the value of each of its `drawn_ends`."""

    def end(text: str) -> Q | None:
        if text not in worked_out:
            return fixed_end(text)
        if not isinstance(value := worked_out[text], Q | float):
            raise ValueError(f"`{text}`, an end of a variable's range, must be one number")
        return as_rational(value)

    ranges = settings["variables"].items()
    return tuple(variable_between(name, *map(end, ends[:2]), is_whole=bool(ends[2:])) for name, ends in ranges)
