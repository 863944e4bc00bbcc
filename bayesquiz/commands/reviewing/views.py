"""What a marker is shown: plain values, with numbers as standard fractions."""

from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from bayesquiz.grader.errors import InputError

ItemKind = Literal["file", "entry", "written", "working", "exercise", "disagreement"]
"""`working` is follow-through that was held for a person to allow; `exercise` is the points for a whole one."""


class Item(NamedTuple):
    """One thing to decide: a file, an entry, or the same entry from several students."""

    id: str
    """For `Review.item`. It does not give away a student's name."""
    kind: ItemKind
    blank: str
    """As a decisions file has it: a label, `points 2`, or `file: <its name>`."""
    typed: str
    students: tuple[str, ...]
    """Empty for a file that is nobody's yet."""
    waits: bool
    version: str
    """It changes when the entry or file does, or what has been decided about it."""
    cause: str = ""
    points: Fraction | None = None
    """What each student has for it; None while it waits."""
    out_of: Fraction | None = None
    """None for a file."""

    @property
    def is_file(self) -> bool:
        return self.out_of is None


class Choice(NamedTuple):
    """A likely way to settle an item. Its `read_as`, `points` and `note` are for `Review.settle`."""

    words: str
    read_as: str = ""
    points: str = ""
    note: str = ""
    effect: str = ""
    """What it would do, in words."""


class SavedDecision(NamedTuple):
    """A row of a decisions file, and whether it still counts."""

    id: str
    """For `Review.withdraw` and `Review.restore`."""
    file: str
    student: str
    blank: str
    typed: str
    read_as: str
    points: str
    note: str
    state: Literal["stands", "lapsed", "withdrawn", "overruled"]
    time: datetime | None
    """When it was saved, unless that was from a spreadsheet."""
    change: str
    """For `Review.undo`; empty for a row from a spreadsheet."""
    overruled_in: str = ""
    comments: tuple[str, ...] = ()
    """The present words of those that `points` names."""

    @property
    def marker(self) -> str:
        return self.file.rpartition(".")[0]


class SharedComment(NamedTuple):
    """A reusable comment on one blank."""

    name: str
    text: str
    points: str
    """With a minus sign if they are taken off; empty if it is words alone."""
    given: int
    """How many students have it."""
    version: str
    rivals: tuple[SavedDecision, ...] = ()
    """Its versions, if markers changed it in different ways at once. Those who have it wait until one is chosen."""


class WrittenQuestion(NamedTuple):
    """How far the marking of one written blank has come, in students."""

    blank: str
    out_of: Fraction
    answers: int
    waiting: int
    disagreements: int

    @property
    def unread(self) -> int:
        """Those that wait for their first mark."""
        return self.waiting - self.disagreements


class Received(NamedTuple):
    """A file or row that was sent, and what became of it."""

    item: str
    """The id of the item by which to decide about it."""
    source: str
    file: str
    student: str
    time: datetime | None
    outcome: str
    note: str
    answers: dict[str, str]
    scans: dict[str, str]
    """For each handwritten answer, the id of its page's scan."""


class Settled(NamedTuple):
    """What became of several readings."""

    change: str
    """For `Review.undo`; empty if none was saved."""
    refused: dict[Item, InputError]


class ChangedMeanwhile(InputError):
    """What the marker saw has changed, so their decision was not saved."""
