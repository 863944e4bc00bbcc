"""The small functions from which a compiled formula is put together."""

from collections.abc import Callable
from typing import Any

from bayesquiz.grader.formulas.values import Vector, within_limits

Run = Callable[[Any], Any]
"""Gives a formula's value from the values of its names."""

Row = tuple[int, int] | None
"""For a table's cell: its row, and the number of rows."""


def constant(value: Any) -> Run:
    return lambda _: value


def once(run: Run) -> Run:
    """For a formula that uses no name: worked out when first needed and kept, so that the meter charges it once."""
    kept: list[Any] = []

    def first_value(values: Any) -> Any:
        if not kept:
            kept.append(within_limits(run(values)))
        return kept[0]

    return first_value


def binary(apply: Callable[[Any, Any], Any], left: Run, right: Run) -> Run:
    return lambda values: apply(left(values), right(values))


def check_rows(length: int, row: tuple[int, int], error: type[ValueError]) -> None:
    if length != row[1]:
        raise error(f"a list of {length} does not fit a table of {row[1]} rows")


def in_row(run: Run, row: Row) -> Run:
    """In a table's cell, a list stands for its item in that row."""
    if row is None:
        return run

    def cell(values: Any) -> Any:
        value = run(values)
        if type(value) is not Vector:
            return value
        check_rows(len(value), row, ValueError)
        return value[row[0]]

    return cell
