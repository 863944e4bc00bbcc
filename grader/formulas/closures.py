"""The closures that compiled formulas are made of. The common shapes get their own, since draws run them most."""

from collections.abc import Callable, Sequence
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.values import FALSE, TRUE, Vector, adopt, item, truth, within_limits

Run = Callable[[Any], Any]
"""Gives a formula's value from the values of its names."""

Row = tuple[int, int] | None
"""For a table's cell: its row, and the number of rows."""


class Literal:
    """A number or text as written. The closures below take its value once, instead of calling it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self, values: Any) -> Any:
        return self.value


def once(run: Run) -> Run:
    """For a formula that uses no name: worked out when first needed, and kept."""
    kept: list[Any] = []

    def constant(values: Any) -> Any:
        if not kept:
            kept.append(within_limits(run(values)))
        return kept[0]

    return constant


def call(function: Callable[..., Any], args: Sequence[Run]) -> Run:
    match args:
        case [only]:
            return lambda values: adopt(function(only(values)))
        case [first, second]:
            return lambda values: adopt(function(first(values), second(values)))
    return lambda values: adopt(function(*[arg(values) for arg in args]))


def either(tests: Sequence[Run], *, stop_at: bool) -> Run:
    """`or` stops at the first test that holds, and `and` at the first that does not."""
    stopped, finished = (TRUE, FALSE) if stop_at else (FALSE, TRUE)

    def run(values: Any) -> Any:
        for test in tests:
            if truth(test(values)) is stop_at:
                return stopped
        return finished

    return run


def binary(apply: Callable[[Any, Any], Any], left: Run, right: Run) -> Run:
    if isinstance(left, Literal):
        first = left.value
        return lambda values: apply(first, right(values))
    if isinstance(right, Literal):
        second = right.value
        return lambda values: apply(left(values), second)
    return lambda values: apply(left(values), right(values))


def indexed(subject: Run, index: Run) -> Run:
    if not (isinstance(index, Literal) and type(key := index.value) is Q and key.denominator == 1):
        return binary(item, subject, index)
    position = key.numerator

    def run(values: Any) -> Any:
        value = subject(values)
        return value[position] if type(value) is Vector and position < len(value) else item(value, key)

    return run


def check_rows(length: int, row: tuple[int, int], error: type[ValueError]) -> None:
    if length != row[1]:
        raise error(f"a list of {length} does not fit a table of {row[1]} rows")


def in_row(run: Run, row: Row) -> Run:
    """In a table's cell, a list stands for its item in that row."""
    if row is None:
        return run
    index, rows = row

    def cell(values: Any) -> Any:
        value = run(values)
        if type(value) is not Vector:
            return value
        if len(value) != rows:
            check_rows(len(value), row, ValueError)
        return value[index]

    return cell
