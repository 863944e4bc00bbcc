"""Moodle's cloze syntax: one blank, with an alternative for each of its bands."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import gcd, lcm

from bayesquiz.exercises.document.markers import CLOZE_OPEN
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal
from bayesquiz.grader.keys.bands import Band
from bayesquiz.grader.keys.lms_intervals import closed
from bayesquiz.grader.keys.tolerance import Span, around
from bayesquiz.grader.kinds import KINDS, Kind

Feedback = Callable[[Band], str]
"""What to say about an answer in this band, already `quoted`."""

_LOOKS_LIKE_A_BLANK = re.compile(r"\{(?=\d*:[A-Z]|#\d)")
_QUOTED = str.maketrans({"&": "&amp;", "}": "&#125;", "~": "&#126;", "#": "&#35;", "{": "&#123;"})
_WIDENER = "%0%-9999999999999"
"""A box is as wide as its longest alternative, which would otherwise hint at the answer."""
_ANY_WORDS = "=Any answer in words, which your teacher will read and mark.~=*"
_MOST_WEIGHT = 10_000


def finished(html: str) -> str:
    """A question's text in which only our blanks are blanks."""
    return _LOOKS_LIKE_A_BLANK.sub("&#123;", html).replace(CLOZE_OPEN, "{")


@lru_cache(maxsize=4096)
def quoted(html: str) -> str:
    """HTML for the inside of a blank. Moodle decodes entities once, and then drops the backslash before } or #."""
    return html.replace("\\}", "&#92;}").replace("\\#", "&#92;#").translate(_QUOTED)


def weights(points: Sequence[Q]) -> list[int]:
    """Whole numbers in proportion to the points. Moodle divides by their sum, so it is never zero."""
    if not any(points):
        return [1] * len(points)
    scale = lcm(*(share.denominator for share in points))
    whole = [int(share * scale) for share in points]
    common = gcd(*whole) if scale > 1 else 1
    if sum(whole) > _MOST_WEIGHT * common:
        return [round(Q(weight * _MOST_WEIGHT, sum(whole))) for weight in whole]
    return [weight // common for weight in whole]


def _blank(weight: int, kind: str, alternatives: Iterable[str]) -> str:
    return f"{CLOZE_OPEN}{weight}:{kind}:{'~'.join(alternatives)}}}"


@lru_cache(maxsize=256)
def _share(credit: Q) -> str:
    return "%0%" if not credit else "=" if credit == 1 else f"%{exact_decimal(round(credit * 100, 5))}%"


def _alternative(band: Band, answer: str, feedback: Feedback) -> str:
    share = _share(band.credit)
    return f"{share}{answer}#{said}" if (said := feedback(band)) else share + answer


def number(weight: int, bands: Iterable[Band], kind: Kind, digits: int, feedback: Feedback) -> str:
    alternatives = [
        _alternative(band, answer, feedback)
        for band in bands
        for answer in _answers(band.verdict, band.span, kind, digits)
    ]
    return _blank(weight, "NUMERICAL", [*alternatives, _WIDENER])


@lru_cache(maxsize=30_000)
def _answers(verdict: str, span: Span, kind: Kind, digits: int) -> tuple[str, ...]:
    """Each as a middle and a margin. A class has the same simple fractions again and again."""
    value = span.number
    if span.low == span.high:
        if exact := exact_decimal(value, 60 if kind.is_rounded else 12):
            return (f"{exact}:0",)
        span = around(value, KINDS["number"], digits)
    interval = closed(value, span.low, span.high, digits)
    if verdict != "right":
        return (":".join(interval.middle_and_margin()),)
    middle, margin = interval.within(kind).middle_and_margin()
    # The first alternative is shown as the correct answer, and a band's middle need not be its key.
    shown = exact_decimal(value) or decimal_text(value, digits)
    return (f"{middle}:{margin}",) if middle == shown else (f"{shown}:0", f"{middle}:{margin}")


def fraction(weight: int, bands: Iterable[Band], feedback: Feedback) -> str:
    """A text box for an exact key that no decimal gives. It matches spellings, so each is listed."""
    alternatives = (
        _alternative(band, spelling, feedback)
        for band in bands
        for spelling in dict.fromkeys(str(band.value).replace("/", bar) for bar in ("/", " / ", " /", "/ "))
    )
    return _blank(weight, "SHORTANSWER", [*alternatives, _WIDENER])


def choice(weight: int, options: Iterable[tuple[str, Band]], feedback: Feedback) -> str:
    """Radio buttons, which unlike a drop-down can show maths, in the order given."""
    return _blank(weight, "MULTICHOICE_V", (_alternative(band, quoted(html), feedback) for html, band in options))


def menu(weight: int, texts: Iterable[str], right: str) -> str:
    return _blank(weight, "MULTICHOICE", (_share(Q(text == right)) + quoted(text) for text in texts))


def ticks(weight: int, texts: Sequence[str], right: Sequence[int]) -> str:
    """The right ones share the marks, and the wrong ones share as many taken away."""
    gain, loss = Q(1, len(right)), Q(-1, len(texts) - len(right))
    return _blank(
        weight, "MULTIRESPONSE_H", (_share(gain if at in right else loss) + text for at, text in enumerate(texts))
    )


def words(weight: int) -> str:
    return _blank(weight, "SHORTANSWER", [_ANY_WORDS])
