"""What a cell's source gives each answer, even where it is not quite Python: `64%`, `3:8`, `1 1/2`."""

import ast
import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.grader.submissions.notebooks.conventions import SHOW, SIGNATURE

MAX_CELL_LENGTH = 100_000

_NAME = rf"(?:answer_\d+[a-z]+|{SIGNATURE})"
_ASSIGNMENT = re.compile(rf"^[ \t]*({_NAME})[ \t]*=(?!=)(.*)", re.MULTILINE | re.IGNORECASE)
_SIMPLE_LINE = re.compile(rf'({_NAME}) = (?:([0-9]+[./]?[0-9]*)|\.\.\.|"([\w ]*)")|#.*|{SHOW}\(["\w, ]*\)|')
_CONTINUED = re.compile(r"\s*[-+*/\d]")
_SHELL_LINE = re.compile(r"^([ \t]*)[%!][%a-zA-Z].*", re.MULTILINE)
_FRACTION = re.compile(r"(?:\w+\.)?(?:Fraction|Rational)\((?:(-?\d+),(\d+)|(['\"])([-\d./]+)\3)\)")
_WRITTEN_OUT = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Call, ast.operator, ast.unaryop, ast.Load)


class Given(NamedTuple):
    """A value that a cell gives a variable."""

    name: str
    text: str
    """The answer, if it is typed; else the code that computes it."""
    is_typed: bool


class Code(NamedTuple):
    """What a code cell does, as far as parsing it can tell."""

    given: tuple[Given, ...] = ()
    """Every assignment to an answer."""
    sets: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    """The names that it takes from other cells."""
    flaw: str = ""
    """Why what it prints may not be what the student means."""
    has_more: bool = False
    """It holds statements besides answers and the line that shows them."""


@lru_cache(maxsize=1024)  # Every student's notebook has the same cells of setup.
def read_code(source: str) -> Code:
    """Parse a cell, without running it. One that is not Python gives what its lines say alone."""
    lines = [_SIMPLE_LINE.fullmatch(line) for line in source.split("\n")]
    if all(lines):
        # Nearly every cell is as simple as this, and needs no parser.
        given = tuple(Given(line[1], line[2] or line[3] or "", True) for line in lines if line and line[1])
        return Code(given, frozenset(each.name for each in given))
    tree = _parsed(source)
    if not tree:
        source = _ASSIGNMENT.sub(_as_python, _SHELL_LINE.sub(r"\1pass", source))
        tree = _parsed(source)
    return _from_tree(tree, source) if tree else _from_lines(source)


def _parsed(source: str) -> ast.Module | None:
    if len(source) > MAX_CELL_LENGTH:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _as_python(line: re.Match[str]) -> str:
    """An answer that only a person would write becomes a string."""
    typed, mark, remark = line[2].partition("#")
    runs_on = typed.count("(") > typed.count(")") or typed.rstrip().endswith("\\") or '"""' in typed or "'''" in typed
    if runs_on or _parsed(line[0].strip()):
        return line[0]
    return f"{line[0][: line.start(2) - line.start()]} {typed.strip().strip('“”‘’')!r} {mark}{remark}"


def _from_lines(source: str) -> Code:
    """A fault elsewhere in the cell does not spoil an answer that stands on a line of its own."""
    given: list[Given] = []
    is_clear = '"""' not in source and "'''" not in source
    for line in _ASSIGNMENT.finditer(source):
        alone = _parsed(line[0]) if is_clear and not _CONTINUED.match(source, line.end()) else None
        given += _from_tree(alone, line[0]).given if alone else [Given(line[1].lower(), line[2].strip(), False)]
    return Code(tuple(given), frozenset(each.name for each in given), has_more=True)


def _from_tree(tree: ast.Module, source: str) -> Code:
    lines = source.encode().split(b"\n")
    given: list[Given] = []
    sets: set[str] = set()
    needs: set[str] = set()
    flaw, has_more, has_shown = "", False, False
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        stored, loaded = _names(nodes, ast.Store), _names(nodes, ast.Load)
        needs |= (loaded | (stored if isinstance(statement, ast.AugAssign) else set())) - sets - {SHOW}
        sets |= stored | {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        answers = sorted(name.lower() for name in stored if re.fullmatch(_NAME, name, re.IGNORECASE))
        if any(isinstance(node, ast.BitXor) for node in nodes):
            flaw = "uses ^, which in Python is not a power"
        elif answers and has_shown:
            flaw = f"sets an answer below its {SHOW} line"
        has_shown |= SHOW in loaded
        if answers and (value := _assigned_value(statement, lines)):
            given += (Given(name, *value) for name in answers)
        else:
            given += (Given(name, _segment(lines, statement), False) for name in answers)
            has_more |= loaded != {SHOW}
    return Code(tuple(given), frozenset(sets), frozenset(needs), flaw, has_more)


def _names(nodes: list[ast.AST], use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _assigned_value(statement: ast.stmt, lines: list[bytes]) -> tuple[str, bool] | None:
    """For a plain `name = value`: the answer or else its code, and whether it is typed."""
    if not isinstance(statement, ast.Assign) or any(type(each) is not ast.Name for each in statement.targets):
        return None
    written = _segment(lines, statement.value)
    typed = _typed(statement.value, written)
    return (written, False) if typed is None else (typed, True)


def _segment(lines: list[bytes], node: ast.expr | ast.stmt) -> str:
    own = lines[node.lineno - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    return b"\n".join(own)[node.col_offset :].decode(errors="replace")


def _typed(value: ast.expr, written: str) -> str | None:
    """The answer, if the source holds it without any working out by Python."""
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return value.value.strip().encode(errors="replace").decode()
    if written in ("...", "None"):
        return ""
    # Spaces mean nothing to Python, but the reader of typed numbers takes 6 / 2/3 for 6/(2/3).
    close = "".join(written.split())
    if fraction := _FRACTION.fullmatch(close):
        return fraction[4] or f"{fraction[1]}/{fraction[2]}"
    if all(isinstance(node, _WRITTEN_OUT) for node in ast.walk(value)) and not re.search("[#'\"]|//|%", written):
        return written if "," in written else close
    return None
