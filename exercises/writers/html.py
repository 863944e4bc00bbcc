"""The HTML back end, with a box to fill in for each blank."""

import json
import re
from functools import partial
from html import escape
from urllib.parse import quote

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.writers.base import TagWriter
from bayesquiz.exercises.writers.mathml import markup, value_markup
from bayesquiz.exercises.writers.messages import worth
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.kinds.choice import letter

# Browsers will break a line between a formula and its full stop.
_BEFORE_A_STOP = re.compile(r"<math>(?:(?!</math>).)*</math>[.,;:?!)]+")
_TIED = r'<span style="white-space:nowrap">\g<0></span>'


class HtmlWriter(TagWriter):
    def __init__(self) -> None:
        super().__init__()
        self._plain = TextWriter()

    def escape(self, text: str) -> str:
        return escape(text)

    def maths(self, node: t.Maths) -> str:
        def slot(index: int, place: str) -> str:
            return self.filled(index, partial(value_markup, place=place))

        math = markup(tex.parse(node.tex, node.display), slot, self.words)
        return f'<span class="display">{math}</span>' if node.display else math

    def figure(self, node: t.Figure) -> str:
        return f"<figure>{self.filled(node.index, self.drawing)}</figure>"

    def drawing(self, plot: Plot) -> str:
        return svg(plot)

    def data_set(self, data: t.DataSet) -> str:
        return f'<div class="data-set">{self.write(data.table)}{self.data_file(data)}</div>'

    def data_file(self, data: t.DataSet) -> str:
        # Excel needs a byte-order mark for anything but ASCII, and Python's own readers are better off without.
        marked = data.csv if data.csv.isascii() else f"\ufeff{data.csv}"
        address, name = f"data:text/csv;charset=utf-8,{quote(marked, safe=',')}", f"{data.name}.csv"
        return f'<p class="data-file"><a href="{address}" download="{name}">Save these data as {name}</a></p>'

    def link(self, node: t.Link) -> str:
        return f'<a href="{escape(node.url)}">{self.nodes(node.children)}</a>'

    def rule(self, node: t.Rule) -> str:
        return "<hr>"

    def paragraph(self, node: t.Paragraph) -> str:
        return f"<p>{_BEFORE_A_STOP.sub(_TIED, self.nodes(node.children))}</p>"

    def heading(self, node: t.Heading) -> str:
        # The page and its exercises have the first two levels.
        level = max(node.level, 3)
        return f"<h{level}>{self.nodes(node.children)}</h{level}>"

    def quote(self, node: t.Quote) -> str:
        return f"<blockquote>{self.nodes(node.children)}</blockquote>"

    def fence(self, node: t.Fence) -> str:
        return f"<pre><code>{escape(node.text)}</code></pre>"

    def list(self, node: t.List) -> str:
        items = "".join(f"<li>{self.nodes(item)}</li>" for item in node.items)
        return f"<ul>{items}</ul>" if node.start is None else f'<ol start="{node.start}">{items}</ol>'

    def table(self, node: t.Table) -> str:
        styles = [f' style="text-align:{align}"' if align else "" for align in node.aligns] or [""] * len(node.header)
        head = "".join(
            f'<th scope="col"{style}>{self.nodes(cell)}</th>' if cell else "<td></td>"
            for cell, style in zip(node.header, styles, strict=True)
        )
        body = ""
        for row in node.rows:
            cells = [f"<td{style}>{self.nodes(cell)}</td>" for cell, style in zip(row, styles, strict=True)]
            if node.to_fill:
                named = "" if row[0] == t.TOTAL else self.spoken(node.header[0])
                cells = [f'<th scope="row" data-column="{named}">{self.nodes(row[0])}</th>']
                cells += map(self._cell, row[1:], node.header[1:])
            body += f"<tr>{''.join(cells)}</tr>"
        kind = ' class="to-fill"' if node.to_fill else ""
        return f'<div class="table"><table{kind}><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'

    def _cell(self, cell: t.Nodes, heading: t.Nodes) -> str:
        """A narrow screen stacks the cells, and shows each one's heading beside it."""
        return f'<td data-column="{self.spoken(heading)}">{self.nodes(cell)}</td>' if cell else "<td></td>"

    def spoken(self, children: t.Nodes) -> str:
        """These nodes as plain words, for an attribute."""
        document = t.Document(children)
        if not any(isinstance(child, t.Nested) for child in children):
            return escape(self._plain.write(t.Passage(document)).replace(" | ", "\xa0|\u2060\xa0"))
        return self.later(lambda values: escape(self._plain.write(t.Passage(document, values))))

    def part(self, node: t.Part) -> str:
        hints = f'<details class="hint"><summary>Hint</summary>{self.nodes(node.hints)}</details>' if node.hints else ""
        return (
            f'<div class="part"><div class="ask" id="ask-{node.blanks[0].label}">'
            f'<span class="label">{node.label}</span>'
            f'<div>{self.nodes(node.ask)}</div><span class="worth">{worth(node.blanks)}</span></div>'
            f"{self.node(node.answer)}{hints}</div>"
        )

    def blank(self, node: t.Blank) -> str:
        label, kind = node.blank.label, node.blank.kind
        if node.options is not None and kind.box is Box.TICKS:
            options = self.filled(node.options, partial(self._options, label, "checkbox"))
            return (
                f'<div class="blank"><span class="form" id="form-{label}">{kind.form}</span></div>'
                f'<div class="options" role="group" aria-labelledby="ask-{label} form-{label}">{options}</div>'
            )
        if node.options is not None and kind.box is Box.RANKING:
            return f'<div class="options">{self.filled(node.options, self._ranked)}</div>{self._line(node)}'
        if node.options is not None:
            options = self.filled(node.options, partial(self._options, label, "radio"))
            return f'<div class="options" role="radiogroup" aria-labelledby="ask-{label}">{options}</div>'
        if kind.box is Box.WRITING:
            area = f'<textarea id="{label}" name="{label}" rows="4" aria-labelledby="ask-{label}"></textarea>'
            return f'<div class="blank">{area}</div>'
        return self._line(node)

    def _line(self, node: t.Blank) -> str:
        label, kind = node.blank.label, node.blank.kind
        if node.cell:
            row, column = map(self.spoken, node.cell)
            before, after = f'<label for="{label}">{label}</label>', ""
            naming = f'aria-label="{label}: {column}, {row}"'
        else:
            before, after = "", f'<span class="form">{kind.form}</span>' if kind.form else ""
            naming = f'aria-labelledby="ask-{label}"'
        if kind.box in (Box.LONG_LINE, Box.AXES):
            naming += ' class="long"'
        if settings := kind.for_box():
            naming += f' data-settings="{escape(json.dumps(settings))}"'
        return (
            f'<div class="blank">{before}<input id="{label}" name="{label}" data-kind="{kind}" {naming} '
            f'aria-describedby="note-{label}" autocomplete="off" autocapitalize="off" spellcheck="false">{after}'
            f'<span class="note" id="note-{label}" aria-live="polite"></span></div>'
        )

    def _ranked(self, options: t.Options) -> str:
        return "".join(
            f"<div><b>{letter(index)}</b><span>{self.write(passage)}</span></div>"
            for index, (_, passage) in enumerate(options)
        )

    def _options(self, label: str, control: str, options: t.Options) -> str:
        """A tick is saved as its letter alone, since an option's text may hold commas."""
        return "".join(
            f'<label><input type="{control}" name="{label}" '
            f'value="{escape(saved) if control == "radio" else letter(index)}" autocomplete="off">'
            f"<b>{letter(index)}</b><span>{self.write(passage)}</span></label>"
            for index, (saved, passage) in enumerate(options)
        )
