"""A template's prose. Jinja runs for each variant and leaves placeholders; the text it gives is parsed once."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from traceback import walk_tb
from typing import cast

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from bayesquiz.exercises.document.filters import DIGITS, FILTERS
from bayesquiz.exercises.document.markers import FIGURE, RESERVED
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tex import PLACEHOLDER, placeholder
from bayesquiz.exercises.document.tree import Passage, ProseError
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas import UNDEFINED, Story, Value, why_undefined
from bayesquiz.grader.formulas.shown_values import SHOWN_DIGITS, Shown, show_value
from bayesquiz.grader.formulas.values import adopt, attribute, item

MAX_SOURCE = 20_000
MAX_OUTPUT = 100_000
MAX_VALUES = 5_000
MAX_DEPTH = 30

_TOO_DEEP = f"its conditions and filters nest more than {MAX_DEPTH} deep; work some out under `let`"
_NOT_PROSE = "prose takes names, filters, `if` and `for`; work this out under `let` and name it here"
_VALUES = "#values"
_WORDS = frozenset((str, Story))
_LOOP = ("index", "index0", "first", "last", "length")
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Const, nodes.Filter),
    *(nodes.Keyword, nodes.If, nodes.For, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
    *(nodes.Tuple, nodes.List),
)


@pass_context
def _set_aside(context: Context, value: Value) -> str:
    """Keep a value out of the text, so that it is never read as Markdown or TeX."""
    values: list[Shown | Plot] = context.parent[_VALUES]
    if (index := len(values)) >= MAX_VALUES:
        raise ValueError(f"it shows more than {MAX_VALUES:,} values")
    if type(value) is Plot:
        values.append(value)
        return FIGURE + placeholder(index)
    if isinstance(value, Undefined):
        return ""
    values.append(show_value(value))
    return placeholder(index)


class _Environment(SandboxedEnvironment):
    def getattr(self, obj: Value, name: str) -> Value:
        return adopt(getattr(obj, name)) if type(obj) is LoopContext and name in _LOOP else attribute(obj, name)

    def getitem(self, obj: Value, argument: Value) -> Value:
        return item(obj, argument)


_JINJA = _Environment(
    "<%", "%>", "<<", ">>", "<#", "#>", undefined=StrictUndefined, finalize=_set_aside, optimized=False
)
_JINJA.filters = {**FILTERS, "#exact": Q}
_JINJA.globals = {}


class _Checker(NodeTransformer):
    """Lets through names, filters, conditions and loops. Jinja's own arithmetic is neither exact nor conventional."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        """The template's names that the prose uses."""
        self._in_loop: set[str] = set()
        self._depth = 0

    def visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        offset = (node.lineno or 1) - 1
        if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False):
            raise ProseError(_NOT_PROSE, offset)
        if isinstance(node, nodes.Filter) and node.name not in FILTERS:
            raise ProseError(f"unknown filter {node.name!r}{did_you_mean(node.name, FILTERS)}", offset)
        if isinstance(node, nodes.Const) and isinstance(node.value, float):
            return nodes.Filter(nodes.Const(repr(node.value)), "#exact", [], [], None, None, lineno=node.lineno)
        if isinstance(node, nodes.Name) and node.name not in self._in_loop:
            self.names.add(node.name)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ProseError(_TOO_DEEP, offset)
        node = self._loop(node) if isinstance(node, nodes.For) else self.generic_visit(node)
        self._depth -= 1
        return node

    def _loop(self, loop: nodes.For) -> nodes.For:
        if self._in_loop or loop.else_ or not isinstance(loop.target, nodes.Name):
            raise ProseError("a `for` takes one name, and has no `else` and no other `for` inside it", loop.lineno - 1)
        items = self.visit(loop.iter)
        # The list is read outside the loop, where the loop's own name means nothing yet.
        loop.iter = nodes.Const(0)
        self._in_loop = {"loop", loop.target.name}
        self.generic_visit(loop)
        loop.iter, self._in_loop = cast(nodes.Expr, items), set()
        return loop


def _within_limit(chunks: Iterable[str]) -> Iterator[str]:
    length = 0
    for chunk in chunks:
        if (length := length + len(chunk)) > MAX_OUTPUT:
            raise ValueError(f"it is longer than {MAX_OUTPUT:,} characters")
        yield chunk


class Prose:
    """Markdown with maths and `<< values >>`. `inline` prose is a few words, such as a table's heading."""

    def __init__(self, source: str, *, inline: bool = False) -> None:
        if len(source) > MAX_SOURCE:
            raise ProseError(f"it is longer than {MAX_SOURCE:,} characters; shorten it")
        if RESERVED.search(source):
            raise ProseError("it holds a character that is not text (U+FDD0 to U+FDEF)")
        if braces := re.search(r"(?<![\w}^$]){{ *[a-zA-Z_]\w* *}}(?![\w{}^$])|{% *(if|for) ", source):
            cause = "values are written << name >>, and conditions <% if ... %>, since braces belong to TeX"
            raise ProseError(cause, source.count("\n", 0, braces.start()))
        self.source = source
        self.inline = inline
        self.names: frozenset[str] = frozenset()
        self._by_words: dict[tuple[str | Story | int, ...], Passage] = {}
        self.is_fixed = not re.search("<[<%#]", source)
        if not self.is_fixed:
            try:
                self._syntax = _JINJA.parse(source)
                (checker := _Checker()).generic_visit(self._syntax)
                self._syntax.set_environment(_JINJA)
                self.names = frozenset(checker.names)
                self._has_loop = bool(self._syntax.find(nodes.For))
            except TemplateSyntaxError as error:
                remedy = "a value is written << name >>, a condition <% if ... %> ... <% endif %>"
                raise ProseError(f"{error.message}; {remedy}", error.lineno - 1) from None
            except RecursionError:
                raise ProseError(_TOO_DEEP) from None

    def offset_of(self, name: str) -> int:
        return next(node.lineno - 1 for node in self._syntax.find_all(nodes.Name) if node.name == name)

    @cached_property
    def _template(self) -> Template:
        return _JINJA.from_string(self._syntax)

    @cached_property
    def _fixed(self) -> Passage:
        """The passage of prose that `is_fixed`."""
        return Passage(parse(self.source, self.inline))

    def passage(self, values: Mapping[str, Value], digits: int = SHOWN_DIGITS) -> Passage:
        if self.is_fixed:
            return self._fixed
        try:
            names = {name: values[name] for name in self.names}
        except UNDEFINED as error:
            raise ProseError(why_undefined(error)) from None
        if not _WORDS.issuperset(map(type, names.values())):
            return self._rendered(names, digits)
        # Most questions differ only by their story, of which there are few.
        key = (*names.values(), digits)
        if (passage := self._by_words.get(key)) is None:
            passage = self._by_words[key] = self._rendered(names, digits)
        return passage

    def _rendered(self, names: dict[str, Value], digits: int) -> Passage:
        found: list[Shown | Plot] = []
        names[_VALUES], names[DIGITS] = found, digits
        try:
            template = self._template
            chunks = template.root_render_func(Context(_JINJA, names, None, {}))
            text = "".join(_within_limit(chunks) if self._has_loop else chunks)
        except (*UNDEFINED, TemplateError, SyntaxError) as error:
            lines = [line for frame, line in walk_tb(error.__traceback__) if "__jinja_template__" in frame.f_globals]
            offset = self._template.get_corresponding_lineno(lines[-1]) - 1 if lines else 0
            raise ProseError(why_undefined(error), offset) from None
        try:
            return Passage(parse(text, self.inline), tuple(found))
        except ProseError as error:
            error.offset = self._offset_in_source(text, error.offset)
            raise

    def _offset_in_source(self, text: str, offset: int) -> int:
        """Conditions and loops move lines, so a faulty one is looked up by its longest stretch without a value."""
        stretch = max(PLACEHOLDER.split(text.split("\n")[offset])[::2], key=len)
        matching = (at for at, line in enumerate(self.source.split("\n")) if stretch in line)
        return min(matching, key=lambda at: abs(at - offset), default=offset)
