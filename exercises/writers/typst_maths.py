"""Formulas as Typst maths, written from their checked MathML.

Every character goes in as an escape or inside a string, so none can be read as Typst's own syntax. No spaces go
between them, because Typst would keep those beside words.
"""

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document.tex import PLACEHOLDER, needs_brackets, parse_algebra
from bayesquiz.grader.formulas.shown_values import Algebra, Notation, Number, Shown, written_once

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")
_SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
_ACCENTS = dict(
    zip("^ˆ~˜˙¨ˇ˘´`→˚", "\u0302\u0302\u0303\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u20d7\u030a", strict=True)
)
_LINES = {"¯": "overline", "―": "overline", "‾": "overline", "⏞": "overbrace", "⏟": "underbrace"}
_FACES = {
    "normal": "upright",
    "bold": "bold",
    "italic": "italic",
    "sans-serif": "sans",
    "monospace": "mono",
    "fraktur": "frak",
}
_AROUND = {"msqrt": "sqrt({})", "mphantom": "#hide(${}$);", "menclose": "cancel({})"}
_LIMITED = {"lim", "max", "min", "sup", "inf", "argmax", "argmin", "lim inf", "lim sup"}
_COLOURS = {"black", "gray", "blue", "teal", "purple", "red", "orange", "yellow", "olive", "green", "maroon", "navy"}
_OPENING, _CLOSING = set("([{|‖"), set(")]}|‖")
_SIGNS = str.maketrans("~*-·", "∼∗−⋅")
_EMS = re.compile(r"-?\d*\.?\d+em")


def quoted(text: str) -> str:
    """The inside of a Typst string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return escaped if escaped.isprintable() else _CONTROL.sub(" ", escaped)


def _symbols(text: str) -> str:
    """Beyond ASCII a character stays itself, so that the fonts are checked for it."""
    return "".join([f"\\u{{{ord(each):x}}}" if each.isascii() or each.isspace() else f"\\{each}" for each in text])


def _number(text: str) -> str:
    return text if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else f'"{quoted(text)}"'


def _shown_number(number: Number) -> str:
    top, bottom, negative, percent = number
    return "−" * negative + (f"frac({top},{bottom})" if bottom else _number(top)) + '"%"' * percent


def _algebra(algebra: Algebra) -> str:
    return Formulas(lambda *_: "", str).write(parse_algebra(algebra))


_TYPST = Notation(_shown_number, _symbols, lambda text: f'"{quoted(text)}"', _algebra)


@written_once
def value_maths(run: Shown, place: str) -> str:
    maths = _TYPST.write(run)
    return f"lr(\\({maths}\\))" if needs_brackets(run, place) else maths or '""'


def _is_fraction(element: Element) -> bool:
    return element.tag == "mfrac" or (
        element.tag in ("mrow", "mstyle") and len(element) == 1 and _is_fraction(element[0])
    )


def _with_mark(base: str, tag: str, mark: str) -> str | None:
    """The base with its accent, line or primes; None if the mark is an ordinary script."""
    if tag in ("mover", "munder") and mark in _ACCENTS:
        return f"accent({base},{_symbols(_ACCENTS[mark])})"
    if tag in ("mover", "munder") and (line := _LINES.get(mark)):
        return f"{'underline' if (tag, line) == ('munder', 'overline') else line}({base})"
    if tag == "msup" and mark and not mark.strip("′″‴"):
        return f"attach({base},tr:primes(#{sum('′″‴'.index(prime) + 1 for prime in mark)}))"
    return None


class Formulas:
    """Writes MathML as Typst. A value is written by `slot` as maths, or by `word` as the inside of a string."""

    def __init__(self, slot: Callable[[int, str], str], word: Callable[[int], str]) -> None:
        self._slot, self._word = slot, word

    def write(self, element: Element) -> str:
        parts, tag = list(element), element.tag
        match tag:
            case "slot":
                return self._slot(int(element.attrib["index"]), element.attrib["place"])
            case "mi" | "mo" | "mn" | "mtext":
                face = _FACES.get(element.get("mathvariant", ""))
                return f"{face}({self._token(element)})" if face else self._token(element)
            case "mfrac" if element.get("linethickness") == "0":
                return f"vec(delim:#none,{self._each(parts)})"
            case "mfrac":
                return f"frac({self._each(parts)})"
            case "mroot":
                return f"root({self._each(parts[::-1])})"
            case "mtable":
                return self._table(element)
            case "mspace":
                width = element.get("width", "")
                return f"#h({width});" if _EMS.fullmatch(width) else '""'
        if tag in _SCRIPTS:
            return self._scripted(element)
        return self._group(element)

    def _each(self, parts: list[Element]) -> str:
        return ",".join(map(self.write, parts))

    def _token(self, element: Element) -> str:
        text = element.text or ""
        if element.tag == "mn" and not PLACEHOLDER.search(text):
            return _number(text)
        if element.tag != "mtext" and (len(text) == 1 or (element.tag == "mo" and not re.search(r"\w", text))):
            if size := _EMS.fullmatch(element.get("minsize", "")):
                return f"lr({_symbols(text)},size:#{size[0]})"
            # TeX keeps a slash as close to its neighbours as a letter is.
            return 'class("normal",\\/)' if text == "/" else _symbols(text.translate(_SIGNS)) or '""'
        pieces = PLACEHOLDER.split(text)
        words = "".join(self._word(int(piece)) if at % 2 else quoted(piece) for at, piece in enumerate(pieces))
        if element.tag == "mtext":
            return f'"{words}"'
        return f'op("{words}"{",limits:#true" * (" ".join(text.split()) in _LIMITED)})'

    def _group(self, element: Element) -> str:
        parts = list(element)
        if element.tag == "mrow" and len(parts) == 1 and parts[0].text == ",":
            return '","'  # 1{,}000 is how TeX writes a comma with no space after it.
        inner = "".join(self._row(parts)) or '""'
        if element.tag == "mrow" and any("true" in (part.get("fence"), part.get("stretchy")) for part in parts):
            return f"lr({inner})"
        if (style := element.get("displaystyle")) is not None:
            inner = f"{'display' if style == 'true' else 'inline'}({inner})"
        if (colour := element.get("mathcolor")) in _COLOURS:
            inner = f"#text(fill:{colour},${inner}$);"
        is_boxed = element.tag == "menclose" and element.get("notation") == "box"
        return f"#framed($display({inner})$);" if is_boxed else _AROUND.get(element.tag, "{}").format(inner)

    def _row(self, parts: list[Element]) -> Iterator[str]:
        """MathML has a binomial and a matrix in brackets only as signs side by side."""
        at = 0
        while at < len(parts):
            first, *next_two = parts[at : at + 3]
            is_enclosed = len(next_two) == 2 and first.text in _OPENING and next_two[1].text in _CLOSING
            if is_enclosed and first.text == "(" and next_two[0].get("linethickness") == "0":
                yield f"binom({self._each(list(next_two[0]))})"
                at += 3
            elif is_enclosed and next_two[0].tag == "mtable":
                yield f"lr({''.join(map(self.write, parts[at : at + 3]))})"
                at += 3
            else:
                is_middle = first.get("fence") == "true" and not first.get("form")
                yield f"mid({self.write(first)})" if is_middle else self.write(first)
                at += 1

    def _scripted(self, element: Element) -> str:
        base, *scripts = element
        written = self.write(base)
        if marked := _with_mark(written, element.tag, scripts[0].text or ""):
            return marked
        if element.tag == "msup" and _is_fraction(base):
            written = f"lr(\\({written}\\))"
        if scripts[0].tag == "mpadded":
            written = f"stretch({written},size:#(100%+0.6em))"
        if element.tag in ("mover", "munder", "munderover") or any(part.text in ("⏞", "⏟") for part in base.iter()):
            written = f"limits({written})"
        sides = (f"{side}:{self.write(script)}" for side, script in zip(_SCRIPTS[element.tag], scripts, strict=True))
        return f"attach({written},{','.join(sides)})"

    def _table(self, table: Element) -> str:
        """Columns that go right, left, right, left are lines of working, which meet at their relations."""
        aligns = [cell.get("columnalign", "center") for cell in max(table, key=len, default=())]
        if aligns[:1] == ["right"] and "center" not in aligns:
            lines = ("&".join(map(self.write, row)) for row in table)
            return f"display(mat(delim:#none,row-gap:#0.6em,{';'.join(f'display({line})' for line in lines)}))"
        rows = ";".join(self._each(list(row)) or '""' for row in table)
        align = "left" if set(aligns) == {"left"} else "center"
        return f"mat(delim:#none,align:#{align},column-gap:#1em,{rows})"
