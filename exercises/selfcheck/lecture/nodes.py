"""The nodes that only lecture notes have. Lines are those of the file."""

from typing import Any

from bayesquiz.exercises.document.tree import Node, Nodes
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes


class Formula(Node, frozen=True):
    tex: str
    """It may still hold \\ref and \\eqref, whose numbers are known once every page has been read."""
    display: bool
    line: int
    number: str = ""
    """As it stands in the margin, brackets and all."""
    has_row_numbers: bool = False
    """It is a table whose last column holds them, and whose first is empty to balance that."""


class Anchor(Node, frozen=True):
    id: str


class Marked(Node, frozen=True):
    """Attributes, until they have been given to the heading, image or caption beside them."""

    attributes: Attributes
    line: int


class Reference(Node, frozen=True):
    """A link to what has this label, in words that follow its number."""

    label: str
    form: str
    """How to word it: `{number}` and `{name}` stand for 3 and for Equation 3."""
    line: int


class Hyperlink(Node, frozen=True):
    url: str
    children: Nodes
    line: int


class Image(Node, frozen=True):
    source: str
    description: str
    line: int
    width: str = ""


class Styled(Node, frozen=True):
    """Words in one of HTML's plain elements, such as `sub`, or a list of definitions and its parts."""

    element: str
    children: Nodes


class FootnoteMark(Node, frozen=True):
    label: str
    line: int


class Section(Node, frozen=True):
    """A heading. One inside a block is not in the contents."""

    level: int
    children: Nodes
    anchor: str
    is_nested: bool


class Listing(Node, frozen=True):
    text: str
    is_output: bool = False


class Captioned(Node, frozen=True):
    children: Nodes
    caption: Nodes


class CallOut(Node, frozen=True):
    kind: str
    title: Nodes
    children: Nodes
    is_folded: bool = False


class Question(Node, frozen=True):
    asked: Nodes
    answer: Nodes


class ExerciseFence(Node, frozen=True):
    template: str
    settings: str | dict[str, Any]
    line: int
    avoid: tuple[str, ...] = ()


class FigureFence(Node, frozen=True):
    kind: str
    caption: Nodes
    settings: str | dict[str, Any]
    line: int
