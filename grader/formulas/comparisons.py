"""Comparisons, and the uses of them on lists that cannot mean what their author wanted.

Those are refused while numbers are being drawn. A set that was handed out with one keeps the value that it had.
"""

import ast
from collections.abc import Callable
from typing import Any

from bayesquiz.grader.formulas.cost import is_metered
from bayesquiz.grader.formulas.values import FALSE, TRUE, Misuse, Story, Vector, as_list, cellwise

_EACH_ITEM = "use count(data, 1), `1 in data` or data[0], or move it to a table's column, which works item by item"


def refuse_in_new_draws(cause: str) -> None:
    if is_metered():
        raise Misuse(cause)


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if type(value) is Vector else 0


def _plain(value: Any) -> Any:
    return value.name if type(value) is Story else value


def are_equal(left: Any, right: Any) -> bool:
    """Two lists are compared whole, and a story goes by its name."""
    if type(left) is not Vector and type(right) is not Vector:
        return bool(_plain(left) == _plain(right))
    if _depth(left) != _depth(right) and () not in (left, right):
        refuse_in_new_draws(f"== and != take a list whole, so it never equals one item; {_EACH_ITEM}")
    return bool(left == right)


def searched_for(wanted: Any, items: Any) -> Vector:
    """The list, if it is of a sort that could hold what is wanted."""
    if as_list(items) and (type(wanted) is Vector) not in [type(item) is Vector for item in items]:
        refuse_in_new_draws(
            "it looks for a whole list among single values; look for one item, such as data[0]"
            if type(wanted) is Vector
            else "it looks for a single value among lists; look in one of them, such as rows[0]"
        )
    return Vector(items)


def is_among(wanted: Any, items: Any) -> bool:
    return _plain(wanted) in searched_for(wanted, items)


# A comparison gives 1 or 0, not a bool: it can then be counted and divided without turning into a float.
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: lambda left, right: TRUE if are_equal(left, right) else FALSE,
    ast.NotEq: lambda left, right: FALSE if are_equal(left, right) else TRUE,
    ast.In: lambda left, right: TRUE if is_among(left, right) else FALSE,
    ast.NotIn: lambda left, right: FALSE if is_among(left, right) else TRUE,
    ast.Lt: cellwise(lambda left, right: TRUE if left < right else FALSE),
    ast.LtE: cellwise(lambda left, right: TRUE if left <= right else FALSE),
    ast.Gt: cellwise(lambda left, right: TRUE if left > right else FALSE),
    ast.GtE: cellwise(lambda left, right: TRUE if left >= right else FALSE),
}


def as_factor(comparison: type) -> Callable[[Any, Any], Any]:
    """A comparison whose 1 or 0 goes straight into arithmetic, where two lists would be expected to give a list."""
    compare = COMPARISONS[comparison]

    def checked(left: Any, right: Any) -> Any:
        if type(left) is Vector and type(right) is Vector:
            refuse_in_new_draws(
                "== and != take two lists whole, and give one number; to go item by item, move it to a table's column"
            )
        return compare(left, right)

    return checked if comparison in (ast.Eq, ast.NotEq) else compare
