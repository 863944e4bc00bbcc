"""The document tree. It is the same for every student: values are filled in when a format writes it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bayesquiz.grader import scheme


class Node:
    __slots__ = ()


Nodes = tuple[Node, ...]


@dataclass(frozen=True)
class Text(Node):
    text: str


TOTAL: Nodes = (Text("Total"),)
"""The heading of a table part's last row, if a column has a total."""


@dataclass(frozen=True)
class Value(Node):
    """A number or some words from the student's variant."""

    index: int


@dataclass(frozen=True)
class Nested(Node):
    """A whole passage from the student's variant."""

    index: int


@dataclass(frozen=True)
class Figure(Node):
    index: int


@dataclass(frozen=True)
class Maths(Node):
    tex: str
    """Valid TeX, with `tex.placeholder` where values go."""
    display: bool = False


@dataclass(frozen=True)
class Emphasis(Node):
    children: Nodes


@dataclass(frozen=True)
class Strong(Node):
    children: Nodes


@dataclass(frozen=True)
class Code(Node):
    children: Nodes


@dataclass(frozen=True)
class Link(Node):
    url: str
    children: Nodes


@dataclass(frozen=True)
class Image(Node):
    source: str
    description: str
    line: int


@dataclass(frozen=True)
class Newline(Node):
    pass


@dataclass(frozen=True)
class Rule(Node):
    pass


@dataclass(frozen=True)
class Paragraph(Node):
    children: Nodes


@dataclass(frozen=True)
class Heading(Node):
    level: int
    children: Nodes


@dataclass(frozen=True)
class Quote(Node):
    children: Nodes


@dataclass(frozen=True)
class Fence(Node):
    """A fenced block: code, or in lecture notes an exercise, a figure or a call-out."""

    info: str
    text: str
    line: int


@dataclass(frozen=True)
class List(Node):
    items: tuple[Nodes, ...]
    start: int | None = None
    """The first number, or None for bullets."""


@dataclass(frozen=True)
class Table(Node):
    header: tuple[Nodes, ...]
    rows: tuple[tuple[Nodes, ...], ...]
    aligns: tuple[str, ...] = ()
    """For each column: left, center, right or nothing."""
    to_fill: bool = False
    """A table part: each row starts with its heading, and cells may be blanks."""


@dataclass(frozen=True)
class Blank(Node):
    blank: scheme.Blank
    options: int | None = None
    """For a choice: the index of its options, which are (saved answer, passage) pairs in the order shown."""
    cell: tuple[Nodes, Nodes] | None = None
    """In a table: the headings of its row and its column."""


@dataclass(frozen=True)
class Part(Node):
    name: str
    blanks: tuple[scheme.Blank, ...]
    ask: Nodes
    answer: Blank | Table
    hints: Nodes = ()

    @property
    def label(self) -> str:
        first, last = self.blanks[0].label, self.blanks[-1].label
        return first if first == last else f"{first}–{last}"


@dataclass(frozen=True, eq=False)
class Document:
    """Compared by identity, so that a format finds its compiled copy without walking the tree."""

    children: Nodes


class Passage(NamedTuple):
    """A document, and one variant's values for it."""

    document: Document
    values: tuple[Any, ...] = ()


class ProseError(ValueError):
    """A fault in prose or maths, `offset` lines after the start of its text."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset
