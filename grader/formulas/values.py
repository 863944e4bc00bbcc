"""The values that formulas work on: numbers, text, lists, stories and distributions."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from typing import Any, TypeAlias

from bayesquiz.grader.core import DISTRIBUTIONS, Univariate
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas.cost import TooCostly, spend

MAX_BITS = 14_000
"""About 4,200 digits, which is also the most that Python will print."""
MAX_ITEMS = 2_000
_EXACT_IN_JSON = 1 << 53
_SHORT_LIST = 12
_SHORT_NUMBER = 1 << 200
_TOO_LONG = f"a list or text is longer than {MAX_ITEMS:,}, or its lists nest too deeply"

Value: TypeAlias = Any
"""Any value of a formula: a number, text, a Vector, a mapping, a Story or a distribution."""

TRUE, FALSE = Q(1), Q(0)

UNDEFINED = (ArithmeticError, LookupError, TypeError, ValueError, RecursionError)
"""What a formula raises when it has no value for these numbers."""


class Misuse(TypeError):
    """A value of the wrong sort, such as text where a list is needed. Unlike Python's own, it has an author's words."""


def sort_of(value: Any) -> str:
    """Such as "a number" or "a list of text", for messages."""
    if type(value) is Vector:
        others = [each for each in value if type(each) not in (Q, float)]
        return f"a list that holds {sort_of(others[0])}" if others else "a list"
    if type(value) in ATTRIBUTES:
        name = type(value).__name__
        return f"{'an' if name[0] in 'AEIO' else 'a'} {name}"
    sorts = {Q: "a number", float: "a number", int: "a number", Story: "a story", dict: "a { } of names and values"}
    return "text" if isinstance(value, str) else sorts.get(type(value), "a figure or a filter's result")


def over_cells(function: Callable[..., Any], *args: Any) -> "Vector":
    """The function of each cell in turn. An argument that is not a list is the same for every cell."""
    length = -1
    columns: list[Any] = []
    for arg in args:
        if type(arg) is not Vector:
            columns.append(repeat(arg))
        elif length in (-1, len(arg)):
            length = len(arg)
            columns.append(arg)
        else:
            raise ValueError(f"it combines lists of {length} and {len(arg)} items")
    spend(length + 2)
    cells = map(function, *columns)
    return Vector(map(within_limits, cells) if length > _SHORT_LIST else cells)


def cellwise(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, extended to work cell by cell when any argument is a list."""

    def extended(*args: Any) -> Any:
        return over_cells(extended, *args) if Vector in map(type, args) else function(*args)

    return extended


def _both_ways(function: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """An operator's method, and its reflected method."""
    return lambda own, other: over_cells(function, own, other), lambda own, other: over_cells(function, other, own)


class Vector(tuple[Any, ...]):
    """A list whose arithmetic works cell by cell."""

    __slots__ = ()
    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)

    def __neg__(self) -> "Vector":
        return Vector(-item for item in self)

    def __repr__(self) -> str:
        return repr(list(self))


def as_list(value: Any) -> Vector:
    if type(value) is not Vector:
        raise Misuse(f"a list is needed, such as [1, 2, 3], not {sort_of(value)}")
    spend(len(value) / 2)
    return value


@dataclass(frozen=True, eq=False)
class Story:
    """One of a draw's named alternatives, with the words and numbers that go with it."""

    name: str
    fields: Mapping[str, Any]

    def __repr__(self) -> str:
        return f"the story {self.name!r}"


ATTRIBUTES: dict[type, set[str]] = {family: set(family.template_members) for family in DISTRIBUTIONS}


def are_distributions(value: Any) -> bool:
    """Whether it is a list of distributions of one number, which can be asked about item by item."""
    return type(value) is Vector and bool(value) and all(isinstance(each, Univariate) for each in value)


def attribute(value: Any, name: str) -> Any:
    """`value.name`, with no brackets after it."""
    if are_distributions(value):
        return over_cells(attribute, value, name)
    if callable(found := member(value, name)):
        raise Misuse(f"a method needs brackets and arguments after it, as in .{name}(...)")
    return found


