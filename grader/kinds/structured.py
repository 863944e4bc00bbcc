"""Kinds whose answer is more than one number or one option: compared as a whole, or number by number."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.kinds.base import Answer, Box, Kind, Meaning, Option
from bayesquiz.grader.kinds.number import Number
from bayesquiz.grader.typed import Unreadable

DOUBTFUL = "This is right as some books write it, and wrong as others do. Say what each number is."


class Structured(Kind):
    """An answer that is compared as a whole with the key, with what the student's own work gives, and with each
    named mistake. Its values must be hashable, since later formulas and `check` use them as they are.
    """

    box = Box.LONG_LINE
    is_scalar = False

    def read_beside(self, key: Value, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        """As `read`, with whatever the entry takes from its variant's key, such as the ranges of its variables."""
        return self.read(text, options)

    def share(self, answer: Value, target: Value) -> Q:
        """How much of the target the answer has, from 0 to 1. Only at 1 are they the same answer."""
        return Q(answer == target)

    def shows(self, answer: Value, mistake: Value, key: Value) -> bool:
        """Whether the answer is one that this named mistake's value stands for."""
        return self.share(answer, mistake) == 1

    def is_coarse(self, answer: Value, target: Value) -> bool:
        """Whether the answer is the target, but with numbers rounded to too few figures."""
        return False

    def why_unsure(self, answer: Value, target: Value) -> str:
        """Why a person must say whether the answer is the target. Empty if it clearly is not."""
        return ""

    def script_tables(self) -> object:
        """What this kind's script needs in order to read an entry as the grader will, ready for JSON."""
        return None

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        """A key or a mistake as JSON, for this kind's script to compare an entry with on a self-check page."""
        return self.store(value)


class Written(NamedTuple):
    """A compound entry as it was read."""

    form: str
    """Which numbers it gives, in what order: for a distribution, `Gamma shape scale`."""
    numbers: tuple[Sequence[Meaning], ...]
    """For each item, what it can mean."""


class Compound(Structured):
    """An answer made of several numbers. Each has the bands of a lone number, and earns an equal share.

    One value may have several forms. The key is put into the form that the student wrote, so that their rounding is
    judged on the numbers that they rounded.
    """

    allows = ("mistakes", "accept")
    is_rounded = True
    item: Kind = Number()
    """The kind of each number."""
    names: Sequence[Sequence[str]] = ()
    """For each item, the words by which a student's label can name it."""
    conventions: tuple[str, ...] = ()
    """The confusions in which a student may mean the right answer, and write it as another course would."""

    @abstractmethod
    def written(self, text: str) -> Written:
        """Raises `Unreadable`, with the reason, if a person must look at it."""

    @abstractmethod
    def forms(self, value: Value) -> Sequence[str]:
        """Every form in which this value can be written, its own first."""

    @abstractmethod
    def items(self, value: Value, form: str) -> Sequence[Q | float] | None:
        """The value's numbers in a form, or None if it cannot be written so."""

    @abstractmethod
    def build(self, form: str, numbers: Sequence[Answer]) -> Value:
        """The value that has these numbers, or None if there is none."""

    @abstractmethod
    def item_names(self, value: Value) -> Sequence[str]:
        """What to call each number of the value's own form, where a course system asks for them one by one."""

    def headings(self, value: Value) -> Sequence[str]:
        """If a word comes before the numbers: this value's, and then wrong ones, for a course system's menu.

        An entry may be one of these and then the numbers, with semicolons between.
        """
        return ()

    def labels(self, text: str) -> Sequence[Sequence[str]]:
        """The words of each item's label, in the order written, if labels may put the items in another order."""
        return ()

    def rewordings(self, text: str) -> Sequence[str]:
        """What else the entry may mean, where courses differ over a symbol. The student gets the better reading."""
        return ()

    def doubtful_rewordings(self, text: str) -> Sequence[str]:
        """What the entry means in some books, and is a slip in others. If one is right, a person must look."""
        return ()

    def confusions(self, form: str) -> Iterable[tuple[str, str]]:
        """The forms that students mix up with this one, each after the name of that mistake in `advice`."""
        return ()

    def misfit(self, key: Value) -> str:
        """Why a person must look at an entry in a form that the key does not have. If empty, it is just wrong."""
        return ""

    def own_items(self, value: Value) -> Sequence[Q | float]:
        return self.items(value, self.forms(value)[0]) or ()

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        form, numbers = self.written(text)
        if (value := self.build(form, [meanings[0][0] for meanings in numbers])) is None:
            raise Unreadable(f"There is no such {self.name}.")
        return [(value, None)]

    def with_items(self, value: Value, change: Callable[[Value], Value]) -> Value:
        """The value with each of its numbers changed. The very same object, if that makes no difference."""
        items = list(self.own_items(value))
        changed = [change(item) for item in items]
        return value if changed == items else self.build(self.forms(value)[0], changed) or value
