"""What a command has to tell the teacher when nothing stopped it."""

from collections.abc import Collection
from itertools import islice
from typing import Literal, NamedTuple, Self

NoticeKind = Literal[
    "roster", "variants", "correction", "format", "submission", "decision", "feedback", "stale", "term"
]


def some_of(ids: Collection[str], most: int = 10) -> str:
    return ", ".join(islice(ids, most)) + ", ..." * (len(ids) > most)


class Students(NamedTuple):
    """Part of a notice: some students, whom it lists by their ids."""

    ids: Collection[str]

    def __str__(self) -> str:
        return some_of(self.ids)


class Sets(NamedTuple):
    """Part of a notice: some sets, which it lists by their folders' names."""

    names: Collection[str]

    def __str__(self) -> str:
        return some_of(self.names)


class ForCommands(NamedTuple):
    """Part of a notice: words about commands or files, and what to say instead to someone who sees neither."""

    text: str
    otherwise: str = ""

    def __str__(self) -> str:
        return self.text


Part = str | Students | Sets | ForCommands


class Notice(str):
    """A sentence for the teacher, with what it is about so that a program can sort or filter it.

    It is its own text, so it can be printed, joined and searched like any string.
    """

    kind: NoticeKind
    student: str
    """The id of the one student whom it concerns; empty if it concerns several, or none."""

    parts: tuple[Part, ...]
    """Its text in pieces, so that an interface can put names for ids, and its own words for those about commands."""

    def __new__(cls, kind: NoticeKind, text: str, student: str = "") -> Self:
        notice = super().__new__(cls, text)
        notice.kind, notice.student, notice.parts = kind, student, (text,)
        return notice

    @classmethod
    def of(cls, kind: NoticeKind, *parts: Part) -> Self:
        notice = cls(kind, "".join(map(str, parts)))
        notice.parts = parts
        return notice

    def __getnewargs__(self) -> tuple[NoticeKind, str, str]:  # type: ignore[override]
        return self.kind, self.text, self.student

    @property
    def text(self) -> str:
        return str(self)


def with_steps(cause: str, steps: str) -> Notice:
    """Why some work waits for a person, and then how to settle it in a spreadsheet. The app has buttons for that."""
    return Notice.of("submission", cause, ForCommands(f". {steps}"))
