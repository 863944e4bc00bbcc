"""The Markdown back end, written so that Jupyter, Colab and VS Code show it alike."""

import re
from functools import lru_cache, partial
from textwrap import indent
from urllib.parse import quote

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.figures import Plot, png
from bayesquiz.exercises.writers.base import TagWriter, filled_tex
from bayesquiz.exercises.writers.messages import worth
from bayesquiz.grader.files.data_address import data_address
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
        formula = self.later(lambda values: _portable(filled_tex(node.tex, values)))
        return f"{around}{mark}{formula}{mark}{around}"

    def figure(self, node: t.Figure) -> str:
        return self.filled(node.index, self._image)

    def _image(self, plot: Plot) -> str:
        return _image(plot)

    def link(self, node: t.Link) -> str:
        return f"[{self.nodes(node.children)}]({quote(node.url, safe='%/:?#&=+@,;!')})"

    def rule(self, node: t.Rule) -> str:
        return "***\n\n"

    def paragraph(self, node: t.Paragraph) -> str:
        return self.finished_by(as_paragraph, self.nodes(node.children))

    def heading(self, node: t.Heading) -> str:
        # The notebook and its exercises have the first two levels.
        return f"{'#' * max(node.level, 3)} {self.nodes(node.children)}\n\n"

    def quote(self, node: t.Quote) -> str:
        return self.finished_by(lambda text: indent(text.strip(), "> ", bool), self.nodes(node.children)) + "\n\n"

    def fence(self, node: t.Fence) -> str:
        ticks = "```" + max(re.findall("`+", node.text), default="")
        return f"{ticks}\n{node.text.rstrip()}\n{ticks}\n\n"

    def list(self, node: t.List) -> str:
        bullets = ["- " if node.start is None else f"{node.start + at}. " for at in range(len(node.items))]
        items = zip(bullets, map(self.nodes, node.items), strict=True)
        return "".join(self.finished_by(partial(_list_item, bullet), item) for bullet, item in items) + "\n"

    def table(self, node: t.Table) -> str:
        rules = [_RULES.get(align, ":--") for align in node.aligns or [""] * len(node.header)]
        header, *rows = ([self.nodes(tuple(map(_in_line, cell))) for cell in row] for row in (node.header, *node.rows))
        return "".join(f"| {' | '.join(row)} |\n" for row in (header, rules, *rows)) + "\n"

    def part(self, node: t.Part) -> str:
        is_one_box = isinstance(node.answer, t.Blank) and (
            node.answer.options is None or node.blanks[0].kind.has_options
        )
        aside = "; ".join(filter(None, (worth(node.blanks), node.blanks[0].kind.form if is_one_box else "")))
        asked = self.finished_by(after_label, self.nodes(node.ask))
        hints = f"*Hint:* {self.nodes(node.hints)}" if node.hints else ""
        return f"**{node.label}** ({aside}){asked}{self.node(node.answer)}{hints}"

    def blank(self, node: t.Blank) -> str:
        if node.cell:
            return f"**{node.blank.label}**"
        return "" if node.options is None else self.filled(node.options, self._options)

    def _options(self, options: t.Options) -> str:
        return "".join(f"**{letter(at)})** {self.write(words)}\n\n" for at, (_, words) in enumerate(options))


def _list_item(bullet: str, text: str) -> str:
    return f"{bullet}{indent(text, ' ' * len(bullet)).strip()}\n"


def after_label(text: str) -> str:
    """A question that starts with a block, such as a list, cannot share its label's line."""
    return f"\n\n{text}" if re.match(r"[-|>#`*]|\d+\. |\$\$|<img", text) else f" {text}"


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


@lru_cache(maxsize=4096)
def _portable(formula: str) -> str:
    """TeX that MathJax and KaTeX set alike, and in which Markdown finds no tag and no edge of a table's cell."""
    formula = _SIGN.sub(lambda sign: _PORTABLE.get(sign[0], sign[0]), tex.signs_outside(formula, _SIGN_IN_WORDS))
    formula = " ".join(formula.split())
    # A formula may not end in a space, and a bare backslash would hide its closing dollar sign.
    return f"{formula} {{}}" if formula.endswith("\\") else formula


@lru_cache(maxsize=2048)
def _image(plot: Plot) -> str:
    """A PNG in the text itself, since Colab shows neither SVG nor a cell's attachments."""
    described = "".join(each if each.isalnum() or each in " ,." else f"&#{ord(each)};" for each in plot.description)
    return f'<img width="500" alt="{described}" src="{data_address("png", png(plot))}">\n\n'
