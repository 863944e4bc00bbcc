"""The one error that users see: where, what is wrong, and what to do about it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path


class InputError(ValueError):
    """Bad input from a teacher or an author: the message gives the file, the line, the cause and a remedy.

    `options` are the function's keyword arguments that the message names, each in backticks. An interface can put its
    own words for them there, as the command line puts its flags. A student's bad input is a verdict instead.

    Where several things are wrong, the message has a line for each, and `errors` lists them. `cause`, `file` and
    `line` are then those of the first.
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
        self._several: tuple[InputError, ...] = ()

    @property
    def errors(self) -> tuple["InputError", ...]:
        return self._several or (self,)

    def naming(self, *options: str) -> "InputError":
        """The same error, for a message that names these keyword arguments."""
        self.options += options
        return self


@dataclass
class Errors:
    """Gathers errors, to raise them as one."""

    found: dict[str, InputError] = field(default_factory=dict)
    """By message, so that none is reported twice."""

    def add(self, error: InputError) -> None:
        for each in error.errors:
            self.found.setdefault(str(each), each)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(error)

    def raise_any(self, also: Collection[InputError] = ()) -> None:
        """File by file, in the order of their lines. `also` are errors to raise only if there would be several."""
        if len(self.found) + len(also) > 1:
            for error in also:
                self.add(error)
        if self.found:
            raise self.as_one()

    def as_one(self) -> InputError:
        files = list(dict.fromkeys(error.file for error in self.found.values()))
        first, *rest = sorted(self.found.values(), key=lambda error: (files.index(error.file), error.line or 0))
        if not rest:
            return first
        errors = (first, *rest)
        options = (option for error in errors for option in error.options)
        several = InputError(first.cause, first.file, first.line, options=options)
        several.args, several._several = ("\n".join(map(str, errors)),), errors
        return several


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, sorted(known), n=1)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else the choices."""
    choices = sorted(known)
    if near := nearest(word, choices):
        return f"; did you mean {near!r}?"
    if not choices:
        return ""
    return f"; choose from {', '.join(choices[:30])}{', ...' if len(choices) > 30 else ''}"
