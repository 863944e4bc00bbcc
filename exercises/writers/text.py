"""The plain-text back end: for the terminal, email, and the options that a student may type out."""

import re
from functools import partial
from textwrap import indent
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.writers.base import Writer
from bayesquiz.exercises.writers.messages import worth
from bayesquiz.grader.formulas.shown_values import Shown, Symbol, as_text, written_once
from bayesquiz.grader.kinds.choice import letter

_BETWEEN = set("=+−-×·⋅÷≈∝<>≤≥≠∼→⇒±∈∣∉≉≁≢≮≯≰≱⟹⟺⟂⫫")
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7", "˙": "\u0307", "¨": "\u0308"}
_STRUCK, _UNDERLINED = "\u0338", "\u0332"
_BEFORE_TAG = "\t"
"""Stands for the wide gap before an equation's number, while other gaps are being closed up."""
_MARK_NAMES = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u20d7": "vector"}
_MARK_NAMES |= {_STRUCK: "cancelled", _UNDERLINED: "underlined"}
_RAISED = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))


class TextWriter(Writer):
    is_plain = True

    def finished(self, passage: t.Passage) -> str:
        return self.write(passage).strip("\n")

    def escape(self, text: str) -> str:
        return text

    def maths(self, node: t.Maths) -> str:
        line = re.sub(" +", " ", self._formula(tex.parse(node.tex, node.display))).strip()
        line = re.sub(f" ?{_BEFORE_TAG}", "    ", line)
        return f"\n    {line}\n" if node.display else line

    def _formula(self, element: Element) -> str:
        parts = list(element)
        match element.tag:
            case "slot":
                return self._slot(element, element.attrib["place"])
            case "mfrac" if element.get("linethickness") == "0":
                return f"{self._tight(parts[0])} choose {self._tight(parts[1])}"
            case "mfrac":
                return f"{self._tight(parts[0])}/{self._tight(parts[1])}"
            case "msup" | "msub" | "msubsup" | "munder" | "munderover" | "mover":
                return self._scripted(element)
            case "msqrt":
                return f"√({''.join(map(self._formula, parts))})"
            case "mroot":
                return f"({self._formula(parts[0])})^(1/{self._tight(parts[1])})"
            case "mtable":
                return "; ".join(" ".join(map(self._formula, row)).strip() for row in parts)
            case "menclose" if element.get("notation") != "box":
                return self._marked(element[0] if len(parts) == 1 else element, _STRUCK)
            case "mspace" | "mphantom":
                return "" if element.get("width", "").startswith(("-", "negative")) else " "
        return self._row(parts) if parts else self._token(element)

    def _token(self, element: Element) -> str:
        text = self.words((element.text or "").replace("\xa0", " "))
        if element.tag == "mo" and (text in _BETWEEN or text in (",", "mod")):
            return ", " if text == "," else f" {text.replace('∣', '|')} "
        return f"{text} " if element.tag == "mi" and len(text) > 1 else text

    def _row(self, parts: list[Element]) -> str:
        if parts[0].text in ("−", "-", ","):
            return str(parts[0].text) + "".join(map(self._formula, parts[1:]))
        text = ""
        for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
            # With nothing between them, a/b and c would read as a/(bc).
            touches = _alone(part).tag == "mfrac" and (_is_factor(before, ")") or _is_factor(after, "("))
            written = f"({self._formula(part)})" if touches else self._formula(part)
            text += _gap(before, part, text) + written
        return text

    def _marked(self, element: Element, mark: str) -> str:
        """With a bar, an accent or a stroke, which text can put on only one character."""
        text = (self._row(list(element)) if element.tag == "menclose" else self._formula(element)).strip()
        if len(text) == 1 or not mark:
            return f" {text}{mark} " if _alone(element).tag == "mo" else text + mark
        return f"{_MARK_NAMES.get(mark, 'accent')}({text})"

    def _scripted(self, element: Element) -> str:
        base, *scripts = element
        if element.tag in ("mover", "munder") and _alone(scripts[0]).tag == "mo":
            mark = _ACCENTS.get(_alone(scripts[0]).text or "", "")
            return self._marked(base, _UNDERLINED if mark and element.tag == "munder" else mark)
        if element.tag in ("mover", "munder"):
            return f"{self._formula(base)} [{self._formula(scripts[0]).strip()}] "
        text = f"({self._formula(base)})" if _alone(base).tag == "mfrac" else self._formula(base)
        for mark, script in zip({"msup": "^", "msub": "_"}.get(element.tag, "_^"), scripts, strict=True):
            written = self._tight(script)
            raised = _RAISED.get(written, written if written in "′″" else None) if mark == "^" else None
            text += raised or mark + written
        return text

    def _tight(self, element: Element) -> str:
        """Part of a fraction or a power, in brackets unless it is one word or number."""
        if _alone(element).tag == "slot":
            return self._slot(_alone(element), "base")
        text = self._formula(element).strip()
        return text if not len(_alone(element)) or re.fullmatch(r"\w\([^()]*\)", text) else f"({text})"

    def _slot(self, slot: Element, place: str) -> str:
        return self.filled(int(slot.attrib["index"]), partial(_in_formula, place))

    def figure(self, node: t.Figure) -> str:
        return self.filled(node.index, _described)

    def emphasis(self, node: t.Emphasis | t.Strong | t.Code) -> str:
        return self.nodes(node.children)

    strong = code = emphasis

    def link(self, node: t.Link) -> str:
        return f"{self.nodes(node.children)} ({node.url})"

    def newline(self, node: t.Newline) -> str:
        return "\n"

    def rule(self, node: t.Rule) -> str:
        return "----\n\n"

    def paragraph(self, node: t.Paragraph | t.Heading) -> str:
        return re.sub(r" *\n (?! )", "\n", self.nodes(node.children)).strip("\n") + "\n\n"

    heading = paragraph

    def quote(self, node: t.Quote) -> str:
        return indent(self.nodes(node.children), "> ")

    def fence(self, node: t.Fence) -> str:
        return indent(node.text, "    ") + "\n"

    def list(self, node: t.List) -> str:
        lines = ""
        for index, item in enumerate(node.items):
            bullet = "- " if node.start is None else f"{node.start + index}. "
            lines += bullet + indent(self.nodes(item), " " * len(bullet)).strip() + "\n"
        return lines + "\n"

    def table(self, node: t.Table) -> str:
        fills = [[self.compiled(self.nodes(cell)) for cell in row] for row in (node.header, *node.rows)]

        def aligned(values: t.Values) -> str:
            rows = [[fill(values) for fill in row] for row in fills]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            rows.insert(1, ["-" * width for width in widths])
            return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows) + "\n"

        return self.later(aligned)

    def part(self, node: t.Part) -> str:
        asked = self.finished_by(str.strip, self.nodes(node.ask))
        hints = f"Hint: {self.nodes(node.hints)}" if node.hints else ""
        return f"{node.label}. {asked} [{worth(node.blanks)}]\n{self.node(node.answer)}{hints}"

    def blank(self, node: t.Blank) -> str:
        if node.cell:
            return f"{node.blank.label} ____"
        return ("" if node.options is None else self.filled(node.options, self._options)) + "\n"

    def _options(self, options: t.Options) -> str:
        return "".join(f"    {letter(at)}) {self.write(passage)}\n" for at, (_, passage) in enumerate(options))


