"""The document tree. It is the same for every student: values are filled in when a format writes it."""

from typing import NamedTuple

from msgspec import Struct

from bayesquiz.exercises.figures.model import Plot
from bayesquiz.grader.formulas.shown_values import Shown
from bayesquiz.grader.keys import scheme


class Node(Struct, frozen=True):
    pass


Nodes = tuple[Node, ...]


class Text(Node, frozen=True):
    text: str


TOTAL: Nodes = (Text("Total"),)
"""The heading of a table part's last row, if a column has a total."""


class Value(Node, frozen=True):
    """A number or some words from the student's variant."""

    index: int


class Nested(Node, frozen=True):
    """A whole passage from the student's variant."""

    index: int


class Figure(Node, frozen=True):
    index: int


class Data(Node, frozen=True):
    """A `DataSet` from the student's variant."""

    index: int


class Maths(Node, frozen=True):
    tex: str
    """Valid TeX, with `tex.placeholder` where values go."""
    display: bool = False


class Emphasis(Node, frozen=True):
    children: Nodes


class Strong(Node, frozen=True):
    children: Nodes


class Code(Node, frozen=True):
    children: Nodes


class Link(Node, frozen=True):
    url: str
    children: Nodes


class Newline(Node, frozen=True):
    pass


class Rule(Node, frozen=True):
    pass


class Paragraph(Node, frozen=True):
    children: Nodes


class Heading(Node, frozen=True):
    level: int
    children: Nodes


class Quote(Node, frozen=True):
    children: Nodes


class Fence(Node, frozen=True):
    """A fenced block: code, or in lecture notes an exercise, a figure or a call-out."""

    info: str
    text: str
    line: int


class List(Node, frozen=True):
    items: tuple[Nodes, ...]
    start: int | None = None
    """The first number, or None for bullets."""


class Table(Node, frozen=True):
    header: tuple[Nodes, ...]
    rows: tuple[tuple[Nodes, ...], ...]
    aligns: tuple[str, ...] = ()
    """For each column: left, center, right or nothing."""
    to_fill: bool = False
    """A table part: each row starts with its heading, and cells may be blanks."""


class Blank(Node, frozen=True):
    blank: scheme.Blank
    options: int | None = None
    """For a choice: the index of its `Options`."""
    cell: tuple[Nodes, Nodes] | None = None
    """In a table: the headings of its row and its column."""


class Part(Node, frozen=True):
    name: str
    blanks: tuple[scheme.Blank, ...]
    ask: Nodes
    answer: Blank | Table
    hints: Nodes = ()

    @property
    def label(self) -> str:
        first, last = self.blanks[0].label, self.blanks[-1].label
        return first if first == last else f"{first}–{last}"


class Document(Struct, frozen=True, eq=False):
    """Compared by identity, so that a format finds its compiled copy without walking the tree."""

    children: Nodes


class Passage(NamedTuple):
    """A document, and one variant's values for it."""

    document: Document
    values: "Values" = ()

    @property
    def parts(self) -> list[Part]:
        return [node for node in self.document.children if isinstance(node, Part)]


class DataSet(Struct, frozen=True):
    """One student's columns of data, in each form that a format may offer."""

    name: str
    description: str
    table: Passage
    csv: str
    lists: dict[str, str]
    """Each column by name, as Python."""


Options = list[tuple[str, Passage]]
"""A choice's options in the order shown: what a sheet saves for each, and its words."""
Filling = Shown | Plot | DataSet | Passage | Options
"""What a `Value`, a `Figure`, a `Data`, a `Nested` or a `Blank` with options finds at its index."""
Values = tuple[Filling, ...]


class ProseError(ValueError):
    """A fault in prose or maths, `offset` lines after the start of its text."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset
        self.later: list[ProseError] = []
        """Further faults in the same text."""
