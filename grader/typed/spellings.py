"""Characters and words, respelled in the small alphabet that the rules work on.

Blanket NFKC would turn 1½ into 11/2 and 0.5² into 0.52, so each look-alike is listed. The alphabet is lower-case ASCII
and these marks, which cannot be typed except through this table:

    @  any other character (fit only for a label)    ⌈2⌉ ⌊2⌋  raised and lowered digits
    ∅  an invisible character                        ƒ        LaTeX's \\frac
    ¦  a break that is more than a space             ¯ ‾      a bar or dot over a digit; a bar beside it
    · ÷ –  operators with a second meaning           ↻        the digits after it repeat (written by the rules)
    √  a square root                                 ⇑ ⇓ π ℯ  exp, ln and the constants (written by the rules)
"""

import re
import string
import unicodedata
from functools import cache

OTHER = "@"
WORD = r"\\?[a-z]+"

_SPACES = " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u2800\u3000"
_BREAKS = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029"
_INVISIBLE = (
    "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u2060\u2061\u2063"
    "\u2066\u2067\u2068\u2069\u3164\ufe0e\ufe0f\ufeff\uffa0"
)
# These change what the visible characters mean (a reversed order, an unseen times or plus), so they are never dropped.
_MEANINGFUL = "\u202e\u2062\u2064"
BLANK = _SPACES + _BREAKS + _INVISIBLE + _MEANINGFUL

_FULL_WIDTH = ord("０") - ord("0")
_LOOK_ALIKES = {
    " ": _SPACES,
    "¦": _BREAKS,
    "∅": _INVISIBLE,
    "-": "−‐‑‒﹣➖",
    "–": "–—",
    "+": "﹢➕",
    "*": "×∗✕✖⨯",
    "·": "·⋅∙•",
    "/": "⁄∕⧸",
    "÷": "÷➗",
    "^": "ˆ",
    ".": "٫。",
    "'": "‘’′´٬",
    '"': "“”„",
    "%": "٪﹪",
    ":": "∶",
    "=": "→⇒",
    "~": "≈≃≅∼≒",
    "...": "…⋯",
    "¯": "\u0304\u0305\u0307",
    "‾": "¯‾",
    "<": "≠≤≥⩽⩾",
    "+-": "±∓",
    "√": "√",
    "√[3]": "∛",
    "√[4]": "∜",
    "pi": "π𝜋",
    "e": "ℯⅇ𝑒",
}


def _characters() -> dict[str, str]:
    table = {capital: capital.lower() for capital in string.ascii_uppercase}
    table |= {chr(ord(sign) + _FULL_WIDTH): sign.lower() for sign in "%()*+,-./:=?^~eEx"}
    table |= {raised: f"⌈{plain}⌉" for raised, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True)}
    table |= {lowered: f"⌊{digit}⌋" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    for fraction in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞":
        top, bottom = unicodedata.normalize("NFKC", fraction).split("⁄")
        table[fraction] = f"ƒ{{{top}}}{{{bottom}}}"
    return table | {character: plain for plain, group in _LOOK_ALIKES.items() for character in group}


_SYNONYMS = {
    "ƒ": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
    "*": r"\times \cdot \ast times",
    "÷": r"\div",
    "+": "plus",
    "-": "minus negative",
    "%": "percent pct",
    "=": r"is equals \implies \rightarrow",
    "~": r"\approx \sim \simeq about approx approximately around roughly circa",
    "...": r"\dots \ldots \cdots",
    "": r"\left \right \displaystyle \boxed \fbox",
    "¦": r"\quad \qquad",
    "<": r"\ne \neq \le \leq \ge \geq \lt \gt",
    "/2": "half halves",
    "/3": "third thirds",
    "/4": "quarter quarters",
    "/5": "fifth fifths",
}
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

CHARACTERS = _characters()
WORDS = {word: plain for plain, words in _SYNONYMS.items() for word in words.split()}
# Two spaces keep a spelled-out number from joining its neighbours as a group of thousands.
WORDS |= {word: f"  {count}  " for count, word in enumerate(_COUNTS)}


def respelled(text: str) -> str:
    """The entry in the rules' alphabet."""
    plain = "".join(CHARACTERS.get(character) or _unlisted(character) for character in text)
    return re.sub(WORD, lambda word: WORDS.get(word[0], word[0]), plain)


def _unlisted(character: str) -> str:
    return character if " " <= character <= "~" else str(unicodedata.decimal(character, OTHER))


@cache
def zeros() -> list[int]:
    """The code of every script's digit 0; its other digits follow in order. All lie in Unicode's first two planes."""
    # A script's ten digits lie in a row, so every tenth code meets each script once.
    met = filter(str.isdecimal, map(chr, range(0x80, 0x20000, 10)))
    return [ord(digit) - int(digit) for digit in met]
