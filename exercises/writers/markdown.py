"""The Markdown back end, written so that Jupyter, Colab and VS Code show it alike."""

import re
from base64 import b64encode
from functools import lru_cache
from textwrap import indent
from typing import Any
from urllib.parse import quote

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, png
from bayesquiz.exercises.writers.base import TagWriter
from bayesquiz.exercises.writers.messages import FORMS, worth
from bayesquiz.grader.kinds.choice import letter

# Entities, since a backslash before a bracket opens maths. MathJax looks for its marks again in the finished page,
# but never across elements.
_ESCAPES = str.maketrans(
    {character: f"&#{ord(character)};" for character in "&<>[]*_`#~|"}
    | {character: f"<span>&#{ord(character)};</span>" for character in "$\\"}
    | dict.fromkeys("\n\r", " ")
)
_LIKE_A_LIST = re.compile(r"\s*(\d*)((?<=\d)[.)](?!\S)|(?<!\d)[-+=])")
_SIGN_IN_WORDS = re.compile(r"(\\[%$&#_{}]|[<>|])")
_SIGN = re.compile(r"\\arg(?:max|min)?(?![a-zA-Z])|\\.|[<>|]")
_PORTABLE = {"<": r"\lt ", ">": r"\gt ", "|": r"\vert ", r"\|": r"\Vert "}
_PORTABLE |= {rf"\{name}": rf"\operatorname{{{name}}}" for name in ("argmax", "argmin")}
_JOINER = "&#8288;"
_RULES = {"left": ":--", "center": ":-:", "right": "--:"}


class MarkdownWriter(TagWriter):
    """With tags, because stars count as emphasis only beside certain characters."""

    def escape(self, text: str) -> str:
        return text.translate(_ESCAPES)

    def nodes(self, children: t.Nodes) -> str:
        """VS Code does not take a dollar sign that touches a letter, a digit or another dollar sign for maths."""
        text = ""
        for before, node in zip([None, *children], children, strict=False):
            touches = (_is_inline(before) and _is_tight(node, 0)) or (_is_inline(node) and _is_tight(before, -1))
            text += _JOINER * touches + self.node(node)
        return text

    def maths(self, node: t.Maths) -> str:
        mark, around = ("$$", "\n\n") if node.display else ("$", "")
        indices = [int(index) for index in tex.PLACEHOLDER.findall(node.tex)]
        known: dict[tuple[Any, ...], str] = {}

        def fill(values: Any, _: Any) -> str:
            if (used := tuple([values[index] for index in indices])) not in known:
                known[used] = _portable(tex.fill(node.tex, values))
            return known[used]

        return f"{around}{mark}{self.later(fill) if indices else fill((), None)}{mark}{around}"

    def figure(self, node: t.Figure) -> str:
        def image(values: Any, _: Any) -> str:
            plot = values[node.index]
            described = "".join(
                each if each.isalnum() or each in " ,." else f"&#{ord(each)};" for each in plot.description
            )
            return f'<img width="500" alt="{described}" src="data:image/png;base64,{_picture(plot)}">\n\n'

        return self.later(image)

    def link(self, node: t.Link) -> str:
        return f"[{self.nodes(node.children)}]({quote(node.url, safe='%/:?#&=+@,;!')})"

    def rule(self, node: t.Rule) -> str:
        return "***\n\n"

    def paragraph(self, node: t.Paragraph) -> str:
        fill = self.compiled(self.nodes(node.children))
        return self.later(lambda values, context: as_paragraph(fill(values, context)))

    def heading(self, node: t.Heading) -> str:
        # The notebook and its exercises have the first two levels.
        return f"{'#' * max(node.level, 3)} {self.nodes(node.children)}\n\n"

    def quote(self, node: t.Quote) -> str:
        fill = self.compiled(self.nodes(node.children))
        return self.later(lambda values, context: indent(fill(values, context).strip(), "> ", bool) + "\n\n")

    def fence(self, node: t.Fence) -> str:
        ticks = "```" + max(re.findall("`+", node.text), default="")
        return f"{ticks}\n{node.text.rstrip()}\n{ticks}\n\n"

    def list(self, node: t.List) -> str:
        bullets = ["- " if node.start is None else f"{node.start + at}. " for at in range(len(node.items))]
        fills = [self.compiled(self.nodes(item)) for item in node.items]

        def items(values: Any, context: Any) -> str:
            return "".join(
                f"{bullet}{indent(fill(values, context), ' ' * len(bullet)).strip()}\n"
                for bullet, fill in zip(bullets, fills, strict=True)
            )

        return self.later(items) + "\n"

    def table(self, node: t.Table) -> str:
        rules = [_RULES.get(align, ":--") for align in node.aligns or [""] * len(node.header)]
        header, *rows = ([self.nodes(tuple(map(_in_line, cell))) for cell in row] for row in (node.header, *node.rows))
        return "".join(f"| {' | '.join(row)} |\n" for row in (header, rules, *rows)) + "\n"

    def part(self, node: t.Part) -> str:
        ask = self.compiled(self.nodes(node.ask))
        form = (
            FORMS.get(node.blanks[0].kind) if isinstance(node.answer, t.Blank) and node.answer.options is None else ""
        )
        aside = "; ".join(filter(None, (worth(node.blanks), form)))

        def asked(values: Any, context: Any) -> str:
            text = ask(values, context)
            return f"\n\n{text}" if re.match(r"[-|>#`*]|\d+\. |\$\$|<img", text) else f" {text}"

        hints = f"*Hint:* {self.nodes(node.hints)}" if node.hints else ""
        return f"**{node.label}** ({aside}){self.later(asked)}{self.node(node.answer)}{hints}"

    def blank(self, node: t.Blank) -> str:
        if node.cell:
            return f"**{node.blank.label}**"
        if (index := node.options) is None:
            return ""

        def options(values: Any, _: Any) -> str:
            return "".join(f"**{letter(at)})** {self.write(words)}\n\n" for at, (_, words) in enumerate(values[index]))

        return self.later(options)


def as_paragraph(text: str) -> str:
    """Escaped text as a paragraph, even if it starts like a list. Display maths splits it into several."""
    pieces = (piece.strip() for piece in text.split("\n\n"))
    return "".join(f"{_unlisted(piece)}\n\n" for piece in pieces if piece)


def _unlisted(text: str) -> str:
    match = _LIKE_A_LIST.match(text)
    return f"{match[1]}&#{ord(match[2])};{text[match.end() :]}" if match else text


def _is_inline(node: t.Node | None) -> bool:
    return isinstance(node, t.Maths) and not node.display


def _is_tight(node: t.Node | None, end: int) -> bool:
    if isinstance(node, t.Text):
        return bool(node.text) and node.text[end].isalnum()
    return isinstance(node, t.Value | t.Nested) or _is_inline(node)


def _in_line(node: t.Node) -> t.Node:
    return t.Maths(node.tex) if isinstance(node, t.Maths) else node


def _portable(formula: str) -> str:
    """TeX that MathJax and KaTeX set alike, and in which Markdown finds no tag and no edge of a table's cell."""
    formula = _SIGN.sub(lambda sign: _PORTABLE.get(sign[0], sign[0]), tex.signs_outside(formula, _SIGN_IN_WORDS))
    formula = " ".join(formula.split())
    # A formula may not end in a space, and a bare backslash would hide its closing dollar sign.
    return f"{formula} {{}}" if formula.endswith("\\") else formula


@lru_cache(maxsize=2048)
def _picture(plot: Plot) -> str:
    """A PNG in the text itself, since Colab shows neither SVG nor a cell's attachments."""
    return b64encode(png(plot)).decode()
