"""What every kind of answer must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Formula, Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.values import restore, store

Answer = Q | str
"""What bands are about: a number, or the name of an option. A `Structured` kind holds other values."""

Meaning = tuple[Value, int | None]
"""One way to read an entry, with its significant digits if it was typed as a decimal."""

Habit = Literal["fraction", "decimal", "percent"]
"""How a simulated student likes to write numbers."""


class Box(Enum):
    """What a sheet gives the student to answer in. Each format draws these, and never asks for a kind by name."""

    LINE = auto()
    """For one number."""
    LONG_LINE = auto()
    """For several numbers, or a formula."""
    AXES = auto()
    """Axes to sketch on. Except on paper, a long line holds the sketch as text."""
    OPTIONS = auto()
    TICKS = auto()
    """Options of which several may be chosen."""
    RANKING = auto()
    """Lettered options, and a line on which to put their letters in order."""
    WRITING = auto()
    """Room for sentences, which a person marks beside a model answer."""


class Option(NamedTuple):
    """An option as one student's sheet shows it."""

    text: str
    value: Answer
    """The option's name, or its number where a numeric part is offered as a choice."""


class Limits(NamedTuple):
    """The values that an answer can have at all, and what a student is told about any other."""

    least: Q
    greatest: Q | None
    message: str


class Margin(NamedTuple):
    """How much further than rounding allows an answer may be from its key: so many times a formula."""

    field: str
    formula: str
    times: int


class Key(NamedTuple):
    """A key in words, for each of its readers."""

    exact: str
    """For key.csv: text that earns full marks. Empty if the key is irrational."""
    decimal: str
    """For key.csv: its decimal, to more digits than were asked for. Empty unless it is a number."""
    for_student: str
    by_eye: str
    """For someone who marks on paper: the forms that students write, in little room."""


class Kind(ABC):
    """A kind of answer, such as a probability or a choice. Marking, drawing and the formats ask it what to do."""

    name: str
    box: Box
    form = ""
    """Said beside the box, about the form that the answer should take."""
    as_decimal = ""
    """What to ask for instead, where a course system's box reads only decimals."""
    needs: tuple[str, ...] = ("answer",)
    """The fields that a template's part must have."""
    allows: tuple[str, ...] = ("mistakes",)
    """Those that it may have besides."""
    setting_names: tuple[str, ...] = ()
    """The fields of a template's part that `with_settings` is given. The record keeps them."""
    settings: Mapping[str, Any] = {}
    scripts: tuple[str, ...] = ()
    """The files in templates/scripts that a page needs for it, besides those for numbers."""
    box_settings: tuple[str, ...] = ()
    """The settings that its script needs and that students may see. The box has them as JSON, in `data-settings`."""
    shown_settings: tuple[str, ...] = ()
    """The settings that are formulas for what the question shows, and so must not use a key."""
    advice: Mapping[str, str] = {}
    """For each mistake that it recognises without a template's help, what a student is told."""
    wanted = "one number"
    """What a formula for it must give, for an author's messages."""
    is_scalar = True
    """Its answer is one number or one option."""
    is_rounded = False
    """Whether an answer near the key is right. How near is for `keys.tolerance` to say."""
    limits: Limits | None = None
    margin: Margin | None = None

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"{self.name}({self.settings})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kind) and (self.name, self.settings) == (other.name, other.settings)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def has_options(self) -> bool:
        return "options" in self.needs

    def with_settings(self, settings: Mapping[str, Any]) -> "Kind":
        """This kind as one part uses it. Raises `ValueError`, with the reason, if the settings are not usable."""
        if not settings:
            return self
        kind = copy(self)
        kind.settings = dict(settings)
        return kind

    def with_digits(self, digits: int) -> "Kind":
        """This kind in an exercise that asks for so many significant figures, if it judges rounding by itself."""
        return self

    def with_key_formula(self, name: str, formula: str) -> "Kind":
        """This kind for the part of that name, with whatever it can learn from how the key is written."""
        return self

    def for_box(self) -> Mapping[str, object]:
        """What its script needs to know about one part, which students can see."""
        return {name: self.settings[name] for name in self.box_settings if name in self.settings}

    def compile(self, source: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
        """The formula of a key or a mistake, for a kind that is not scalar.

        `compile_with` compiles a formula over the exercise's names and any others that it is given.
        """
        return compile_with(source, ())

    def store(self, value: Value) -> object:
        """A key as the record holds it. If None, it is worked out again from the drawn values."""
        return store(value)

    def restore(self, stored: object) -> Value:
        return restore(stored)

    def rounds(self, value: Q) -> bool:
        """Whether a number near this one passes for it."""
        return self.is_rounded and bool(value)

    @abstractmethod
    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        """What an entry can mean. Raises `Unreadable`, with the reason, if a person must look at it."""

    def recover(self, candidates: Sequence[str]) -> list[str]:
        """Of what could have been typed before a spreadsheet made it a date, the texts that suit this kind."""
        return []

    @abstractmethod
    def takes(self, value: object) -> bool:
        """Whether a formula's value is the sort of thing that this kind of blank holds."""

    @abstractmethod
    def check_key(self, key: object, options: Sequence[str]) -> None:
        """Raises `ValueError`, with the reason, if a formula's value cannot be the key."""

    def in_range(self, value: Answer | float) -> bool:
        if self.limits is None or isinstance(value, str):
            return True
        least, greatest, _ = self.limits
        return least <= value and (greatest is None or value <= greatest)

    def is_certainty(self, value: Answer | None) -> bool:
        """Whether later answers would follow from this one without any working."""
        return False

    @abstractmethod
    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key: ...

    def slip(self, value: Value, chance: Chance) -> Value:
        """Where a simulated student ends up through carelessness. By default, with no idea."""
        return ""

    @abstractmethod
    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        """What a simulated student types, having worked out this value."""
