"""A formula that keeps its letters: what an `expression` part's arithmetic gives, and what later parts ask of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any

from msgspec import Struct

from bayesquiz.grader.algebra import Term, Variable
from bayesquiz.grader.algebra.building import build, rebuilt
from bayesquiz.grader.algebra.calculus import derivative, peak
from bayesquiz.grader.algebra.evaluation import value_at
from bayesquiz.grader.algebra.terms import Numeral, letters, size_of
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.cost import TooCostly, spend
from bayesquiz.grader.formulas.values import ATTRIBUTES, Misuse, Vector, sort_of

MOST_PARTS = 600


def _both_ways(name: str) -> tuple[Any, Any]:
    def method(left: Any, right: Any) -> Any:
        return NotImplemented if Vector in (type(left), type(right)) else combined(name, left, right)

    return method, lambda own, other: method(other, own)


class Expression(Struct, frozen=True):
    """A function of some variables. Arithmetic on it gives another."""

    term: Term
    variables: tuple[Variable, ...] = ()

    __add__, __radd__ = _both_ways("+")
    __sub__, __rsub__ = _both_ways("-")
    __mul__, __rmul__ = _both_ways("*")
    __truediv__, __rtruediv__ = _both_ways("/")

    def __neg__(self) -> "Expression":
        return combined("negative", self)

    def at(self, *only: Any, **named: Any) -> "Expression | Q | float":
        """With these values in place of variables: a number, once no variable is left."""
        if len(only) > 1:
            raise Misuse("name each variable, as in .at(theta=0.5, n=3)")
        given = named | {self._variable("at").name: value for value in only}
        terms = {self._variable("at", name).name: as_expression(value).term for name, value in given.items()}
        term = rebuilt(self.term, lambda leaf: terms.get(leaf, leaf) if isinstance(leaf, str) else _plain(leaf))
        if letters(term):
            return _within_limits(term, (self, *map(as_expression, given.values())))
        value = value_at(term, {})
        return value if isinstance(value, Q) else float(value)

    def derivative(self, variable: Any = None) -> "Expression":
        name = variable.term if isinstance(variable, Expression) else variable
        return _within_limits(derivative(_in_numbers(self.term), self._variable("derivative", name).name), (self,))

    @property
    def peak(self) -> Q | float:
        variable = self._variable("peak")
        if variable.is_whole:
            raise Misuse(f".peak needs a variable that is not `whole`, as {variable.name} is")
        return peak(self.term, self.derivative().term, variable)

    def _variable(self, member: str, name: object = None) -> Variable:
        """The variable of this name or, without a name, the only one."""
        used = letters(self.term) or frozenset(each.name for each in self.variables)
        fitting = [each for each in self.variables if (each.name == name if name else each.name in used)]
        if len(fitting) != 1:
            known = ", ".join(each.name for each in self.variables) or "none"
            raise Misuse(f".{member} needs just one of the expression's variables, which are {known}")
        return fitting[0]


ATTRIBUTES[Expression] = {"at", "derivative", "peak"}


@dataclass(frozen=True)
class SymbolicDistribution:
    """A family with an expression for each parameter. A later formula can ask for one by its name."""

    family: str
    names: tuple[str, ...]
    parameters: tuple[Expression, ...]

    def __getattr__(self, name: str) -> Expression:
        if name not in ATTRIBUTES[SymbolicDistribution]:
            raise AttributeError(name)
        if name not in self.names:
            raise Misuse(f"a {self.family} has no {name}; its parameters are {', '.join(self.names)}")
        return self.parameters[self.names.index(name)]


@lru_cache(maxsize=64, typed=True)
def _in_numbers(term: Term) -> Term:
    return rebuilt(term, _plain)


def _plain(leaf: Term) -> Term:
    return leaf.value if isinstance(leaf, Numeral) else leaf


def as_expression(value: Any) -> Expression:
    if isinstance(value, Expression):
        return value
    if type(value) not in (Q, float):
        raise Misuse(f"an expression is made of numbers and its variables, not {sort_of(value)}")
    return Expression(value)


def combined(name: str, *values: Any) -> Expression:
    """An operator or a function of grader/algebra, applied to expressions and numbers."""
    operands = tuple(map(as_expression, values))
    return _within_limits(build(name, *[operand.term for operand in operands]), operands)


def _within_limits(term: Term, sources: tuple[Expression, ...]) -> Expression:
    if (inside := size_of(term) - 1) > MOST_PARTS:
        raise TooCostly(f"an expression has more than {MOST_PARTS} numbers, letters and signs")
    spend(inside / 4)
    variables = {variable.name: variable for source in sources for variable in source.variables}
    return Expression(term, tuple(variables.values()))


def or_in_letters(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A function of numbers, extended to expressions."""

    @wraps(function)
    def extended(*args: Any) -> Any:
        if Expression not in map(type, args):
            return function(*args)
        if name == "ln" and len(args) == 2:
            return combined("/", combined(name, args[0]), combined(name, args[1]))
        if len(args) != (2 if name in ("choose", "beta") else 1):
            raise TypeError(name)
        return combined(name, *args)

    return extended
