"""The one error that users see: where, what is wrong, and what to do about it."""

from collections.abc import Iterable
from pathlib import Path


class InputError(ValueError):
    """Bad input from a teacher or an author. A student's bad input is a verdict, never an exception."""

    def __init__(self, cause: str, file: str | Path | None = None, line: int | None = None) -> None:
        place = "".join(f"{part}:" for part in (file, line) if part)
        super().__init__(f"{place} {cause}" if place else cause)
        self.cause = cause
        self.file = file
        self.line = line


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else the choices."""
    from difflib import get_close_matches

    choices = sorted(known)
    if near := get_close_matches(word, choices, n=1):
        return f"; did you mean {near[0]!r}?"
    if not choices:
        return ""
    return f"; choose from {', '.join(choices[:30])}{', ...' if len(choices) > 30 else ''}"
