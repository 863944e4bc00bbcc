"""The feedback that the last run wrote, for the students whose feedback would be just the same."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes
from bayesquiz.grader.files.memory import Memory


class Feedback(NamedTuple):
    """One student's feedback."""

    page: bytes
    text: str
    """For a letter or a comment; empty if they get neither."""


class KeptPages:
    """The pages are those in the results folder. The memory has each one's digest, and the text that goes with it."""

    def __init__(self, results: Path, memory: Memory) -> None:
        self._results, self._memory = results, memory

    def get(self, key: bytes, name: str) -> Feedback | None:
        """None if no page was written from this key, or if it has since been edited or deleted."""
        with suppress(InputError):
            if known := self._memory.get(key, tuple[bytes, str]):
                page, (digest, text) = read_bytes(self._results / name), known
                return Feedback(page, text) if sha256(page).digest() == digest else None
        return None

    def put(self, key: bytes, feedback: Feedback) -> None:
        self._memory.put(key, (sha256(feedback.page).digest(), feedback.text))
