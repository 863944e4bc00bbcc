"""The Typst back end. It writes code, not markup: each node is an expression ending in `;`, and text is a string.

The functions that it calls, beyond Typst's own, are in `layouts/paper.typ`.
"""

import re
from collections.abc import Iterable
from functools import partial

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.writers.base import Writer
from bayesquiz.exercises.writers.messages import worth
from bayesquiz.exercises.writers.typst_maths import Formulas, quoted, value_maths
from bayesquiz.grader.formulas.shown_values import Shown, as_text
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.kinds.choice import letter

# Measuring is slow, so it is kept for formulas and tables whose code is this long, and tables with more rows.
_MAY_BE_WIDE, _MAY_BE_TALL, _FEW_ROWS = 400, 2500, 12
_ALIGNS = {"left", "center", "right"}
_SPACES = re.compile(r"[ \t\n]+")

_ROOM = {"less": 0, "normal": 1, "more": 5}
"""The room to work that comes with each box, as a multiple of paper.typ's `working`."""


def string(text: str) -> str:
    return f'"{quoted(text)}"'


def array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


class TypstWriter(Writer):
    def __init__(self, *, plots: bool = True, room: str = "normal") -> None:
        """Without `plots`, a figure's description stands in for it."""
        super().__init__()
        self._plot = _drawn if plots else _described
        self._room = _ROOM[room]
        self._formulas = Formulas(
            lambda index, place: self.filled(index, partial(value_maths, place=place)),
            lambda index: self.filled(index, _quoted_value),
        )

    def content(self, passage: t.Passage) -> str:
        """The passage as one expression."""
        return f"{{{self.write(passage) or '[]'}}}"

    def nodes(self, children: t.Nodes) -> str:
        """A question's opening words stay on the page of its first part."""
        first = next((at for at, child in enumerate(children) if isinstance(child, t.Part)), 0)
        if not first:
            return super().nodes(children)
        return self.finished_by(_opening, super().nodes(children[:first])) + super().nodes(children[first:])

    def _content(self, children: t.Nodes) -> str:
        return f"{{{self.nodes(children)}}}" if children else "[]"

    def escape(self, text: str) -> str:
        return f"{string(_SPACES.sub(' ', text))};"

    def maths(self, node: t.Maths) -> str:
        element = tex.parse(node.tex, node.display)
        formula = self._formulas.write(element)
        if node.display:
            return f"fitted($ {formula} $);" if len(formula) > _MAY_BE_WIDE else f"$ {formula} $;"
        return f"${formula}$;"

    def figure(self, node: t.Figure) -> str:
        return self.filled(node.index, self._plot)

    def data_set(self, data: t.DataSet) -> str:
        """Its description stays on the page of its table."""
        return f"whole-if-it-fits({self.content(data.table)});"

    def emphasis(self, node: t.Emphasis) -> str:
        return f"emph({self._content(node.children)});"

    def strong(self, node: t.Strong) -> str:
        return f"strong({self._content(node.children)});"

    def code(self, node: t.Code) -> str:
        return f"typed({self._content(node.children)});"

    def link(self, node: t.Link) -> str:
        """Paper cannot be clicked, so the address is printed."""
        is_bare = node.children == (t.Text(node.url),)
        return self.nodes(node.children) + ("" if is_bare else self.escape(f" ({node.url})"))

    def newline(self, node: t.Newline) -> str:
        return "linebreak();"

    def rule(self, node: t.Rule) -> str:
        return "line(length:100%,stroke:thin);"

    def paragraph(self, node: t.Paragraph) -> str:
        return f"{self.nodes(node.children)}parbreak();"

    def heading(self, node: t.Heading) -> str:
        return f"block(sticky:true,strong({self._content(node.children)}));"

    def quote(self, node: t.Quote) -> str:
        return f"aside({self._content(node.children)});"

    def fence(self, node: t.Fence) -> str:
        lines = array(map(string, node.text.expandtabs(4).splitlines()))
        return f'aside(typed({lines}.join("\\n")));'

    def list(self, node: t.List) -> str:
        items = ",".join(map(self._content, node.items))
        return f"list({items});" if node.start is None else f"enum(start:{node.start},{items});"

    def table(self, node: t.Table) -> str:
        header = array(map(self._content, node.header))
        cells = array(self._content(cell) for row in node.rows for cell in row)
        whole = "whole-if-it-fits" if len(node.rows) > _FEW_ROWS or len(cells) > _MAY_BE_TALL else "whole"
        if node.to_fill:
            return f"{whole}(to-fill({header},{cells},{self._room}));"
        aligns = array(align if align in _ALIGNS else "left" for align in node.aligns or [""])
        return f"{whole}(data({header},{cells},{aligns}));"

    def part(self, node: t.Part) -> str:
        hint = f"hint({self._content(node.hints)});" if node.hints else ""
        label, asked, answer = string(node.label), node.ask, self.node(node.answer)
        if node.blanks[0].kind.box is Box.AXES:
            asked, answer = asked[:-1], f"to-sketch({label},{self._content(asked[-1:])});"
        return f"ask({label},{string(worth(node.blanks))},{{{self.nodes(asked)}{hint}}});{answer}"

    def blank(self, node: t.Blank) -> str:
        label, kind = string(node.blank.label), node.blank.kind
        if node.cell:
            return f"cell-blank({label});"
        if kind.box is Box.AXES:
            return ""
        if kind.box is Box.WRITING:
            return f"writing-room({label},{self._room});"
        box = f"answer-box({label},{string(kind.form)},{self._room},long:{str(kind.box is not Box.LINE).lower()});"
        if node.options is None:
            return box
        if kind.box is Box.RANKING:
            return self.filled(node.options, partial(self._options, "none")) + box
        form = kind.form if kind.box is Box.TICKS else "Tick one box."
        return f"options-form({string(form)});{self.filled(node.options, partial(self._options, label))}"

    def _options(self, label: str, options: t.Options) -> str:
        lettered = (f"({string(letter(at))},{self.content(passage)})" for at, (_, passage) in enumerate(options))
        return f"options({array(lettered)},{label});"


def _quoted_value(shown: Shown) -> str:
    return quoted(as_text(shown))


def _opening(code: str) -> str:
    """A long one must flow, or it would leave most of a page empty behind it."""
    is_short = len(code) < _MAY_BE_TALL and code.count("parbreak();") < _FEW_ROWS / 2
    return f"opening({{{code}}});" if is_short and code else code


def _described(plot: Plot) -> str:
    return f"undrawn({string(plot.description)});"


def _drawn(plot: Plot) -> str:
    return f"plot({string(svg(plot))},{string(plot.description)});"
