"""Kinds that a course system has no box for, and asks as a choice."""

from abc import abstractmethod
from collections.abc import Sequence

from bayesquiz.grader.formulas import Value
from bayesquiz.grader.kinds.base import Option
from bayesquiz.grader.kinds.structured import Structured


class WithStandIns(Structured):
    """An answer for which a course system offers a few options. They are dealt and stored with the variant, so that
    `read` knows each by its text even after the key is corrected.
    """

    @abstractmethod
    def stand_ins(self, name: str, key: Value) -> tuple[Option, ...]:
        """The options for the blank of this name, of which just one is right."""

    @abstractmethod
    def has_right_stand_in(self, key: Value, options: Sequence[Option]) -> bool:
        """False if a corrected key has left the options that were dealt without just one right answer."""
