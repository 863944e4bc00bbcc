"""The tree that a formula in letters is held as."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from bayesquiz.grader.core.rational import Q

_NO_LETTERS: frozenset[str] = frozenset()


class Numeral(NamedTuple):
    """A number as a student typed it, which may be a rounding of the number that they had."""

    text: str
    position: int
    """Which token it was: two numerals that look alike may have been rounded from different numbers."""

    @property
    def value(self) -> Q:
        return Q(self.text)

    @property
    def digits(self) -> int:
        return len(self.text.partition("e")[0].replace(".", "").lstrip("0"))

    @property
    def place(self) -> int:
        """The power of ten of its last digit."""
        mantissa, _, exponent = self.text.partition("e")
        return int(exponent or 0) - len(mantissa.partition(".")[2])


class Operation(Struct, frozen=True, cache_hash=True, gc=False):
    """An operator (`+ - * / ^`, `negative`), a function or a named constant, with what it is applied to."""

    name: str
    operands: "tuple[Term, ...]" = ()
    letters: frozenset[str] = _NO_LETTERS
    size: int = 1
    """How many numbers, letters and signs it has. This and `letters` are worked out here, to save walking the tree."""
    floats: tuple[bool, ...] = ()
    """Which operands are floats. Python says that 2.0 equals 2, but a cache must not give one term for the other."""

    def __post_init__(self) -> None:
        found, size = _NO_LETTERS, 1
        for operand in self.operands:
            size += size_of(operand)
            if not (own := letters(operand)) <= found:
                found = found | own if found else own
        force_setattr(self, "letters", found)
        force_setattr(self, "size", size)
        force_setattr(self, "floats", tuple([type(operand) is float for operand in self.operands]))


Term: TypeAlias = Operation | Numeral | Q | float | str
"""Text is a variable's name. A fraction or a float comes from a template's formula."""

PI = Operation("pi")
E = Operation("e")
CONSTANT = Operation("constant")
"""The c of "c θ^8", which stands for any positive number."""


def apply(name: str, *operands: Term) -> Operation:
    return Operation(name, operands)


def parts(term: Term) -> Iterator[Term]:
    """The term, and everything inside it."""
    waiting = [term]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Operation):
            waiting += reversed(part.operands)


def letters(term: Term) -> frozenset[str]:
    if isinstance(term, Operation):
        return term.letters
    return frozenset((term,)) if isinstance(term, str) else _NO_LETTERS


def size_of(term: Term) -> int:
    return term.size if isinstance(term, Operation) else 1
