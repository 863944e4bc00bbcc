"""From Markdown with maths to the document tree."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.document.building import TreeBuilder
from bayesquiz.exercises.document.markers import DATA, FIGURE, MATHS
from bayesquiz.exercises.document.tex import MathsError
from bayesquiz.exercises.document.tex_commands import portable
from bayesquiz.exercises.document.tree import Document, Node, Nodes, ProseError

_PLACED = re.compile(f"({FIGURE}{DATA}|[{FIGURE}{MATHS}]?){tex.PLACEHOLDER.pattern}")
_FILLED: dict[str, Callable[[int], Node]] = {"": t.Value, FIGURE: t.Figure, FIGURE + DATA: t.Data}

_IN_PARAGRAPH = r"(?:\\[\s\S]|[^\\$\n]|\n(?![ \t]*\n))"
# Maths is lifted out before Markdown sees it, or the bar of P(A|B) would end a table's cell,
# and a line of working that starts with a minus would become a list.
_CODE_OR_MATHS = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)[\s\S]*?(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n)){1,2000}?(?P=ticks)(?!`)"
    rf"|\$\$(?P<display>(?:\\[\s\S]|[^\\$]){{1,5000}}+)\$\$|\\\[(?P<bracket>{_IN_PARAGRAPH}{{1,5000}}?)\\\]"
    rf"|\\\((?P<paren>{_IN_PARAGRAPH}{{1,5000}}?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>(?:align|equation|gather)\*?)\}[\s\S]{1,5000}?\\end\{(?P=name)\})"
    # Two prices are not maths: with spaces inside its dollars, a formula must look like one.
    rf"|\$(?P<dollar>(?!\s){_IN_PARAGRAPH}{{1,5000}}+(?<!\s)"
    rf"|(?=[^$]{{0,500}}[\\^_=]){_IN_PARAGRAPH}{{1,5000}}+| \w )\$(?!\d)"
    r"|(?P<unclosed>\$\$|\\[(\[]|\$(?=[\\a-zA-Z]))"
    r"|\\[\s\S]",
    re.MULTILINE,
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")


@lru_cache(maxsize=4096)
def parse(text: str, inline: bool = False) -> Document:
    """The tree of a template's or a quiz's text."""
    builder = _Builder(text)
    nodes = builder.tree((_MARKDOWN.parseInline if inline else _MARKDOWN.parse)(builder.text))
    if builder.faults:
        raise builder.with_earlier(builder.faults.pop())
    return Document(nodes)


def masked(text: str) -> str:
    """The text at the same length, with letters in place of its maths, blocks of code and escaped signs."""
    return _CODE_OR_MATHS.sub(lambda match: match[0] if match["ticks"] else "x" * len(match[0]), text)


class _Builder(TreeBuilder):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.maths: list[t.Maths] = []
        self.faults: list[ProseError] = []
        self._counted = 0, 0
        """The line and position of the last formula."""
        self.text = _CODE_OR_MATHS.sub(self._lift, source)

    def with_earlier(self, fault: ProseError) -> ProseError:
        """The first fault found, bearing the rest and this one."""
        first, *first.later = *self.faults, fault
        return first

    def _lift(self, match: re.Match[str]) -> str:
        display = match["display"] or match["bracket"] or match["environment"]
        formula = display or match["paren"] or match["dollar"]
        if not formula and not match["unclosed"]:
            return match[0]
        source, start = match.string, match.start()
        line = self._counted[0] + source.count("\n", self._counted[1], start)
        self._counted = line, start
        if not formula:
            cause = f"maths opened with {match[0]} is never closed; for a dollar sign, write \\$"
            raise self.with_earlier(MathsError(cause, line))
        if breaks := formula.count("\n"):
            self.joined(line, breaks)
            if source[source.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">"):
                formula = re.sub(r"\n[ \t]*>", " ", formula)
        if FIGURE in formula:
            raise MathsError("a figure cannot be inside maths", line)
        maths = t.Maths(portable(" ".join(formula.split())), bool(display))
        try:
            tex.parse(maths.tex, maths.display)
        except MathsError as error:
            error.offset = line
            self.faults.append(error)
        self.maths.append(maths)
        return MATHS + tex.placeholder(len(self.maths) - 1)

    def other(self, node: SyntaxTreeNode) -> Iterable[Node]:
        match node.type:
            case "text":
                if command := tex.first_command(node.content):
                    cause = f"{command} is outside maths; put the formula between $ signs"
                    self.faults.append(MathsError(cause, self.source_line()))
                return self._placed(node.content)
            case "paragraph":
                return _around_figures(self.nodes(node.children))
            case "code_inline":
                return [t.Code(tuple(self._placed(node.content)))]
            case "link":
                return [t.Link(str(node.attrs["href"]), self.nodes(node.children))]
            case "heading":
                return [t.Heading(int(node.tag[1]), self.nodes(node.children))]
            case "fence" if not _PLACED.search(node.content):
                return [t.Fence(node.info.strip(), node.content, self.source_line())]
        what = "an image" if node.type == "image" else "a block of code with values in it"
        cause = f"{what} cannot be used here; a template draws its pictures under `figures`"
        raise ProseError(cause, self.source_line())

    def _placed(self, text: str) -> Iterator[Node]:
        pieces = _PLACED.split(text)
        for at in range(0, len(pieces), 3):
            if pieces[at]:
                yield t.Text(pieces[at])
            if at + 2 < len(pieces):
                mark, index = pieces[at + 1], int(pieces[at + 2])
                yield self.maths[index] if mark == MATHS else _FILLED[mark](index)


def _around_figures(children: Nodes) -> Iterator[Node]:
    """A figure stands between paragraphs, wherever in one it was written."""
    for are_figures, group in groupby(children, lambda child: isinstance(child, t.Figure | t.Data)):
        run = tuple(group)
        if are_figures:
            yield from run
        elif any(node != t.Text(" ") for node in run):
            yield t.Paragraph(run)