def member(value: Any, name: str) -> Any:
    """`value.name`, for the listed names alone: this is all that a template can reach."""
    if name in ATTRIBUTES.get(type(value), ()):
        return adopt(getattr(value, name))
    if type(value) is Story:
        if name in value.fields:
            return value.fields[name]
        if name == "name":
            return value.name
        raise Misuse(f"the story {value.name!r} has no {name!r}{did_you_mean(name, value.fields)}")
    raise Misuse(f"{sort_of(value)} has no {name!r}{did_you_mean(name, ATTRIBUTES.get(type(value), ()))}")


def item(value: Any, key: Any) -> Any:
    """`value[key]`: a list's item, counted from 0, or a hypothesis's probability."""
    if type(value) is Vector:
        try:
            return value[key.numerator if type(key) is Q and key.denominator == 1 else whole(key, "a list's position")]
        except IndexError:
            raise IndexError(f"a list of {len(value)} has no item {key}; the first is item 0") from None
    if isinstance(value, Mapping):
        if type(key) is dict:
            raise Misuse(f"an entry is named by text or a number, not {sort_of(key)}")
        if key not in value:
            raise ValueError(f"there is no entry {key!r}{did_you_mean(str(key), map(str, value))}")
        return adopt(value[key])
    raise Misuse("only a list or a Discrete can be followed by [ ]")


def adopt(value: Any) -> Any:
    """A result from Python or the core, in the types that formulas use."""
    kind = type(value)
    if kind is int or kind is bool or kind is Fraction:
        return Q(value.numerator, value.denominator)
    if kind is tuple or kind is list:
        return Vector(map(adopt, value))
    return value


def whole(value: Any, role: str) -> int:
    if (type(value) is Q or type(value) is int) and value.denominator == 1:
        return value.numerator
    if type(value) not in (Q, float):
        raise Misuse(f"{role} must be a whole number, not {sort_of(value)}")
    raise ValueError(f"{role} must be a whole number, not {value}")


def truth(value: Any) -> bool:
    if type(value) is Vector:
        raise Misuse("a list is neither true nor false; use all(...) or any(...), or move it to a table's column")
    return bool(value)


def bits(number: Q) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def within_limits(value: Any, depth: int = 0) -> Any:
    """The value, unless it is past the limits. Each named step is checked, so that steps cannot compound."""
    kind = type(value)
    if kind is Q:
        if value.denominator > _SHORT_NUMBER or abs(value.numerator) > _SHORT_NUMBER:
            if bits(value) > MAX_BITS:
                raise TooCostly("a number has more than 4,200 digits")
            # Reducing a fraction takes time in proportion to the square of its length.
            spend((bits(value) / 300) ** 2)
    elif kind is float:
        if not math.isfinite(value):
            raise ValueError("it is not a finite number")
    elif kind is str:
        if len(value) > MAX_ITEMS or depth > 2:
            raise TooCostly(_TOO_LONG)
    elif kind is Vector or kind is dict:
        _check_contents(value, depth)
    return value


def _check_contents(value: Vector | dict[Any, Any], depth: int) -> None:
    if len(value) > (MAX_ITEMS if depth == 0 else 50) or depth > 1:
        raise TooCostly(_TOO_LONG)
    spend(len(value))
    for part in value.values() if type(value) is dict else value:
        within_limits(part, depth + 1)


def store(value: Any) -> Any:
    """A drawn value or a key as JSON: `9`, `"9/14"`, `0.13` if irrational, `"'text"`, or a list of these."""
    kind = type(value)
    if kind is Q:
        top, bottom = value.as_integer_ratio()
        return top if bottom == 1 and abs(top) < _EXACT_IN_JSON else str(value)
    if kind is Vector:
        return [store(part) for part in value]
    if kind is float:
        return value
    if kind is str or kind is Story:
        return "'" + (value if kind is str else value.name)
    raise Misuse("only numbers, text and lists can be drawn; build the rest under `let`")


def restore(stored: Any) -> Any:
    """The value that `store` was given, or a story's name."""
    if type(stored) is list:
        return Vector(map(restore, stored))
    if type(stored) is str and stored[0] == "'":
        return stored[1:]
    return Q(stored) if type(stored) in (str, int) else stored
