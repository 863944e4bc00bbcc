"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bayesquiz.exercises.draws.fairness import drawn_text
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.variant import Variant

Kind = Literal[
    "undrawable", "undefined", "mistake", "guessable", "ugly", "exact", "band", "maths", "wording", "unused", "hidden"
]


@dataclass(frozen=True)
class Finding:
    """A fault in a template, or something worth knowing, with its place and the values that show it."""

    kind: Kind
    file: str
    line: int | None
    cause: str
    values: str = ""
    """The `with` that reproduces it, as YAML. Empty if no drawn value matters."""
    is_fault: bool = True
    """Otherwise it is only worth knowing."""

    @classmethod
    def of(cls, kind: Kind, error: InputError, values: str = "", *, is_fault: bool = True) -> "Finding":
        return cls(kind, str(error.file), error.line, error.cause, values, is_fault)

    def __str__(self) -> str:
        return str(InputError(self.cause, self.file, self.line))


def finding(
    kind: Kind, exercise: Exercise, step: str, cause: str, variant: Variant, mistake: str = "", *, is_fault: bool = True
) -> Finding:
    """A finding about a step's formula, or one of its mistakes, that this variant shows."""
    error = exercise.template.source.error(exercise.place(step, mistake), cause)
    return Finding.of(kind, error, drawn_text(exercise, variant.values), is_fault=is_fault)


def with_remedy(cause: str, remedy: str) -> str:
    """A cause that ends in "did you mean ...?" has its own."""
    return cause if cause.endswith("?") else f"{cause}; {remedy}"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


class VariantCount(NamedTuple):
    number: int
    basis: Literal["exactly", "about", "more than"]

    def __str__(self) -> str:
        return f"{self.basis} {counted(f'{self.number:,}', 'variant')}"


@dataclass(frozen=True)
class Audit:
    """What `check` found out about one exercise."""

    name: str
    findings: list[Finding]
    variants: VariantCount | None = None
    """None if bad maths kept the file from loading."""
    kept: float = 0
    """The share of draws that are not redrawn."""
    rejections: list[tuple[str, float]] = field(default_factory=list)
    """Why draws are redrawn, with the share of all draws; the commonest reason first."""
    carries: dict[str, list[str]] = field(default_factory=dict)
    """For each part or column that uses earlier answers: the parts and columns that it uses."""

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]