def _gap(before: Element | None, part: Element, text: str) -> str:
    """What keeps an equation's number from reading as a factor, and the q of p^k q out of the power."""
    if before is None:
        return ""
    if before.get("width") == "2em" and part.tag == "mtext" and re.fullmatch(r"\(.*|[\w*]", part.text or ""):
        return _BEFORE_TAG
    is_open_script = before.tag in ("msup", "msub", "msubsup", "munderover") and re.search(r"[\^_][^\W_]+$", text)
    while len(part):
        part = part[0]
    return " " if is_open_script and part.tag in ("mi", "mn") and (part.text or "").isalnum() else ""


@written_once
def _in_formula(place: str, run: Shown) -> str:
    if tex.needs_brackets(run, place):
        return f"({as_text(run)})"
    return " " * (bool(run) and type(run[0]) is Symbol) + as_text(run)


def _described(plot: Plot) -> str:
    return f"[Figure: {plot.description}]\n\n"


def _alone(element: Element) -> Element:
    """The element inside any groups that hold nothing else."""
    while element.tag in ("mrow", "mstyle") and len(element) == 1:
        element = element[0]
    return element


def _is_factor(element: Element | None, bracket: str) -> bool:
    if element is None:
        return False
    # A value straight after a fraction is its result, and brings its own equals sign.
    return element.text in (bracket, "/") or _alone(element).tag not in (
        "mo",
        "mtext",
        "mspace",
        bracket == "(" and "slot",
    )
