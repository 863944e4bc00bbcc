"""Summaries of a list, and lists that are cut or built from others."""

import operator
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.values import FALSE, Misuse, Vector, as_list, item, truth, whole, within_limits


def total(values: Any) -> Any:
    so_far = FALSE
    for value in as_list(values):
        so_far += value
        if len(values) > 3:
            within_limits(so_far)
    return so_far


def sliced(values: Any, *ends: Any) -> Vector:
    """`values[start:stop:step]`. Unlike Python's, it does not hide an end that is past the list."""
    start, stop, step = (None if end is None else whole(end, "each end of a slice") for end in ends)
    size = len(as_list(values))
    if any(end is not None and abs(end) > size for end in (start, stop)):
        raise IndexError(f"the slice runs past the end of a list of {size}")
    if step == 0:
        raise ValueError("a slice's step cannot be 0")
    return Vector(values[start:stop:step])


def _with_at_least(count: int, values: Any, summary: str) -> Vector:
    if len(as_list(values)) < count:
        raise ValueError(f"a list of {len(values)} has no {summary}")
    return Vector(values)


def _mean(values: Any) -> Any:
    return total(_with_at_least(1, values, "mean")) / len(values)


def _squares(values: Vector) -> Any:
    """The sum of the squared distances from the mean."""
    centre = _mean(values)
    return total(Vector((value - centre) * (value - centre) for value in values))


def _covariance(first: Any, second: Any) -> Any:
    return _mean((Vector(as_list(first)) - _mean(first)) * (Vector(as_list(second)) - _mean(second)))


def _quantile(values: Any, share: Any) -> Any:
    """Between the two nearest items, as R and numpy give it by default."""
    if not 0 <= share <= 1:
        raise ValueError(f"a quantile's share must be between 0 and 1, not {share}")
    ordered = sorted(_with_at_least(1, values, "median or quantile"))
    place = share * (len(ordered) - 1)
    at = int(place)
    return ordered[at] if place == at else ordered[at] + (place - at) * (ordered[at + 1] - ordered[at])


def _running(combine: Callable[[Any, Any], Any], start: Q) -> Callable[[Any], Vector]:
    def running(values: Any) -> Vector:
        steps = accumulate(as_list(values), lambda so_far, value: within_limits(combine(so_far, value)), initial=start)
        return Vector(list(steps)[1:])

    return running


def transpose(rows: Any) -> Vector:
    if any(type(row) is not Vector for row in as_list(rows)):
        raise Misuse("a matrix is a list of rows, such as [[1, 2], [3, 4]]")
    if len({len(as_list(row)) for row in rows}) > 1:
        raise ValueError("the rows of a matrix must all have the same length")
    return Vector(map(Vector, zip(*rows, strict=True)))


def _where(values: Any, tests: Any) -> Vector:
    if len(as_list(values)) != len(as_list(tests)):
        raise ValueError(f"it combines lists of {len(values)} and {len(tests)} items")
    return Vector(value for value, test in zip(values, tests, strict=True) if truth(test))


LIST_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "column": lambda rows, position: item(transpose(rows), position),
    "covariance": _covariance,
    "mean": _mean,
    "median": lambda values: _quantile(values, Q(1, 2)),
    "quantile": _quantile,
    "running_product": _running(operator.mul, Q(1)),
    "running_sum": _running(operator.add, Q(0)),
    "sample_variance": lambda values: _squares(_with_at_least(2, values, "sample variance")) / (len(values) - 1),
    "sum": total,
    "transpose": transpose,
    "variance": lambda values: _squares(_with_at_least(1, values, "variance")) / len(values),
    "where": _where,
}
