"""Reading several numbers from one line, and writing them. templates/scripts/kinds/several.js shares these tables."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, decimal_text
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.shown_values import UGLY, as_text, show_value
from bayesquiz.grader.kinds.base import Habit, Key, Option
from bayesquiz.grader.kinds.structured import Compound
from bayesquiz.grader.typed import Unreadable
from bayesquiz.grader.typed.refusals import LIMITS
from bayesquiz.grader.typed.rules import for_python
from bayesquiz.grader.typed.spellings import BLANK

Rewrites = Sequence[tuple[str, str]]
"""Patterns that Python and JavaScript read alike, each with its replacement, in which $1 is the first group."""

_TOO_LONG = "This is too long to be read."
_TYPOGRAPHY: Rewrites = (
    (r"\$|\\left|\\right|\\[,;! ]", " "),
    (r"\\(?:text|mathrm|mathcal|mathsf|operatorname) ?\{([^{}]*)\}", "$1"),
    (r"\\([{}])", "$1"),
    (r"\{,\}|，|、", ","),
    ("；", ";"),
    ("（", "("),
    ("）", ")"),
    (r"\\pm|\+/[-−]", "±"),
    # What Python prints.
    (r"(?:np|numpy)\.(?:float|int)\d*\(([^()]*)\)", "$1"),
    (r"Fraction\((-?\d+), ?(\d+)\)", "$1/$2"),
    (f"[{BLANK}]+", " "),
    (r"^ | $", ""),
    (r"([)\]])\.$", "$1"),
)
_OPENING, _CLOSING = "([{", ")]}"
_SEPARATORS = {
    "spaced": r"(?<!\d),|,(?![-−]?\d)",
    "gap": r"(?<=[\d.%]) (?=[-−]?[\d.])",
}
_KEY_DIGITS = 6
TABLES = {"typography": _TYPOGRAPHY, "separators": _SEPARATORS, "longest": LIMITS["length"], "tooLong": _TOO_LONG}


def rewritten(text: str, rewrites: Rewrites) -> str:
    """An entry in plain characters, and then with a kind's own rewrites."""
    if len(text) > LIMITS["length"]:
        raise Unreadable(_TOO_LONG)
    for pattern, replacement in _compiled(*_TYPOGRAPHY, *rewrites):
        if pattern.search(text):
            text = pattern.sub(replacement, text)
    return text


@cache
def _compiled(*rewrites: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.ASCII | re.IGNORECASE), for_python(to)) for pattern, to in rewrites]


def unbracketed(text: str) -> str:
    """Without any brackets that hold the whole of it. They need not be alike, as in (0, 1]."""
    text = text.strip(" ")
    while len(text) > 1 and text[0] in _OPENING and text[-1] in _CLOSING and all(_depths(text)[:-1]):
        text = text[1:-1].strip(" ")
    return text


def split_items(text: str) -> list[str]:
    """At semicolons, else commas, else spaces. A comma between digits is a decimal comma if something else parts the
    items and there is no decimal point.
    """
    spaced, gap = _SEPARATORS["spaced"], _SEPARATORS["gap"]
    for separator in (";", ",", gap) if "." in text else (";", spaced, gap, ","):
        if len(items := _split(text, separator)) > 1:
            return items if items[-1] else items[:-1]
    return [text]


def _split(text: str, separator: str) -> list[str]:
    depths = _depths(text)
    cuts = [match.start() for match in re.finditer(separator, text, re.ASCII) if not depths[match.start()]]
    return [text[start + 1 : end].strip(" ") for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    depths, depth = [], 0
    for character in text:
        depth += (character in _OPENING) - (character in _CLOSING)
        depths.append(depth)
    return depths


class SeveralNumbers(Compound):
    """A compound answer that is typed on one line. It need only say how to `write` a value around its numbers."""

    def write(self, value: Value, numbers: Iterable[str]) -> str:
        return f"[{', '.join(numbers)}]"

    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key:
        numbers = self.own_items(value)
        in_full = self.write(value, (_exactly(each, max(_KEY_DIGITS, digits + 2)) for each in numbers))
        rounded = self.write(value, (_rounded(each, digits) for each in numbers))
        if any(map(_is_unwieldy, numbers)):
            return Key(in_full, "", f"≈ {rounded}", f"≈\xa0{rounded}")
        both = f"{in_full} ≈ {rounded}" if "/" in in_full else in_full
        return Key(in_full, "", both, both)

    def slip(self, value: Value, chance: Chance) -> Value:
        numbers = [as_rational(each) for each in self.own_items(value)]
        at = chance.below(len(numbers))
        numbers[at] = self.item.slip(numbers[at], chance)
        return self.build(self.forms(value)[0], numbers) or value

    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        numbers = self.own_items(value)
        return self.write(value, ((_exactly if habit == "fraction" else _rounded)(each, digits) for each in numbers))


def _is_unwieldy(number: Q | float) -> bool:
    return isinstance(number, float) or number.denominator >= UGLY


def _exactly(number: Q | float, digits: int) -> str:
    """Or to so many figures, where no fraction would help."""
    return decimal_text(number, digits) if _is_unwieldy(number) else as_text(show_value(number)).replace("−", "-")


def _rounded(number: Q | float, digits: int) -> str:
    exactly = _exactly(number, digits)
    return decimal_text(number, digits) if "/" in exactly else exactly
