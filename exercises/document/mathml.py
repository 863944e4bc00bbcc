"""Formulas as the MathML that browsers set. Each is converted once, and values are dropped into the result."""

from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document.display import Number, Shown, Symbol
from bayesquiz.exercises.document.tex import needs_brackets

_ATTRIBUTES = {
    *(
        "accent",
        "accentunder",
        "depth",
        "displaystyle",
        "fence",
        "form",
        "height",
        "linethickness",
        "lspace",
        "mathcolor",
    ),
    *("mathsize", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy", "width"),
}
_THIN_SPACE = '<mspace width="0.17em"></mspace>'
_BOX = ' style="border:1px solid;padding:0.3em"'


def markup(math: Element, slot: Callable[[int, str], str], words: Callable[[str], str]) -> str:
    """`slot` writes the value with that index and place; `words` escapes text that may hold placeholders."""

    def write(element: Element) -> str:
        tag = element.tag
        if tag == "slot":
            return slot(int(element.attrib["index"]), element.attrib["place"])
        if tag == "mover" and element[1].tag == "mpadded":
            return _labelled_arrow(write(element[0][0]), "".join(map(write, element[1])))
        if tag == "mrow" and len(element) == 1:
            # 1{,}000 is how TeX writes a comma with no space after it.
            return "<mtext>,</mtext>" if element[0].text == "," else write(element[0])
        attributes = "".join(f' {key}="{escape(value)}"' for key, value in element.items() if key in _ATTRIBUTES)
        if tag == "menclose":
            tag, attributes = "mrow", _BOX if element.get("notation") == "box" else ""
        elif align := element.get("columnalign"):
            attributes += f' class="{escape(align)}"'
        elif element.text == "/" or (tag == "mo" and _is_word(element)):
            attributes = ' lspace="0" rspace="0" stretchy="false"'
        inner = words(element.text or "")
        for child, following in zip(element, [*element[1:], None], strict=False):
            inner += write(child)
            if (
                tag in ("mrow", "mtd")
                and _is_word(child)
                and following is not None
                and following.text not in ("(", "[")
            ):
                inner += _THIN_SPACE
        return f"<{tag}{attributes}>{inner}</{tag}>"

    display = ' display="block"' if math.get("display") == "block" else ""
    return f"<math{display}>{write(math[0])}</math>"


def _is_word(element: Element) -> bool:
    """An operator such as log, which TeX keeps apart from what follows."""
    text = element.text or ""
    return element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha()


def _labelled_arrow(arrow: str, label: str) -> str:
    """The library's \\xrightarrow has sizes that browsers take literally, which puts the label on the arrow."""
    return f"<mover>{arrow}<mrow>{_THIN_SPACE}{label}{_THIN_SPACE}</mrow></mover>"


def value_markup(run: Shown, place: str) -> str:
    markup = ""
    for atom in run:
        if type(atom) is Number:
            top, bottom, negative, percent = atom
            size = f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>" if bottom else f"<mn>{top}</mn>"
            if negative or percent:
                size = f"<mrow>{'<mo>−</mo>' * negative}{size}{'<mtext>%</mtext>' * percent}</mrow>"
            markup += size
        elif type(atom) is Symbol:
            markup += f"<mo>{atom}</mo>"
        else:
            markup += "<mtext>{}</mtext>".format(escape(str(atom)).replace(" ", "\xa0"))
    if needs_brackets(run, place):
        return f"<mrow><mo>(</mo>{markup}<mo>)</mo></mrow>"
    return markup if len(run) == 1 else f"<mrow>{markup}</mrow>"
