"""From a formula's text to a closure. Only the syntax listed here has any meaning, and nothing is `eval`ed."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas import remedies
from bayesquiz.grader.formulas.chance import DRAWS
from bayesquiz.grader.formulas.comparisons import COMPARISONS, as_factor
from bayesquiz.grader.formulas.distributions import TAKE_A_WHOLE_LIST, method
from bayesquiz.grader.formulas.failures import call
from bayesquiz.grader.formulas.functions import FUNCTIONS, OF_LISTS, floor_divide, power
from bayesquiz.grader.formulas.lists import sliced
from bayesquiz.grader.formulas.runs import Row, Run, binary, check_rows, constant, in_row, once
from bayesquiz.grader.formulas.values import (
    FALSE,
    TRUE,
    Vector,
    adopt,
    attribute,
    cellwise,
    item,
    truth,
    within_limits,
)

MAX_LENGTH = 1_000
MAX_DEPTH = 40
_UNCHECKED_OPERATIONS = 7

CHANCE = "#chance"
"""Where a draw's formula finds its stream: no name in a template can be spelt so."""


class FormulaError(ValueError):
    """A formula that can never work, whatever the numbers. `unknown` is the name at fault, if there is no such name."""

    def __init__(self, cause: str, unknown: str = "") -> None:
        super().__init__(cause)
        self.unknown = unknown


class Formula(NamedTuple):
    """A compiled formula: `run` gives its value from a mapping that holds the values of its `names`."""

    run: Run
    names: frozenset[str]
    calls: frozenset[str] = frozenset()
    """The names of the functions and methods that it calls, with "**" for a power and "pi" for that constant."""
    outermost_call: str = ""
    """The function's name, if the whole formula is one call of a function (not of a method)."""


def cell_name(column: str, row: int) -> str:
    return f"{column}[{row}]"


def compile_formula(
    source: str,
    known: Collection[str] = (),
    *,
    columns: Mapping[str, Sequence[str]] | None = None,
    row: tuple[int, int] | None = None,
    options: Collection[str] = (),
    random: bool = False,
) -> Formula:
    """Compile a formula over the `known` names.

    `columns` gives each table column's row names. With `row` (its index, and the number of rows) the formula is that
    of one cell: it takes that row of each column and list. A choice's `options` stand for themselves.
    """
    if source in options:
        return Formula(constant(source), frozenset())
    if len(source) > MAX_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_LENGTH:,} characters; move some of it to `let`")
    text = plain_spelling(source)
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(f"cannot read the formula {source[:80]!r}: {remedies.why_unreadable(text)}") from None
    compiler = _Compiler(text.encode(), known, columns or {}, options, random)
    run, body = compiler.compile(tree.body, row), tree.body
    outermost = body.func.id if isinstance(body, ast.Call) and isinstance(body.func, ast.Name) else ""
    return Formula(
        run, frozenset(compiler.names - {CHANCE}), frozenset((*_calls(body), *compiler.constants)), outermost
    )


def plain_spelling(source: str) -> str:
    """The formula on one line, with Python's signs for those that authors may write, such as ^ and ×."""
    return " ".join(source.translate(_SPELLINGS).split())


def _calls(formula: ast.expr) -> Iterator[str]:
    for node in ast.walk(formula):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                yield name
            case ast.BinOp(op=ast.Pow()):
                yield "**"


def _connected(tests: Sequence[Run], *, by_or: bool) -> Run:
    """`or` stops at the first test that holds, and `and` at the first that fails."""

    def run(values: Any) -> Q:
        for test in tests:
            if (holds := truth(test(values))) == by_or:
                break
        return TRUE if holds else FALSE

    return run


