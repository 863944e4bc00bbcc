"""From what was typed to its readings."""

import re
from fractions import Fraction
from functools import cache

from bayesquiz.grader.core.rational import Q, standard_fraction
from bayesquiz.grader.typed import arithmetic, irrational
from bayesquiz.grader.typed.arithmetic import Reading
from bayesquiz.grader.typed.refusals import CAUSES, LIMITS, Refusal, Unreadable
from bayesquiz.grader.typed.rules import RULES, for_python
from bayesquiz.grader.typed.spellings import BLANK, CHARACTERS, OTHER, WORD, WORDS, respelled, zeros

_BLANKS = f"[{BLANK}]+"
# Control characters and lone surrogates would spoil the file that a message is written to.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
MARGIN = r"(?<=[\d%]) ?(?:±|\+/-|\\pm) ?[\d.,]*\d(?:[eE]-?\d+)? ?%? *$"
"""What an estimate may have after it, and no other number: the ± 0.002 of 0.995 ± 0.002."""
_MESSAGE = 'I could not read "{entry}": {cause}'

# Nearly every entry is a plain fraction, decimal or percent. Those skip the rules; a comma does only after a lone 0.
_plain = re.compile(
    r"(-?[0-9]{0,40})(?:/([1-9][0-9]{0,40})|(?:(?:\.|(?<![0-9]{2})(?<=0),)([0-9]{1,40}))?(%?))"
).fullmatch
_new = tuple.__new__


def readings(text: str, *, odds: bool = False) -> tuple[Reading, ...]:
    """The one meaning of an entry, or both meanings of one like 1,234. Ratios such as 3:8 are read only as `odds`."""
    if plain := _plain(text):
        whole, bottom, decimals, percent = plain.groups("")
        digits = whole + decimals
        if digits.strip("-"):
            if bottom:
                return (_new(Reading, (Q(int(whole), int(bottom)), None)),)
            value = Q(int(digits), 10 ** (len(decimals) + 2 if percent else len(decimals)))
            return (_new(Reading, (value, len(digits.lstrip("-0")) or 1)),)
    try:
        return _meanings(text, odds)
    except Refusal as refusal:
        raise unreadable(text, CAUSES[refusal.args[0]]) from None


def unreadable(text: str, cause: str) -> Unreadable:
    """The error that tells a student why this entry could not be read."""
    return Unreadable(_MESSAGE.format(entry=quoted(text), cause=cause))


def is_blank(text: str) -> bool:
    """Whether there is nothing but white space and invisible characters."""
    return not text.strip(BLANK)


def read_number(text: str) -> Fraction:
    """The number that a person typed, such as "9/14" or "64,3 %"; a ValueError says why if it is not clear.

    It is exact, unless it is irrational, as "sqrt(2)" is: then it has twelve significant figures.
    """
    first, *others = (standard_fraction(value) for value, _ in readings(text))
    if others:
        raise Unreadable(f'"{quoted(text)}" could mean {first} or {others[0]}. Type the one that you mean.')
    return first


def script_tables() -> dict[str, object]:
    """All that `numberReader` in templates/scripts/numbers.js needs, ready for JSON."""
    return {
        "characters": CHARACTERS,
        "zeros": zeros(),
        "other": OTHER,
        "words": WORDS,
        "rules": RULES,
        "patterns": {
            "blanks": _BLANKS,
            "unprintable": _UNPRINTABLE,
            "word": WORD,
            "margin": MARGIN,
            "number": arithmetic.NUMBER,
            "token": arithmetic.TOKEN,
            "lone": arithmetic.LONE,
        },
        "brackets": arithmetic.BRACKETS,
        "floatFigures": arithmetic.FLOAT_DIGITS,
        "impliedTimes": list(arithmetic.IMPLIED_TIMES),
        "pi": irrational.PI,
        "precision": irrational.PRECISION,
        "limits": LIMITS,
        "message": _MESSAGE,
        "causes": CAUSES,
    }


def _meanings(text: str, odds: bool) -> tuple[Reading, ...]:
    if is_blank(text):
        raise Refusal("blank")
    if len(text) > LIMITS["length"]:
        raise Refusal("length")
    found: dict[Q, Reading] = {}
    refusals = []
    for chain in _rewritten(respelled(text), odds):
        try:
            reading = arithmetic.work_out(chain)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            found.setdefault(reading.value, reading)
    if not found:
        raise refusals[0]
    if len(found) > 2:
        raise Refusal("several")
    return tuple(found.values())


def _rewritten(text: str, odds: bool) -> list[str]:
    meanings = [text]
    for pattern, replacements, cause in _compiled_rules(odds):
        if any(map(pattern.search, meanings)):
            if cause:
                raise Refusal(cause)
            meanings = [pattern.sub(replacement, meaning) for meaning in meanings for replacement in replacements]
    return meanings


@cache
def _compiled_rules(odds: bool) -> list[tuple[re.Pattern[str], list[str], str]]:
    return [
        (re.compile(rule.pattern, re.ASCII), list(map(for_python, rule.replacements)), rule.cause)
        for rule in RULES
        if rule.odds in (None, odds)
    ]


def quoted(text: str) -> str:
    """The start of an entry, fit to be shown in a message."""
    shown = re.sub(_BLANKS, " ", text).strip(" ")
    return re.sub(_UNPRINTABLE, "\ufffd", shown[: LIMITS["quoted"]]) + ("…" if len(shown) > LIMITS["quoted"] else "")
