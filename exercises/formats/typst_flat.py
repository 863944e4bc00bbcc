"""A formula with nothing above or below its line, as a line of text. Typst sets text far faster than maths."""

import re
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document.display import Number, Shown, Symbol, plain
from bayesquiz.exercises.document.tex import needs_brackets, styled

Pieces = list[str | tuple[int, str]]
"""Fixed text, and values by their index and place."""

# As in TeX, a line may end after a relation or an operator, and nowhere else.
_SIGNS = {sign: f"\xa0{sign} " for sign in "=≈<>≤≥+−×"} | {",": ",\u202f", "(": "(", ")": ")"}
# Text leaves no room for a letter that leans far out, such as f or a capital. Unicode keeps its h elsewhere.
_LETTER = re.compile("[a-egik-zα-ρσ-ω]")
_UPRIGHT = re.compile(r"[0-9]+(\.[0-9]+)?|[A-Za-z]+")


def flattened(formula: Element) -> Pieces | None:
    """None unless the formula is only numbers, letters, names and common signs."""
    pieces: Pieces = []
    for element in formula.iter():
        text, tag = element.text or "", element.tag
        follows_term = bool(pieces) and not (isinstance(pieces[-1], str) and pieces[-1][-1] in " \u202f(")
        if tag == "math" or (
            tag == "mrow" and not element.attrib and not (len(element) == 1 and element[0].tag == "mo")
        ):
            continue
        if tag == "slot":
            pieces.append((int(element.attrib["index"]), element.attrib["place"]))
        elif element.attrib.keys() - {"stretchy"}:
            return None
        elif tag == "mo" and text in _SIGNS and (follows_term or text == "("):
            pieces.append(_SIGNS[text])
        elif tag == "mi" and _LETTER.fullmatch(text):
            pieces.append(styled(text, "ITALIC"))
        elif tag in ("mn", "mtext") and _UPRIGHT.fullmatch(text):
            pieces.append(text)
        else:
            return None
    return pieces


def flat_text(pieces: Pieces, values: tuple[Shown, ...]) -> str:
    """Empty if one of this student's values needs real maths, as a fraction does."""
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
            continue
        run = values[piece[0]]
        if needs_brackets(run, piece[1]):
            return ""
        for atom in run:
            if type(atom) is Symbol and atom in _SIGNS:
                text += _SIGNS[atom]
            elif type(atom) is Number and not atom.bottom:
                text += plain(Shown((atom,)))
            elif type(atom) is str and _UPRIGHT.fullmatch(atom):
                text += atom
            else:
                return ""
    return text.strip("\xa0 ")
