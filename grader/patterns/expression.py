"""A formula as a tree of arithmetic, which can be edited, written out, and worked for many students at once."""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesquiz.grader.formulas.compiler import plain_spelling

Numbers = NDArray[np.float32]
"""The last axis runs over students' workings. Single precision is twice as quick, and every find is checked exactly."""

Path = tuple[int, ...]
"""Where a subtree is: which operand to take at each level."""

OPERATIONS: dict[str, Callable[..., Numbers]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": np.power,
    "sqrt": np.sqrt,
    "exp": np.exp,
    # Without the allowance, a whole number that is a hair out would move by one.
    "floor": lambda values: np.floor(values + 1e-4),
    "ceil": lambda values: np.ceil(values - 1e-4),
}
_SYMBOLS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "**": 3}
_TIGHTEST = 4


class Expression(NamedTuple):
    """An operation on operands or, with none, a term: a name, a number, or any formula that is not taken apart."""

    text: str
    operands: tuple["Expression", ...] = ()

    def __str__(self) -> str:
        """As a template would have it."""
        if len(self.operands) == 2:
            left, right = (f"({each})" if self.brackets(at) else str(each) for at, each in enumerate(self.operands))
            return f"{left} {self.text} {right}"
        return f"{self.text}({self.operands[0]})" if self.operands else self.text

    def brackets(self, at: int) -> bool:
        """Whether that operand needs them, when written on one line."""
        inner, outer = _BINDING.get(self.operands[at].text, _TIGHTEST), _BINDING[self.text]
        return inner < outer or (inner == outer and (self.text == "**" or (at == 1 and self.text in "-/")))

    @property
    def is_constant(self) -> bool:
        return all(term.text[0].isdigit() for term in self.terms())

    def terms(self) -> list["Expression"]:
        return [term for operand in self.operands for term in operand.terms()] if self.operands else [self]

    def subtrees(self, path: Path = ()) -> Iterator[tuple[Path, "Expression"]]:
        yield path, self
        for at, operand in enumerate(self.operands):
            yield from operand.subtrees((*path, at))

    def replaced(self, path: Path, new: "Expression") -> "Expression":
        if not path:
            return new
        operands = list(self.operands)
        operands[path[0]] = operands[path[0]].replaced(path[1:], new)
        return Expression(self.text, tuple(operands))

    def with_terms(self, change: Callable[["Expression"], "Expression"]) -> "Expression":
        if not self.operands:
            return change(self)
        return Expression(self.text, tuple(operand.with_terms(change) for operand in self.operands))


ONE, TWO = Expression("1"), Expression("2")


def apply(operation: str, *operands: Expression) -> Expression:
    return Expression(operation, operands)


def tidied(formula: Expression) -> Expression:
    """The same formula with the whole numbers in each sum added up, and put last: `a + 1 + b - 2` is `a + b - 1`."""
    if formula.text == "*" and formula.operands[0] == formula.operands[1]:
        return apply("**", tidied(formula.operands[0]), TWO)
    if formula.text not in ("+", "-"):
        return Expression(formula.text, tuple(map(tidied, formula.operands)))
    signed = list(_summands(formula, 1))
    number = sum(sign * int(part.text) for sign, part in signed if part.text.isdigit())
    parts = [(sign, tidied(part)) for sign, part in signed if not part.text.isdigit()]
    parts += [(1 if number > 0 else -1, Expression(str(abs(number))))] if number else []
    first = next((at for at, (sign, _) in enumerate(parts) if sign > 0), None)
    total = Expression("0") if first is None else parts.pop(first)[1]
    for sign, part in parts:
        total = apply("+" if sign > 0 else "-", total, part)
    return total


def _summands(formula: Expression, sign: int) -> Iterator[tuple[int, Expression]]:
    if formula.text in ("+", "-"):
        yield from _summands(formula.operands[0], sign)
        yield from _summands(formula.operands[1], sign if formula.text == "+" else -sign)
    else:
        yield sign, formula


@lru_cache(maxsize=1024)
def parse(source: str) -> Expression:
    """The tree of a formula that has compiled."""
    return _tree(ast.parse(plain_spelling(source), mode="eval").body)


def _tree(node: ast.expr) -> Expression:
    match node:
        case ast.BinOp(left, op, right) if type(op) in _SYMBOLS:
            return apply(_SYMBOLS[type(op)], _tree(left), _tree(right))
        case ast.Call(ast.Name(name), [argument], []) if name in OPERATIONS:
            return apply(name, _tree(argument))
        case ast.Attribute(ast.Call(ast.Name("Beta"), [first, second], []), "mean" | "mode" as summary):
            a, b = _tree(first), _tree(second)
            if summary == "mean":
                return apply("/", a, apply("+", a, b))
            return apply("/", apply("-", a, ONE), apply("-", apply("+", a, b), TWO))
        case ast.Name() | ast.Constant() | ast.Subscript() | ast.Attribute() | ast.Call():
            return Expression(ast.unparse(node))
    return Expression(f"({ast.unparse(node)})")
