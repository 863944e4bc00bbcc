"""A question with no boxes, hints or keys: as HTML where scripts do not run, and as Markdown for print."""

from base64 import b64encode

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, png
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.markdown import MarkdownWriter, after_label
from bayesquiz.grader.kinds.choice import letter


class StillWriter(HtmlWriter):
    """It stands in the host's own page, so it has no ids that could clash with the host's."""

    def part(self, node: t.Part) -> str:
        return f"<div><b>{node.label}</b> {self.nodes(node.ask)}{self.node(node.answer)}</div>"

    def blank(self, node: t.Blank) -> str:
        if node.cell:
            return f"<b>{node.blank.label}</b>"
        return "" if node.options is None else self.filled(node.options, self._lettered)

    def _lettered(self, options: t.Options) -> str:
        return "".join(f"<p>{letter(at)}) {self.write(words)}</p>" for at, (_, words) in enumerate(options))


class PrintWriter(MarkdownWriter):
    """Pandoc's Markdown. On its way to a PDF it would lose HTML's tags."""

    def emphasis(self, node: t.Emphasis) -> str:
        return f"*{self.nodes(node.children)}*"

    def strong(self, node: t.Strong) -> str:
        return f"**{self.nodes(node.children)}**"

    def heading(self, node: t.Heading) -> str:
        # A real one would be numbered among the host's sections.
        return f"**{self.nodes(node.children)}**\n\n"

    def newline(self, node: t.Newline) -> str:
        return "\\\n"

    def figure(self, node: t.Figure) -> str:
        return self.filled(node.index, picture)

    def part(self, node: t.Part) -> str:
        return f"**{node.label})**{self.finished_by(after_label, self.nodes(node.ask))}{self.node(node.answer)}"


def picture(plot: Plot) -> str:
    return f"![](data:image/png;base64,{b64encode(png(plot)).decode()}){{width=70%}}\n\n"
