"""From markdown-it's tokens to the document tree: the part that templates and lecture notes have in common."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.tree import Node, Nodes, ProseError

MAX_NESTING = 18

_WRAPPERS: dict[str, Callable[[Nodes], Node]] = {"em": t.Emphasis, "strong": t.Strong, "blockquote": t.Quote}


class TreeBuilder(ABC):
    """Builds the tree of one text, from which formulas were lifted before it was parsed."""

    def __init__(self) -> None:
        self._line = 0
        """In the text as it was parsed, where a formula of several lines has only one."""
        self._joins: list[int] = []
        self._breaks_taken = [0]

    def joined(self, source_line: int, breaks: int) -> None:
        """Notes that what was lifted from this line took some line breaks with it."""
        self._joins.append(source_line - self._breaks_taken[-1])
        self._breaks_taken.append(self._breaks_taken[-1] + breaks)

    def source_line(self) -> int:
        """Of the node in hand, counted from 0."""
        return self._line + self._breaks_taken[bisect_left(self._joins, self._line)]

    def tree(self, tokens: Sequence[Token]) -> Nodes:
        # The parser silently drops what lies deeper than its own limit, which is a little above this one.
        if any(each.level > MAX_NESTING for token in tokens for each in (token, *(token.children or ()))):
            raise ProseError(f"its lists, quotations or emphasis nest more than {MAX_NESTING} deep")
        return self.nodes(SyntaxTreeNode(tokens).children)

    def nodes(self, children: Iterable[SyntaxTreeNode]) -> Nodes:
        return tuple(node for child in children for node in self._convert(child))

    @abstractmethod
    def other(self, node: SyntaxTreeNode) -> Iterable[Node]:
        """Text, paragraphs, headings, links, images, code, and whatever a plug-in adds."""

    def _convert(self, node: SyntaxTreeNode) -> Iterable[Node]:
        if node.map:
            self._line = node.map[0]
        match node.type:
            case "inline":
                return self.nodes(node.children)
            case "softbreak" | "hardbreak":
                self._line += 1
                return [t.Text(" ") if node.type == "softbreak" else t.Newline()]
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return [t.List(tuple(self.nodes(item.children) for item in node.children), start)]
            case "table":
                return [self._table([row for section in node.children for row in section.children])]
            case "hr":
                return [t.Rule()]
            case kind if kind in _WRAPPERS:
                return [_WRAPPERS[kind](self.nodes(node.children))]
        return self.other(node)

    def _table(self, rows: list[SyntaxTreeNode]) -> t.Table:
        header, *body = (tuple(self.nodes(cell.children) for cell in row.children) for row in rows)
        aligns = tuple(str(cell.attrs.get("style", "")).removeprefix("text-align:") for cell in rows[0].children)
        return t.Table(header, tuple(body), aligns)
