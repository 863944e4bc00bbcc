"""What every format shares: a tree is compiled once, and each student's values are filled into the result."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.document.markers import LATER_CLOSE, LATER_OPEN
from bayesquiz.exercises.document.tree import Document, Node, Nodes, Passage
from bayesquiz.grader.algebra.tex_printing import tex_of
from bayesquiz.grader.formulas.shown_values import Algebra, Shown, as_text, written_once

F = TypeVar("F", bound=t.Filling)

Fill = Callable[[t.Values], str]
"""Gives text from one student's values for a passage."""

LATER = re.compile(rf"{LATER_OPEN}(\d+){LATER_CLOSE}")


class Writer(ABC):
    """A format's back end. It has a method for each kind of node, named as the node's class is, in lower case.

    Those methods run once for a document. Whatever differs between students goes through `later` or `filled`.
    """

    is_plain = False
    """Whether it has only characters, so that an expression reads better as it would be typed than typeset."""

    def __init__(self) -> None:
        self._fills: list[Fill] = []
        self._documents: dict[Document, Fill] = {}
        self._is_in_code = False
        self._value: Callable[[Shown], str] = written_once(self._escaped)
        self._typeset_value: Callable[[Shown], str] = written_once(self._typeset)

    def write(self, passage: Passage) -> str:
        document, values = passage
        fill = self._documents.get(document)
        if fill is None:
            fill = self._documents[document] = self.compiled(self.nodes(document.children))
        return fill(values)

    def later(self, fill: Fill) -> str:
        """A stand-in for text that is not known until a student's values are."""
        self._fills.append(fill)
        return f"{LATER_OPEN}{len(self._fills) - 1}{LATER_CLOSE}"

    def filled(self, index: int, write: Callable[[F], str]) -> str:
        """A stand-in for one of a student's values. The node that holds the index says which type it has."""
        return self.later(lambda values: write(values[index]))  # type: ignore[arg-type]

    def finished_by(self, finish: Callable[[str], str], text: str) -> str:
        """A stand-in for this text, passed through `finish` once a student's values are in it."""
        fill = self.compiled(text)
        return self.later(lambda values: finish(fill(values)))

    def compiled(self, text: str) -> Fill:
        """The function that replaces this text's stand-ins."""
        first, *rest = LATER.split(text)
        pairs = [(self._fills[int(index)], after) for index, after in zip(rest[::2], rest[1::2], strict=True)]

        def fill(values: t.Values) -> str:
            pieces = [first]
            for inner, after in pairs:
                pieces += (inner(values), after)
            return "".join(pieces)

        return fill

    def nodes(self, children: Nodes) -> str:
        return "".join(map(self.node, children))

    def node(self, node: Node) -> str:
        method: Callable[[Node], str] = getattr(self, type(node).__name__.lower())
        if not isinstance(node, t.Code):
            return method(node)
        self._is_in_code = True
        try:
            return method(node)
        finally:
            self._is_in_code = False

    @abstractmethod
    def escape(self, text: str) -> str:
        """Text that this format will show as it is."""

    def words(self, text: str) -> str:
        """Escaped text from inside a formula, where it may hold placeholders."""
        pieces = tex.PLACEHOLDER.split(text)
        return "".join(
            self.filled(int(piece), self._value) if at % 2 else self.escape(piece) for at, piece in enumerate(pieces)
        )

    def text(self, node: t.Text) -> str:
        return self.escape(node.text)

    def value(self, node: t.Value) -> str:
        return self.filled(node.index, self._value if self._is_in_code or self.is_plain else self._typeset_value)

    def _typeset(self, shown: Shown) -> str:
        if len(shown) == 1 and type(algebra := shown[0]) is Algebra:
            return self.compiled(self.node(t.Maths(tex_of(algebra.term), False)))(())
        return self._value(shown)

    def _escaped(self, shown: Shown) -> str:
        return self.escape(as_text(shown))

    def data(self, node: t.Data) -> str:
        return self.filled(node.index, self.data_set)

    def data_set(self, data: t.DataSet) -> str:
        return self.write(data.table)

    def nested(self, node: t.Nested) -> str:
        return self.filled(node.index, self.write)


def filled_tex(source: str, values: t.Values) -> str:
    """A formula's TeX with a student's values in it. Its placeholders point only at shown values."""
    return tex.fill(source, cast(Sequence[Shown], values))


class TagWriter(Writer):
    """For a format that marks words up with HTML's tags."""

    def emphasis(self, node: t.Emphasis) -> str:
        return f"<em>{self.nodes(node.children)}</em>"

    def strong(self, node: t.Strong) -> str:
        return f"<strong>{self.nodes(node.children)}</strong>"

    def code(self, node: t.Code) -> str:
        return f"<code>{self.nodes(node.children)}</code>"

    def newline(self, node: t.Newline) -> str:
        return "<br>"
