"""What is wrong with one file of notes, gathered so that one run lists it all."""

from dataclasses import dataclass, field
from pathlib import Path

from bayesquiz.grader.errors import Errors, InputError

_EMBEDDING = {".qmd": "bayesquiz embed --quarto DIR", ".ipynb": "bayesquiz.exercise(...)"}


@dataclass
class Problems:
    """The problems found so far in the file at `path`, and in the templates that it names."""

    path: Path
    errors: Errors = field(default_factory=Errors)

    def add(self, line: int | None, cause: str) -> None:
        self.errors.add(InputError(cause, self.path, line))

    def needs_renderer(self, line: int | None, cause: str, remedy: str) -> None:
        """Something that only the tool which the notes were written for can set."""
        way = _EMBEDDING.get(self.path.suffix.lower(), "bayesquiz embed")
        self.add(line, f"{cause}; {remedy}, or keep your own renderer and embed the exercises with `{way}`")

    def hidden(self, line: int | None, mark: str) -> None:
        cause = f"{quoted(mark)} marks content as hidden or not for every reader, so nothing was published"
        self.needs_renderer(line, cause, "delete that content")


def quoted(markup: str) -> str:
    """A piece of the notes, short enough for a message."""
    words = " ".join(markup.split())
    return f"`{words[:50]}{'…' * (len(words) > 50)}`"
