"""Giving labels and captions to what they stand beside."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import github, hidden, nodes as n, tags
from bayesquiz.exercises.selfcheck.lecture.equations import with_references
from bayesquiz.exercises.selfcheck.lecture.targets import Targets
from bayesquiz.exercises.writers.text import TextWriter

_CAPTION = re.compile(r"(?:[Tt]able)?: +")


class _Words(TextWriter):
    def node(self, node: t.Node) -> str:
        match node:
            case n.Formula():
                return self.maths(t.Maths(with_references(node.tex, str)))
            case n.Image():
                return node.description
            case n.Hyperlink() | n.Styled() | n.Captioned():
                return self.nodes(node.children)
        return "" if type(node).__module__ == n.__name__ else super().node(node)


def plain_words(children: t.Nodes) -> str:
    return _Words().write(t.Passage(t.Document(children)))


def _is_space(node: t.Node) -> bool:
    return isinstance(node, t.Text) and not node.text.strip()


def captioned(targets: Targets, noun: str, label: str, line: int, children: t.Nodes, caption: t.Nodes) -> t.Nodes:
    """A figure or a table. One with a label has a number."""
    if not label:
        return (n.Captioned(children, caption),) if caption else children
    number = targets.next_number(noun)
    anchor = n.Anchor(targets.add(label, line, number, f"{noun} {number}"))
    start = f"{noun} {number}: " if caption else f"{noun} {number}"
    return anchor, n.Captioned(children, (t.Text(start), *caption))


class Arranger:
    """For one stretch of Markdown."""

    def __init__(self, targets: Targets, *, is_pandoc: bool) -> None:
        self._targets, self._is_pandoc = targets, is_pandoc
        self._captions: dict[n.Image, t.Nodes] = {}

    def described(self, image: n.Image, caption: t.Nodes) -> n.Image:
        self._captions[image] = caption
        return image

    def heading(self, level: int, children: t.Nodes, line: int, *, is_nested: bool) -> n.Section:
        label, children = _label_among(children)
        words = plain_words(children).strip()
        hidden.check_title(words, line, self._targets.problems)
        anchor = self._targets.add(label, line, words, words) if label else self._targets.new_anchor(words)
        return n.Section(level, children, anchor, is_nested)

    def paragraph(self, children: t.Nodes) -> t.Nodes:
        """An image alone is a figure if it has a label, or in Pandoc's Markdown a description."""
        filled = [child for child in children if not _is_space(child)]
        if all(isinstance(child, n.Marked) for child in filled):
            return tuple(filled)
        match filled:
            case [n.Image() as image, n.Marked(attributes, line)] if attributes.id or self._is_pandoc:
                shown = tags.image(attributes, image.source, image.description, image.line)
                return captioned(self._targets, "Figure", attributes.id, line, (shown,), self._captions.get(image, ()))
            case [n.Image() as image] if self._is_pandoc and self._captions.get(image):
                return (n.Captioned((image,), self._captions[image]),)
        return (t.Paragraph(children),)

    def finished(self, children: t.Nodes) -> t.Nodes:
        """The tree with no `Marked` left in it."""
        return tuple(self._finish(children))

    def _finish(self, children: t.Nodes) -> Iterator[t.Node]:
        nodes = list(reversed(children))
        while nodes:
            match nodes.pop(), nodes[-1] if nodes else None:
                case n.Image() as image, n.Marked(attributes):
                    yield tags.image(attributes, image.source, image.description, image.line)
                case n.Marked(attributes, line), after if attributes.id:
                    words = plain_words(after.children).strip() if isinstance(after, n.Section) else attributes.id
                    yield n.Anchor(self._targets.add(attributes.id, line, words, words))
                case n.Marked(), _:
                    continue
                case t.Table() as table, t.Paragraph((t.Text(first), *rest)) if start := _CAPTION.match(first):
                    nodes.pop()
                    yield from self._table(table, (t.Text(first[start.end() :]), *rest))
                case node, _:
                    yield self._inside(node)

    def _table(self, table: t.Table, caption: t.Nodes) -> t.Nodes:
        line = next((each.line for each in caption if isinstance(each, n.Marked)), 0)
        label, caption = _label_among(caption)
        return captioned(self._targets, "Table", label, line, (self._inside(table),), self.finished(caption))

    def _inside(self, node: t.Node) -> t.Node:
        match node:
            case t.Quote((t.Paragraph((t.Text(first), *rest)), *more)) if alert := github.ALERT.match(first):
                return github.call_out(alert, self.finished((t.Paragraph(tuple(rest)), *more)))
            case t.List(items):
                return replace(node, items=tuple(self.finished(github.with_tick_box(item)) for item in items))
            case t.Table(header, rows):
                finished = [tuple(map(self.finished, row)) for row in (header, *rows)]
                return replace(node, header=finished[0], rows=tuple(finished[1:]))
            case t.Paragraph() | t.Quote() | t.Emphasis() | t.Strong() | n.Styled() | n.Hyperlink() | n.Section():
                return replace(node, children=self.finished(node.children))
        return node


def _label_among(children: t.Nodes) -> tuple[str, t.Nodes]:
    """The id that ends a heading or a caption, and its words without that."""
    *words, last = children or (t.Text(""),)
    if not isinstance(last, n.Marked):
        return "", children
    if words and isinstance(words[-1], t.Text):
        words[-1] = t.Text(words[-1].text.rstrip())
    return last.attributes.id, tuple(words)
