"""What a student may have meant by an entry that cannot be marked as it stands. The key plays no part."""

import re
from collections.abc import Iterator, Sequence

from bayesquiz.grader.kinds.base import Box, Kind, Option
from bayesquiz.grader.kinds.choice import lettered
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable

_MOST = 6
_LONGEST = 400
_ALTERNATIVES = re.compile(r"\s(?:or|so|i\.?e\.?|and)\s|[=≈~;\n]|->|→", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-−(]*[.,]?\d(?:[\d)%]|[.,](?=\d)|\s?[-+*/^:×]\s?\(*(?=\.?\d))*")
_LOOK_ALIKES = {"o": "0", "O": "0", "l": "1", "I": "1", "\\": "/", ";": "."}
_AMONG_DIGITS = re.compile(r"(?<=[\d./])[oOlI](?![a-z])|(?<![a-zA-Z])[oOlI](?=[\d.,/])|(?<=\d)[\\;](?=\d)")


def likely_readings(entry: Entry, kind: Kind, options: Sequence[Option]) -> list[str]:
    """Texts that this kind of blank can mark, no two of which mean the same."""
    if kind.box is Box.WRITING:
        return []
    if options and kind.is_scalar:
        return [lettered(at, option) for at, option in enumerate(options)]
    found: dict[str, str] = {}
    for text in _guesses(entry, kind):
        if value := _value(text, kind, options, may_be_impossible=bool(entry.scan)):
            found.setdefault(value, text)
        if "/" not in text and not _value(text, kind, options) and (value := _value(f"{text}%", kind, options)):
            found.setdefault(value, f"{text}%")
    return list(found.values())[:_MOST]


def _value(text: str, kind: Kind, options: Sequence[Option], *, may_be_impossible: bool = False) -> str:
    """Empty unless the text can be read, as something in the kind's range."""
    try:
        value, _ = kind.read(text, options)[0]
    except Unreadable:
        return ""
    return repr(value) if may_be_impossible or not kind.is_scalar or kind.in_range(value) else ""


def _guesses(entry: Entry, kind: Kind) -> Iterator[str]:
    yield from entry.candidates
    if entry.candidates:
        return
    typed = _AMONG_DIGITS.sub(lambda found: _LOOK_ALIKES[found[0]], entry.typed[:_LONGEST])
    typed = re.sub(r"([.,/])\1+", r"\1", typed)
    pieces = [typed, *_ALTERNATIVES.split(typed)]
    if kind.is_scalar:
        pieces += _ARITHMETIC.findall(typed)
    for piece in pieces:
        if piece := piece.strip().rstrip("?!.,/ "):
            yield _with_matched_brackets(piece)


def _with_matched_brackets(text: str) -> str:
    unopened = text.count(")") - text.count("(")
    if unopened <= 0:
        return text + ")" * -unopened
    without = text.removesuffix(")" * unopened)
    return without if without != text and without.find("(") <= without.find(")") else "(" * unopened + text
