"""The one error that users see: where, what is wrong, and what to do about it."""

from collections.abc import Iterable
from pathlib import Path


class InputError(ValueError):
    """Bad input from a teacher or an author: the message gives the file, the line, the cause and a remedy.

    `options` are the function's keyword arguments that the message names, each in backticks. An interface can put its
    own words for them there, as the command line puts its flags. A student's bad input is a verdict instead.
    """

    def __init__(
        self, cause: str, file: str | Path | None = None, line: int | None = None, *, options: Iterable[str] = ()
    ) -> None:
        place = "".join(f"{part}:" for part in (file, line) if part)
        super().__init__(f"{place} {cause}" if place else cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.options = tuple(options)

    def naming(self, *options: str) -> "InputError":
        """The same error, for a message that names these keyword arguments."""
        self.options += options
        return self


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else the choices."""
    from difflib import get_close_matches

    choices = sorted(known)
    if near := get_close_matches(word, choices, n=1):
        return f"; did you mean {near[0]!r}?"
    if not choices:
        return ""
    return f"; choose from {', '.join(choices[:30])}{', ...' if len(choices) > 30 else ''}"
