"""Formulas as the MathML that browsers set. Each is converted once, and values are dropped into the result."""

from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document.tex import needs_brackets, parse_algebra
from bayesquiz.exercises.writers.mathml_css import ARROWS, ENCLOSURES, MARKS
from bayesquiz.grader.formulas.shown_values import Algebra, Notation, Number, Shown, written_once

_ATTRIBUTES = {
    *("accent", "accentunder", "depth", "displaystyle", "fence", "form", "height", "linethickness", "lspace"),
    *("mathcolor", "mathsize", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel"),
    *("stretchy", "width"),
}
_THIN_SPACE = '<mspace width="0.17em"></mspace>'
# What the library writes, and what TeX would set.
_RESET = {
    ("mi", "~"): "<mo>∼</mo>",
    ("mo", "^"): '<mo stretchy="false" style="padding:0 0 .09em .15em">ˆ</mo>',
    ("mo", "∞"): '<mi mathvariant="normal">∞</mi>',
    ("mo", "."): "<mtext>.</mtext>",
    ("mo", "…"): "<mi>…</mi>",
    **{("mi", letter): f'<mi mathvariant="normal">{letter}</mi>' for letter in "ΓΔΘΛΞΠΣΦΨΩ"},
}
_SCRIPTED = ("msup", "msub", "msubsup", "munderover")
_WITH_LIMITS = ("lim", "max", "min", "argmax", "argmin", "sup", "inf")
_RELATIONS = set("=≈∝≤≥⇒⇔")
_LONG = 20
"""A formula of more elements than this may be too wide for a phone."""
_SLOT_SIZE = 10
"""The elements that a value is taken to need, since it may be a whole sum."""


def markup(math: Element, slot: Callable[[int, str], str], words: Callable[[str], str]) -> str:
    """`slot` writes the value with that index and place; `words` escapes text that may hold placeholders."""
    writer = _Writer(math, slot, words)
    display = writer.display
    formulas = [_clauses(each) for each in _side_by_side(list(math[0]))] if math[0].tag == "mrow" else []
    if sum(map(len, formulas)) < 2:
        return f"""<math{' display="block"' * display}>{writer.write(math[0])}</math>"""
    # Browsers never break a line inside <math>, so a long formula is set as several.
    start = '<math displaystyle="true" style="margin:0.2em 0">' if display else "<math>"
    written = ["<wbr>".join(f"{start}<mrow>{writer.row(piece)}</mrow></math>" for piece in each) for each in formulas]
    if not display:
        return "<wbr>".join(written)
    # Formulas side by side part between one another before they part in the middle of one.
    blocks = "".join(f'<span style="display:inline-block">{each}</span>' for each in written)
    return f'<span style="display:block;text-align:center">{blocks if len(written) > 1 else written[0]}</span>'


class _Writer:
    def __init__(self, math: Element, slot: Callable[[int, str], str], words: Callable[[str], str]) -> None:
        self.slot, self.words, self.display = slot, words, math.get("display") == "block"
        scripts = [script for each in math.iter() if each.tag in _SCRIPTED for script in each[1:]]
        self.in_scripts = {part for script in scripts for part in script.iter()}

    def write(self, element: Element) -> str:
        tag, text = element.tag, element.text or ""
        if tag == "slot":
            return self.slot(int(element.attrib["index"]), element.attrib["place"])
        if mended := _RESET.get((tag, text)) or self._decorated(element):
            return mended
        if tag == "mrow" and len(element) == 1:
            # 1{,}000 is how TeX writes a comma with no space after it.
            return "<mtext>,</mtext>" if element[0].text == "," else self.write(element[0])
        inner = self.row(list(element)) if tag in ("mrow", "mtd", "mstyle") else "".join(map(self.write, element))
        return f"<{tag}{self._attributes(element)}>{self.words(text)}{inner}</{tag}>"

    def _decorated(self, element: Element) -> str | None:
        """Labelled arrows, marks, boxes and limits, which browsers would set badly as the library writes them."""
        tag = element.tag
        if tag in ("mover", "munderover") and element[1].tag == "mpadded":
            labels = [f"<mrow>{self.row(list(label))}</mrow>" for label in reversed(element[1:])]
            return _labelled_arrow(self.words(element[0][0].text or ""), *labels)
        if len(element) == 2 and (style := MARKS.get((tag, element[1].text or ""))):
            return f'<mrow style="{style}">{self.write(element[0])}</mrow>'
        if tag == "menclose":
            return f'<mrow style="{ENCLOSURES.get(element.get("notation", ""), "")}">{self.row(list(element))}</mrow>'
        if tag == "msub" and self.display and element[0].text in _WITH_LIMITS:
            operator, limit = map(self.write, element)
            return f"<munder><mrow>{_THIN_SPACE}{operator}{_THIN_SPACE}</mrow>{limit}</munder>"
        return None

    def _attributes(self, element: Element) -> str:
        text, is_operator = element.text, element.tag == "mo"
        kept = "".join(f' {key}="{escape(value)}"' for key, value in element.items() if key in _ATTRIBUTES)
        if element.tag == "mover" and "".join(element[0].itertext()) in (*_RELATIONS, "~"):
            # Chromium leaves no room around a relation that has words over it.
            return f'{kept} style="margin:0 .25em"'
        if align := element.get("columnalign"):
            return f'{kept} class="{escape(align)}"'
        if text == "/" or (is_operator and _is_word(element)):
            return ' lspace="0" rspace="0" stretchy="false"'
        # TeX leaves no room around the operators in a script, where browsers do.
        is_tight = text == "|" or (is_operator and text in ("+", "−", "=", "→") and element in self.in_scripts)
        return f'{kept} lspace="0.06em" rspace="0.06em"' if is_tight and "lspace" not in kept else kept

    def row(self, children: list[Element]) -> str:
        written = ""
        for before, child, after in zip([None, *children], children, [*children[1:], None], strict=False):
            if _is_word(child) and before is not None and (before.tag not in ("mo", "mspace") or before.text == ")"):
                written += _THIN_SPACE
            is_sign = child.text == "−" and before is not None and before.text in (*_RELATIONS, *"([,<>")
            written += '<mo form="prefix">−</mo>' if is_sign else self.write(child)
            if _is_word(child) and after is not None and after.text not in ("(", "["):
                written += _THIN_SPACE
        return written


def _is_word(element: Element) -> bool:
    """An operator such as log, which TeX keeps apart from its neighbours."""
    text = element.text or ""
    return element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha()


def _labelled_arrow(arrow: str, above: str, below: str = "") -> str:
    """The library's \\xrightarrow has sizes that browsers take literally, which puts the label on the arrow."""
    if arrow in ARROWS:
        # The unseen arrow is for screen readers.
        base = f'<mpadded height="0.4em" depth="0"><mtext style="opacity:0">{arrow}</mtext></mpadded>'
        drawn = f'<mrow style="{ARROWS[arrow]}"><mover>{base}{above}</mover></mrow>'
    else:
        drawn = f'<mover><mo stretchy="true">{arrow}</mo>{above}</mover>'
    return f"<munder>{drawn}{below}</munder>" if below else drawn


def _side_by_side(row: list[Element]) -> list[list[Element]]:
    """The formulas of a long row that wide spaces keep apart."""
    return _split(row, lambda before, _: before.tag == "mspace" and before.get("width") in ("1em", "2em"))


def _clauses(formula: list[Element]) -> list[list[Element]]:
    """A long formula's pieces, each starting at a relation, so that its result can go on a line of its own."""

    def starts_clause(before: Element, child: Element) -> bool:
        # A value with no operator before it brings its own, as `| equals` does.
        is_value = [each.tag for each in child.iter() if each.tag != "mrow"] == ["slot"]
        return child.text in _RELATIONS or (is_value and before.tag not in ("mo", "mspace"))

    return _split(formula, starts_clause)


def _split(row: list[Element], parts_between: Callable[[Element, Element], bool]) -> list[list[Element]]:
    """A short row stays whole, and so does whatever is in brackets."""
    if sum(_SLOT_SIZE if each.tag == "slot" else 1 for child in row for each in child.iter()) < _LONG:
        return [row]
    pieces: list[list[Element]] = [[]]
    depth = 0
    for child in row:
        if pieces[-1] and depth <= 0 and parts_between(pieces[-1][-1], child):
            pieces.append([])
        pieces[-1].append(child)
        symbol = child[0].text if child.tag in ("msup", "msub", "msubsup") else child.text
        depth += (symbol in ("(", "[", "{")) - (symbol in (")", "]", "}"))
    return pieces


def _number(number: Number) -> str:
    top, bottom, negative, percent = number
    size = f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>" if bottom else f"<mn>{top}</mn>"
    return (
        f"<mrow>{'<mo>−</mo>' * negative}{size}{'<mtext>%</mtext>' * percent}</mrow>" if negative or percent else size
    )


def _algebra(algebra: Algebra) -> str:
    math = parse_algebra(algebra)
    return _Writer(math, lambda *_: "", escape).write(math[0])


_MATHML = Notation(
    _number,
    symbol=lambda sign: f"<mtext>{sign}</mtext>" if sign in "()" else f"<mo>{sign}</mo>",
    words=lambda text: "<mtext>{}</mtext>".format(escape(text).replace(" ", "\xa0")),
    algebra=_algebra,
)


@written_once
def value_markup(run: Shown, place: str) -> str:
    markup = _MATHML.write(run)
    if needs_brackets(run, place):
        return f"<mrow><mo>(</mo>{markup}<mo>)</mo></mrow>"
    return markup if len(run) == 1 else f"<mrow>{markup}</mrow>"
