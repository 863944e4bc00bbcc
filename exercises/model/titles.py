"""An exercise's title: plain words, perhaps with formulas among them."""

import re
from contextlib import suppress

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.markers import RESERVED
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.writers.text import TextWriter

_FORMULA = re.compile(r"((?<![\\$])\$(?![\s$])[^$]+(?<![\s\\])\$(?![\d$])|\\\(.+?\\\))")


def typeset_title(title: str) -> t.Passage:
    """Prices, stars and a formula that cannot be set all stay as they were typed."""
    nodes: list[t.Node] = []
    for at, piece in enumerate(_FORMULA.split(RESERVED.sub("", title))):
        shown: t.Nodes = (t.Text(piece),)
        if at % 2:
            with suppress(t.ProseError):
                shown = parse(piece, inline=True).children
        if piece:
            nodes += shown
    return t.Passage(t.Document(tuple(nodes)))


def plain_title(title: str) -> str:
    """For where only text can stand: θ for $\\theta$."""
    return TextWriter().write(typeset_title(title)) if _FORMULA.search(title) else title
