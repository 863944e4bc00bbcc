"""The conditions and loops of prose. Left to Jinja, they would treat lists and stories as Python does."""

import operator
from collections.abc import Callable

from jinja2 import nodes

from bayesquiz.grader.formulas import Value, Vector
from bayesquiz.grader.formulas.comparisons import are_equal, is_among, refuse_in_new_draws
from bayesquiz.grader.formulas.values import Misuse, sort_of

_ORDERS = {"lt": operator.lt, "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge}


def _listed(value: Value) -> Value:
    """A list that is written in prose is Python's own."""
    return Vector(map(_listed, value)) if type(value) in (list, tuple) else value


def _holds(left: Value, comparison: str, right: Value) -> bool:
    if comparison in ("eq", "ne"):
        return are_equal(left, right) == (comparison == "eq")
    if comparison in ("in", "notin"):
        return (is_among(left, right) if type(right) is Vector else left in right) == (comparison == "in")
    if Vector in (type(left), type(right)):
        refuse_in_new_draws("a list is neither more nor less; work out all(...) or any(...) under `let`")
    return bool(_ORDERS[comparison](left, right))


def _compare(left: Value, *rest: Value) -> bool:
    for comparison, right in zip(rest[::2], rest[1::2], strict=True):
        try:
            if not _holds(_listed(left), comparison, _listed(right)):
                return False
        except Misuse:
            raise
        except TypeError:
            raise Misuse(f"it compares {sort_of(_listed(left))} with {sort_of(_listed(right))}") from None
        left = right
    return True


def _test(value: Value) -> Value:
    """A list counts as true unless it is empty, which would mislead with a list of the results of tests."""
    if type(value) is Vector and 0 in value and all(item in (0, 1) for item in value):
        refuse_in_new_draws("a list is neither true nor false; work out all(...) or any(...) under `let`")
    return value


def _items(value: Value) -> Value:
    if not hasattr(value, "__iter__"):
        raise Misuse(f"a `for` needs a list, not {sort_of(value)}")
    return value


FILTERS: dict[str, Callable[..., Value]] = {"#compare": _compare, "#test": _test, "#items": _items, "#list": _listed}
"""No template can spell these names."""


def _through(name: str, value: nodes.Node, *args: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(args), [], None, None, lineno=value.lineno)


def checked(node: nodes.Node) -> nodes.Node:
    """The node, with whatever it tests or loops over passed through one of the `FILTERS`."""
    match node:
        case nodes.Compare():
            rest = (each for operand in node.ops for each in (nodes.Const(operand.op), operand.expr))
            return _through("#compare", node.expr, *rest)
        case nodes.List():
            return _through("#list", node)
        case nodes.If() | nodes.CondExpr():
            node.test = _through("#test", node.test)
        case nodes.And() | nodes.Or():
            node.left = _through("#test", node.left)
        case nodes.Not():
            node.node = _through("#test", node.node)
        case nodes.For():
            node.iter = _through("#items", node.iter)
    return node
