"""What is wrong with one file of notes, gathered so that one run lists it all."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.notices import Notice

_EMBEDDING = {".qmd": "bayesquiz embed --quarto DIR", ".ipynb": "bayesquiz.exercise(...)"}


@dataclass
class Problems:
    """The problems found so far in the file at `path`, and in the templates that it names."""

    path: Path
    errors: Errors = field(default_factory=Errors)
    cell_starts: list[int] = field(default_factory=list)
    """In a notebook, lines are counted on from cell to cell while it is read. These are each cell's first."""
    _remarks: list[InputError] = field(default_factory=list)
    _only_line: int | None = None

    def add(self, line: int | None, cause: str) -> None:
        self.errors.add(InputError(cause, self.path, self._only_line or line))

    def remark(self, line: int | None, text: str) -> None:
        """Something that the author should know, although it stops nothing."""
        self._remarks.append(InputError(text, self.path, line))

    def notices(self) -> list[Notice]:
        return [Notice("format", text) for text in dict.fromkeys(str(self._placed(each)) for each in self._remarks)]

    def raise_any(self) -> None:
        placed = Errors()
        for error in self.errors.as_one().errors if self.errors.found else ():
            placed.add(self._placed(error))
        placed.raise_any()

    def _placed(self, error: InputError) -> InputError:
        if not (self.cell_starts and error.line and error.file == self.path):
            return error
        cell = bisect_right(self.cell_starts, error.line)
        return InputError(f"cell {cell}, line {error.line - self.cell_starts[cell - 1] + 1}: {error.cause}", self.path)

    @contextmanager
    def all_on(self, line: int) -> Iterator[None]:
        """Puts the problems that are added meanwhile on this line."""
        self._only_line = line
        try:
            yield
        finally:
            self._only_line = None

    def needs_renderer(self, line: int | None, cause: str, remedy: str) -> None:
        """Something that only the tool which the notes were written for can set."""
        way = _EMBEDDING.get(self.path.suffix.lower(), "bayesquiz embed")
        self.add(line, f"{cause}; {remedy}, or keep your own renderer and embed the exercises with `{way}`")

    def hidden(self, line: int | None, mark: str, remedy: str = "delete that content") -> None:
        cause = f"{quoted(mark)} marks content as hidden or not for every reader, so nothing was published"
        self.needs_renderer(line, cause, remedy)


def quoted(markup: str) -> str:
    """A piece of the notes, short enough for a message."""
    words = " ".join(markup.split())
    return f"'{words[:50]}{'…' * (len(words) > 50)}'"
