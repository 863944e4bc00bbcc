"""Matrices, as lists of rows: enough for a regression, a Markov chain or a Normal in a few dimensions."""

from collections.abc import Callable
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.cost import spend
from bayesquiz.grader.formulas.lists import total, transpose
from bayesquiz.grader.formulas.values import Vector, as_list, within_limits


def _dot(left: Any, right: Any) -> Any:
    """As numpy's `dot`: a plain list is a row on the left, and a column on the right."""
    if _is_matrix(left):
        return Vector(_dot(row, right) for row in left)
    if _is_matrix(right):
        return Vector(_dot(left, column) for column in transpose(right))
    spend(len(left))
    return total(Vector(left) * Vector(right))


def _is_matrix(value: Any) -> bool:
    return any(type(row) is Vector for row in as_list(value))


def _identity(size: int) -> list[list[Q]]:
    return [[Q(int(row == column)) for column in range(size)] for row in range(size)]


def _eliminated(matrix: Any) -> tuple[Any, list[list[Any]]]:
    """The determinant and, unless that is 0, the inverse, by Gauss and Jordan's method."""
    size = len(transpose(matrix))
    if size != len(matrix):
        raise ValueError(f"it needs a square matrix, not {len(matrix)} rows of {size}")
    spend(size**3)
    rows, determinant = [[*row, *unit] for row, unit in zip(matrix, _identity(size), strict=True)], Q(1)
    for at in range(size):
        best = max(range(at, size), key=[abs(row[at]) for row in rows].__getitem__)
        rows[at], rows[best] = rows[best], rows[at]
        if not (pivot := rows[at][at]):
            return Q(0), []
        determinant = within_limits(determinant * (pivot if best == at else -pivot))
        scaled = [each / pivot for each in rows[at]]
        rows = [[within_limits(each - row[at] * by) for each, by in zip(row, scaled, strict=True)] for row in rows]
        rows[at] = scaled
    return determinant, [row[size:] for row in rows]


def _inverse(matrix: Any) -> Vector:
    determinant, rows = _eliminated(matrix)
    if not determinant:
        raise ValueError("the matrix has no inverse")
    return Vector(map(Vector, rows))


MATRIX_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "determinant": lambda matrix: _eliminated(matrix)[0],
    "dot": _dot,
    "inverse": _inverse,
}
