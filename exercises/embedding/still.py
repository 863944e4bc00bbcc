"""A question with no boxes, hints or keys: as HTML where scripts do not run, and as Markdown for print."""

from functools import partial

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, png, svg
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.markdown import MarkdownWriter, after_label
from bayesquiz.grader.files.data_address import data_address
from bayesquiz.grader.kinds.choice import letter


class StillWriter(HtmlWriter):
    """It stands in the host's own page, so it has no ids that could clash with the host's.

    Hosts that strip scripts also strip the tags of MathML and SVG, which would leave 12 of a half.
    """

    def maths(self, node: t.Maths) -> str:
        formula = t.Document((node,))
        return self.later(lambda values: self.escape(self._plain.write(t.Passage(formula, values))))

    def drawing(self, plot: Plot) -> str:
        address = data_address("svg+xml", svg(plot).encode())
        return f'<img src="{address}" alt="{self.escape(plot.description)}" style="background:#fff">'

    def part(self, node: t.Part) -> str:
        asked = self.finished_by(partial(_labelled, node.label), self.nodes(node.ask))
        return asked + self.node(node.answer)

    def blank(self, node: t.Blank) -> str:
        if node.cell:
            return f"<b>{node.blank.label}</b>"
        return "" if node.options is None else self.filled(node.options, self._lettered)

    def _lettered(self, options: t.Options) -> str:
        return "".join(f"<p>{letter(at)}) {self.write(words)}</p>" for at, (_, words) in enumerate(options))


def _labelled(label: str, html: str) -> str:
    return f"<p><b>{label})</b> {html[3:]}" if html.startswith("<p>") else f"<p><b>{label})</b></p>{html}"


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

    def _options(self, options: t.Options) -> str:
        """A lettered list, which is indented under its part."""
        items = (f"({letter(at)}) {self.write(words).strip()}" for at, (_, words) in enumerate(options))
        return "".join(item.replace("\n", "\n    ") + "\n" for item in items) + "\n"

    def part(self, node: t.Part) -> str:
        return f"**{node.label})**{self.finished_by(after_label, self.nodes(node.ask))}{self.node(node.answer)}"


def picture(plot: Plot) -> str:
    return f"![]({data_address('png', png(plot))}){{width=70%}}\n\n"
