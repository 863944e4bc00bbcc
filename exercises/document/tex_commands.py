"""Common TeX commands that latex2mathml, or a course system, would set as something else."""

import re
from itertools import pairwise
from unicodedata import normalize
from xml.etree.ElementTree import Element

_TAG = re.compile(r"(?<!\\)\\tag(\*?)\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d))")
_ROW_MARKS = re.compile(r"\\begin\b|\\end\b|\\\\")
_RESPELT = [
    (re.compile(r"\\not\s*(?:=|\{=\})"), r"\\neq "),
    # The room after a row, and the star that keeps a page from breaking there, would be printed.
    (re.compile(r"\\\\\*?\[\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in)\s*\]"), r"\\\\ "),
    (re.compile(r"\\hspace\*"), r"\\hspace"),
]
_STROKE = "⧸"
_OPERATORS = set("⟹⟸⟺⟂⧵")
"""The library takes these for letters, which have no room around them."""


def portable(tex: str) -> str:
    """The same formula, in commands that every format sets alike."""
    for pattern, replacement in _RESPELT:
        tex = pattern.sub(replacement, tex)
    while tag := _TAG.search(tex):
        rest = tex[tag.end() :]
        end = _end_of_row(rest)
        tex = f"{tex[: tag.start()]}{rest[:end]} \\qquad {_label(tag)} {rest[end:]}".strip()
    return tex


def _label(tag: re.Match[str]) -> str:
    label = tag[2] or tag[3] or ""
    if "\\" in label:
        label = label.replace("$", "")
        return label if tag[1] else rf"\text{{(}}{label}\text{{)}}"
    return rf"\text{{{label}}}" if tag[1] else rf"\text{{({label})}}"


def _end_of_row(tex: str) -> int:
    """An equation's number goes at the end of its row, wherever in the row it was written."""
    depth = 0
    for mark in _ROW_MARKS.finditer(tex):
        if mark[0] == r"\begin":
            depth += 1
        elif not depth:
            return mark.start()
        elif mark[0] == r"\end":
            depth -= 1
    return len(tex)


def mend(element: Element) -> None:
    """Puts right what the library has made of this element and its children."""
    if element.tag == "mo" and len(element):
        # From \mathop and its like. An operator holds only text.
        element.tag, element.attrib = "mrow", {}
    elif element.tag == "mi" and element.text in _OPERATORS:
        element.tag = "mo"
    elif element.tag == "mtd" and len(element) > 1 and element[0].tag == "mstyle" and not len(element[0]):
        # In a cell, the library leaves \displaystyle with nothing to apply to.
        element[0].extend(element[1:])
        del element[1:]
    for before, gap in list(pairwise(element)):
        # In \perp\!\!\!\perp, the sign of independence, the two halves must touch.
        if before in element and before.text == "⟂" and gap.get("width", "").startswith("negative"):
            _close_up(element, before)
    _strike_out(element)


def _strike_out(element: Element) -> None:
    """The library writes \\not as a stroke of no width, which browsers set beside the sign that follows."""
    for stroke in [child for child in element if child.tag == "mpadded" and "".join(child.itertext()) == _STROKE]:
        at = list(element).index(stroke)
        struck = next((child for child in element[at + 1 :] if child.tag != "mspace"), None)
        if struck is not None:
            element[at : list(element).index(struck) + 1] = [_negated(struck)]


def _close_up(row: Element, first: Element) -> None:
    at = list(row).index(first)
    end = next((index for index in range(at + 1, len(row)) if row[index].tag != "mspace"), at)
    if end > at and row[end].text == first.text:
        first.tag, first.text = "mo", "⫫"
        del row[at + 1 : end + 1]


def _negated(element: Element) -> Element:
    """What \\not makes of it: Unicode's own sign if there is one."""
    sign = normalize("NFC", "".join(element.itertext()).replace("~", "∼") + "\u0338")
    if len(sign) == 1 and sign != "\u0338":
        negated = Element("mo")
        negated.text = sign
    else:
        negated = Element("menclose", notation="updiagonalstrike")
        negated.append(element)
    return negated
