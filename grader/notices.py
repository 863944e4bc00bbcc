"""What a command has to tell the teacher when nothing stopped it."""

from typing import Literal, Self

NoticeKind = Literal[
    "roster", "variants", "correction", "format", "submission", "decision", "feedback", "stale", "term"
]


class Notice(str):
    """A sentence for the teacher, with what it is about so that a program can sort or filter it.

    It is its own text, so it can be printed, joined and searched like any string.
    """

    kind: NoticeKind
    student: str
    """The id of the one student whom it concerns; empty if it concerns several, or none."""

    def __new__(cls, kind: NoticeKind, text: str, student: str = "") -> Self:
        notice = super().__new__(cls, text)
        notice.kind, notice.student = kind, student
        return notice

    def __getnewargs__(self) -> tuple[NoticeKind, str, str]:  # type: ignore[override]
        return self.kind, self.text, self.student

    @property
    def text(self) -> str:
        return str(self)