_SPELLINGS = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≠": "!=", "≤": "<=", "≥": ">=", "“": '"', "”": '"'}
)

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: power,
    ast.FloorDiv: cellwise(floor_divide),
    ast.Mod: cellwise(lambda left, right: left - right * floor_divide(left, right)),
}
_UNARY: dict[type, Callable[[Any], Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: lambda value: value,
    ast.Not: lambda value: FALSE if truth(value) else TRUE,
}


@dataclass
class _Compiler:
    text: bytes
    known: Collection[str]
    columns: Mapping[str, Sequence[str]]
    options: Collection[str]
    random: bool
    names: set[str] = field(default_factory=set)
    constants: set[str] = field(default_factory=set)
    factors: set[ast.Compare] = field(default_factory=set)
    """The comparisons that arithmetic is done on."""
    depth: int = 0
    reads: int = 0

    def compile(self, node: ast.expr, row: Row) -> Run:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise FormulaError(f"the formula nests more than {MAX_DEPTH} deep; move some of it to `let`")
        reads = self.reads
        run = self._compile(node, row)
        self.depth -= 1
        return once(run) if self.reads == reads and not isinstance(node, ast.Constant | ast.Name) else run

    def _compile(self, node: ast.expr, row: Row) -> Run:
        match node:
            case ast.Constant():
                return constant(self._literal(node))
            case ast.Name(name):
                return self._name(name, row)
            case ast.List(items) | ast.Tuple(items):
                return self._list(items, row)
            case ast.Dict(keys, items) if all(keys):
                written = zip(filter(None, keys), items, strict=True)
                pairs = [(self.compile(key, None), self.compile(value, row)) for key, value in written]
                return lambda values: {key(values): value(values) for key, value in pairs}
            case ast.Subscript():
                return self._subscript(node, row)
            case ast.Attribute(owner, name):
                return in_row(binary(attribute, self.compile(owner, row), constant(name)), row)
            case ast.Call():
                return in_row(self._call(node, row), row)
        return self._operation(node, row)

    def _operation(self, node: ast.expr, row: Row) -> Run:
        match node:
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                run = binary(_ARITHMETIC[type(op)], self._operand(node.left, row), self._operand(node.right, row))
                # Numbers are checked along the way in a long formula, where they could grow far past the limit.
                is_long = sum(isinstance(part, ast.BinOp) for part in ast.walk(node)) > _UNCHECKED_OPERATIONS
                return (lambda values: within_limits(run(values))) if is_long else run
            case ast.UnaryOp(op, operand) if type(op) in _UNARY:
                apply, inner = _UNARY[type(op)], self.compile(operand, row)
                return lambda values: apply(inner(values))
            case ast.Compare(ops=ops) if all(type(op) in COMPARISONS for op in ops):
                return self._comparison(node, row)
            case ast.BoolOp(op, operands):
                return _connected([self.compile(operand, row) for operand in operands], by_or=type(op) is ast.Or)
            case ast.IfExp(condition, body, otherwise):
                test, yes, no = self.compile(condition, row), self._branch(body, row), self._branch(otherwise, row)
                return lambda values: yes(values) if truth(test(values)) else no(values)
        remedy = "use numbers, names, + - * / ** and functions"
        raise FormulaError(f"{self._source(node)!r} is not allowed in a formula; {remedy}")

    def _operand(self, node: ast.expr, row: Row) -> Run:
        if isinstance(node, ast.Compare):
            self.factors.add(node)
        return self.compile(node, row)

    def _branch(self, node: ast.expr, row: Row) -> Run:
        """A choice's option may be spelt like a number, or like True."""
        written = self._source(node)
        return constant(written) if written in self.options else self.compile(node, row)

    def _source(self, node: ast.expr) -> str:
        return self.text[node.col_offset : node.end_col_offset].decode()

    def _literal(self, node: ast.Constant) -> Any:
        if isinstance(node.value, str):
            return node.value
        if isinstance(node.value, bool):
            return Q(node.value)
        # From the text, because Python's own 0.6 is not 3/5.
        written = self._source(node)
        if not re.fullmatch(r"[\d.]+([eE][-+]?\d{1,3})?", written):
            raise FormulaError(f"{written!r} is not a number that a formula can use; exponents go up to 999")
        return Q(written)

    def _name(self, name: str, row: Row) -> Run:
        if name in self.options:
            return constant(name)
        if name in self.columns:
            count = len(self.columns[name])
            if row and row[1] == count:
                return self._read(cell_name(name, row[0]))
            cells = [self._read(cell_name(name, index)) for index in range(count)]
            return in_row(lambda values: Vector([cell(values) for cell in cells]), row)
        if name == "pi" and name not in self.known:
            self.constants.add(name)
            return constant(math.pi)
        if name not in self.known:
            raise FormulaError(
                f"unknown name {name!r}{remedies.for_unknown_name(name, self.known, self.options)}", name
            )
        return in_row(self._read(name), row)

    def _read(self, name: str) -> Run:
        self.names.add(name)
        self.reads += 1
        return operator.itemgetter(name)

    def _list(self, items: list[ast.expr], row: Row) -> Run:
        if row:
            check_rows(len(items), row, FormulaError)
            return self.compile(items[row[0]], row)
        runs = [self.compile(part, None) for part in items]
        return lambda values: Vector([run(values) for run in runs])

    def _comparison(self, node: ast.Compare, row: Row) -> Run:
        sides = [self.compile(node.left, row)]
        for op, side in zip(node.ops, node.comparators, strict=True):
            sides.append(self.compile(side, None if isinstance(op, ast.In | ast.NotIn) else row))
        tests = [as_factor(type(op)) if node in self.factors else COMPARISONS[type(op)] for op in node.ops]
        links = [binary(test, *pair) for test, pair in zip(tests, pairwise(sides), strict=True)]
        return reduce(partial(binary, operator.mul), links)

    def _subscript(self, node: ast.Subscript, row: Row) -> Run:
        match node:
            case ast.Subscript(ast.Name(column), ast.Constant(key)) if column in self.columns:
                rows = list(self.columns[column])
                if isinstance(key, str) and key in rows:
                    return self._read(cell_name(column, rows.index(key)))
                if isinstance(key, int) and key < len(rows):
                    return self._read(cell_name(column, int(key)))
                raise FormulaError(f"the column {column!r} has no row {key!r}{did_you_mean(str(key), rows)}")
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                parts = [self.compile(part, None) if part else constant(None) for part in (owner, start, stop, step)]
                return in_row(lambda values: sliced(*[part(values) for part in parts]), row)
        subject, index = self.compile(node.value, None), self.compile(node.slice, row)
        return in_row(binary(item, subject, index), row)

    def _call(self, node: ast.Call, row: Row) -> Run:
        match node.func:
            case ast.Name(name) if name in FUNCTIONS or name in DRAWS or name not in self.known:
                callee = self._function(name)
                takes_lists = name in OF_LISTS and not (name in ("min", "max") and len(node.args) > 1)
            case ast.Attribute(owner, name):
                callee = binary(method, constant(name), self.compile(owner, row))
                takes_lists = name in TAKE_A_WHOLE_LIST
            case _:
                raise FormulaError(f"{self._source(node.func)!r} is not a function; is a * missing after it?")
        if not all(keyword.arg for keyword in node.keywords):
            raise FormulaError("** cannot unpack arguments in a formula; name each one")
        args = [self.compile(arg, None if takes_lists else row) for arg in node.args]
        named = [(str(keyword.arg), self.compile(keyword.value, row)) for keyword in node.keywords]

        def run(values: Any) -> Any:
            function, given, by_name = callee(values), [], {}
            for arg in args:
                given.append(arg(values))
            for key, arg in named:
                by_name[key] = arg(values)
            return adopt(call(name, function, given, by_name))

        return run

    def _function(self, name: str) -> Run:
        if name in FUNCTIONS:
            return constant(FUNCTIONS[name])
        if name not in DRAWS:
            hint = remedies.for_unknown_function(name, [*FUNCTIONS, *DRAWS])
            raise FormulaError(f"unknown function {name!r}{hint}")
        if not self.random:
            raise FormulaError(f"{name}() is random, so it belongs under `draw`")
        return binary(partial, constant(DRAWS[name]), self._read(CHANCE))
