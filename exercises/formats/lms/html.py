"""The HTML back end for Moodle and Canvas, whose cleaners and filters leave little of a page's own HTML alone."""

import re
from abc import abstractmethod
from functools import lru_cache
from html import escape

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.writers.base import filled_tex
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.grader.files.xml_text import NOT_IN_XML
from bayesquiz.grader.kinds.choice import letter

NO_OTHER_FORM = "Type only the number, with no % sign or arithmetic."

_OPENS_MATHS = re.compile(r"[$\\]")
_ESCAPED_SIGN = re.compile(r"(\\[%&#_])")
_MOST_DATA_CELLS = 50
_CELL = "border:1px solid #999;padding:0.3em 0.6em"


def storable(text: str) -> str:
    """Without the few characters that no XML file can hold."""
    return NOT_IN_XML.sub("", text)


def xml(text: str) -> str:
    return escape(storable(text))


def unfiltered(html: str) -> str:
    """Moodle's filters, which make a picture of the (n) in P(n), leave this alone; Canvas keeps it as HTML."""
    return f'<span class="nolink">{html}</span>'


class LmsWriter(HtmlWriter):
    """Maths is TeX for the site's MathJax, styles are inline and figures are files."""

    @abstractmethod
    def attached(self, plot: Plot) -> str | None:
        """The address of the plot's file; None where only its description can be given."""

    def escape(self, text: str) -> str:
        return _as_text(text)

    def maths(self, node: t.Maths) -> str:
        source, (opening, closing) = node.tex, ("$$", "$$") if node.display else (r"\(", r"\)")
        if not tex.PLACEHOLDER.search(source):
            return f"{opening}{self.formula(source)}{closing}"
        return opening + self.later(lambda values: self.formula(filled_tex(source, values))) + closing

    def formula(self, source: str) -> str:
        if _ESCAPED_SIGN.search(source):
            source = tex.signs_outside(source, _ESCAPED_SIGN)
        return escape(storable(source), quote=False)

    def figure(self, node: t.Figure) -> str:
        return f"<p>{unfiltered(self.filled(node.index, self._picture))}</p>"

    def _picture(self, plot: Plot) -> str:
        if not (address := self.attached(plot)):
            return f"[Figure: {self.escape(plot.description)}]"
        style = "max-width:100%;background-color:#fff"
        return f'<img src="{address}" alt="{xml(plot.description)}" width="480" style="{style}">'

    def data_set(self, data: t.DataSet) -> str:
        """Canvas limits a question's length, and a cell's inline style is many times as long as its number."""
        if len(data.table.values) <= _MOST_DATA_CELLS:
            return super().data_set(data)
        return f"<p>{unfiltered(self.escape(data.description))}</p>{self.data_file(data)}"

    def data_file(self, data: t.DataSet) -> str:
        """As text to copy, since the sites' cleaners remove a link that holds its own file."""
        lines = "<br>".join(map(self.escape, data.csv.splitlines()))
        return f'<p>These data as CSV, to copy:</p><pre style="max-height:20em;overflow:auto">{unfiltered(lines)}</pre>'

    def paragraph(self, node: t.Paragraph) -> str:
        return f"<p>{unfiltered(self.nodes(node.children))}</p>"

    def heading(self, node: t.Heading) -> str:
        return f"<h4>{unfiltered(self.nodes(node.children))}</h4>"

    def fence(self, node: t.Fence) -> str:
        return storable(super().fence(node))

    def table(self, node: t.Table) -> str:
        aligns = node.aligns or ("",) * len(node.header)

        def row(cells: tuple[t.Nodes, ...], scopes: list[str]) -> str:
            html = ""
            for cell, align, scope in zip(cells, aligns, scopes, strict=True):
                tag, attribute = ("th", f' scope="{scope}"') if scope and cell else ("td", "")
                content = unfiltered(self.nodes(cell)) if cell else ""
                html += f'<{tag}{attribute} style="{_CELL};text-align:{align or "left"}">{content}</{tag}>'
            return f"<tr>{html}</tr>"

        head = row(node.header, ["col"] * len(aligns))
        body = "".join(row(cells, ["row" * node.to_fill] + [""] * (len(aligns) - 1)) for cells in node.rows)
        style = "border-collapse:collapse;margin-bottom:1em"
        table = f'<table style="{style}"><thead>{head}</thead><tbody>{body}</tbody></table>'
        return f'<div style="overflow-x:auto">{table}</div>'

    def lettered(self, options: t.Options) -> str:
        """Options that are answered by their letters, in a control that cannot show maths."""
        return "".join(f"<div>{letter(at)}) {self.write(passage)}</div>" for at, (_, passage) in enumerate(options))

    def hint(self, hints: t.Nodes) -> str:
        return f'<div style="font-size:90%"><em>Hint:</em>{self.nodes(hints)}</div>' if hints else ""


@lru_cache(maxsize=4096)
def _as_text(text: str) -> str:
    """MathJax finds no delimiter that an element splits."""
    return _OPENS_MATHS.sub(r"<span>\g<0></span>", escape(storable(text), quote=False))
