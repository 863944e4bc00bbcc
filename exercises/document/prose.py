"""A template's prose. Jinja runs for each variant and leaves placeholders; the text it gives is parsed once."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from traceback import walk_tb
from typing import cast

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from bayesquiz.exercises.document import conditions
from bayesquiz.exercises.document.filters import DIGITS, FILTERS, CellEdge, for_jinja
from bayesquiz.exercises.document.markers import DATA, FIGURE, RESERVED
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tables import check_tables, with_rows_joined
from bayesquiz.exercises.document.tex import PLACEHOLDER, placeholder
from bayesquiz.exercises.document.tree import DataSet, Document, Passage, ProseError
from bayesquiz.exercises.figures.model import Plot
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas import UNDEFINED, Story, Value, why_undefined
from bayesquiz.grader.formulas.cost import is_metered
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
_TAGS = ("if", "elif", "else", "endif", "for", "endfor")
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Const, nodes.Filter),
    *(nodes.Keyword, nodes.If, nodes.For, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
    *(nodes.Tuple, nodes.List),
)


@pass_context
def _set_aside(context: Context, value: Value) -> str:
    """Keep a value out of the text, so that it is never read as Markdown or TeX."""
    values: list[Shown | Plot | DataSet] = context.parent[_VALUES]
    if (index := len(values)) >= MAX_VALUES:
        raise ValueError(f"it shows more than {MAX_VALUES:,} values")
    if type(value) is Plot or type(value) is DataSet:
        values.append(value)
        return FIGURE + DATA * (type(value) is DataSet) + placeholder(index)
    if isinstance(value, Undefined):
        return ""
    shown = show_value(value)
    if CellEdge in map(type, shown):
        runs = groupby(shown, lambda atom: type(atom) is CellEdge)
        return "".join("".join(map(str, run)) if is_edge else _set_aside(context, Shown(run)) for is_edge, run in runs)
    values.append(shown)
    return placeholder(index)


class _Environment(SandboxedEnvironment):
    def getattr(self, obj: Value, name: str) -> Value:
        return adopt(getattr(obj, name)) if type(obj) is LoopContext and name in _LOOP else attribute(obj, name)

    def getitem(self, obj: Value, argument: Value) -> Value:
        return item(obj, argument)


_JINJA = _Environment(
    "<%", "%>", "<<", ">>", "<#", "#>", undefined=StrictUndefined, finalize=_set_aside, optimized=False
)
_JINJA.filters = {**{name: for_jinja(name) for name in FILTERS}, **conditions.FILTERS, "#exact": Q}
_JINJA.globals = {}


class _Checker(NodeTransformer):
    """Lets through names, filters, conditions and loops. Jinja's own arithmetic is neither exact nor conventional."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        """The template's names that the prose uses."""
        self._in_loop: set[str] = set()
        self._depth = 0
        self.faults: list[ProseError] = []

    def visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        offset = (node.lineno or 1) - 1
        if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False):
            self.faults.append(ProseError(_NOT_PROSE, offset))
            return node
        if isinstance(node, nodes.Filter) and node.name not in FILTERS:
            self.faults.append(ProseError(f"unknown filter {node.name!r}{did_you_mean(node.name, FILTERS)}", offset))
        if isinstance(node, nodes.Const) and isinstance(node.value, float):
            return nodes.Filter(nodes.Const(repr(node.value)), "#exact", [], [], None, None, lineno=node.lineno)
        if isinstance(node, nodes.Name) and node.name not in self._in_loop:
            self.names.add(node.name)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ProseError(_TOO_DEEP, offset)
        node = self._loop(node) if isinstance(node, nodes.For) else self.generic_visit(node)
        self._depth -= 1
        return conditions.checked(node)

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


def _why_unreadable(source: str) -> str:
    for opening, closing in (("<<", ">>"), ("<%", "%>"), ("<#", "#>")):
        if source.count(opening) > source.count(closing):
            return f"a {opening} has no {closing}"
    words = re.findall(r"<%[-+]?\s*(\w+)", source)
    if unknown := [word for word in words if word not in _TAGS]:
        return f"<% {unknown[0]} %> is not known"
    for word in ("if", "for"):
        if words.count(word) != words.count(f"end{word}"):
            return f"each <% {word} %> needs its <% end{word} %>"
    return "what is between << >> or <% %> here cannot be read"


class Prose:
    """Markdown with maths and `<< values >>`. `inline` prose is a few words, such as a table's heading."""

    def __init__(self, source: str, *, inline: bool = False, faults: list[ProseError] | None = None) -> None:
        """If `faults` is given, those that leave its names readable go there."""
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
                if faults is not None:
                    faults += checker.faults
                elif checker.faults:
                    raise checker.faults[0]
                self._syntax.set_environment(_JINJA)
                self.names = frozenset(checker.names)
                self._has_loop = bool(self._syntax.find(nodes.For))
            except TemplateSyntaxError as error:
                remedy = "a value is written << name >>, a condition <% if ... %> ... <% endif %>"
                raise ProseError(f"{_why_unreadable(source)}; {remedy}", error.lineno - 1) from None
            except RecursionError:
                raise ProseError(_TOO_DEEP) from None

    def offset_of(self, name: str) -> int:
        return next(node.lineno - 1 for node in self._syntax.find_all(nodes.Name) if node.name == name)

    @cached_property
    def _template(self) -> Template:
        return _JINJA.from_string(self._syntax)

    @cached_property
    def _fixed_passage(self) -> Passage:
        return Passage(self._parsed(self.source))

    def passage(self, values: Mapping[str, Value], digits: int = SHOWN_DIGITS) -> Passage:
        if self.is_fixed:
            return self._fixed_passage
        try:
            names = {name: values[name] for name in self.names}
        except UNDEFINED as error:
            raise ProseError(why_undefined(error)) from None
        if not _WORDS.issuperset(map(type, names.values())):
            return self._rendered(names, digits)
        # Most questions differ only by their story, of which there are few.
        key = (*names.values(), digits, is_metered())
        if (passage := self._by_words.get(key)) is None:
            passage = self._by_words[key] = self._rendered(names, digits)
        return passage

    def _rendered(self, names: dict[str, Value], digits: int) -> Passage:
        found: list[Shown | Plot | DataSet] = []
        names[_VALUES], names[DIGITS] = found, digits
        try:
            template = self._template
            chunks = template.root_render_func(Context(_JINJA, names, None, {}))
            text = "".join(_within_limit(chunks) if self._has_loop else chunks)
        except (*UNDEFINED, TemplateError, SyntaxError) as error:
            lines = [line for frame, line in walk_tb(error.__traceback__) if "__jinja_template__" in frame.f_globals]
            offset = self._template.get_corresponding_lineno(lines[-1]) - 1 if lines else 0
            raise ProseError(why_undefined(error), offset) from None
        return Passage(self._parsed(text), tuple(found))

    def _parsed(self, text: str) -> Document:
        try:
            if not self.inline and "|" in text:
                text = with_rows_joined(text)
                # A set that was handed out with a broken table must still open.
                if is_metered():
                    check_tables(text)
            return parse(text, self.inline)
        except ProseError as error:
            if text != self.source:
                for fault in (error, *error.later):
                    fault.offset = self._offset_in_source(text, fault.offset)
            raise

    def _offset_in_source(self, text: str, offset: int) -> int:
        """Conditions and loops move lines, so a faulty one is looked up by its longest stretch without a value."""
        stretch = max(PLACEHOLDER.split(text.split("\n")[offset])[::2], key=len)
        matching = (at for at, line in enumerate(self.source.split("\n")) if stretch in line)
        return min(matching, key=lambda at: abs(at - offset), default=offset)
