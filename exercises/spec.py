"""The fields of templates and quizzes. Numbers are text here, so that they can be read exactly."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

NumberKind = Literal["exact", "probability", "number", "odds"]
Digits = Annotated[int, Meta(ge=2, le=10)]


class Spec(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class MistakeSpec(Spec, frozen=True):
    """A wrong answer that has a name. What is left out comes from the shared mistake of that name."""

    answer: str = ""
    feedback: str = ""
    credit: str = "0"


class Scored(Spec, frozen=True, kw_only=True):
    points: str = ""
    hint: str = ""
    mistakes: dict[str, str | MistakeSpec] | list[str] = {}


class TotalSpec(Scored, frozen=True, kw_only=True):
    """The sum under a column."""

    name: str = ""
    kind: NumberKind | None = None
    given: bool = False


class ColumnSpec(Scored, frozen=True, kw_only=True):
    """A table's column. Its formula works cell by cell, and may name earlier columns."""

    answer: str
    title: str = ""
    kind: NumberKind = "probability"
    given: bool | list[str] = False
    total: str | TotalSpec | None = None


class OptionSpec(Spec, frozen=True):
    """A choice's option, with what to tell a student who picks it wrongly."""

    text: str
    feedback: str = ""


class PartSpec(Scored, frozen=True, kw_only=True):
    """One question: a number, a choice, a written answer or a table."""

    ask: str
    kind: Literal[NumberKind, "choice", "text", "table"]
    answer: str = ""
    options: dict[str, str | OptionSpec] | list[str] = {}
    shuffle: bool | None = None
    heading: str = ""
    rows: dict[str, str] | list[str] = []
    columns: dict[str, str | ColumnSpec] = {}


class FigureSpec(Spec, frozen=True):
    """Curves or bars. Each entry is a label and a formula."""

    description: str
    x_label: str = ""
    y_label: str = ""
    curves: dict[str, str] = {}
    panels: bool = False
    marks: dict[str, str] = {}
    shade: str = ""
    bars: dict[str, str] = {}
    categories: str = ""


class TemplateSpec(Spec, frozen=True, kw_only=True):
    """An exercise whose numbers are drawn for each student."""

    title: str
    topic: str = ""
    draw: dict[str, str | list[Any] | dict[str, dict[str, Any]]] = {}
    require: str | list[str] = []
    prefer: str | list[str] = []
    let: dict[str, str] = {}
    figures: dict[str, FigureSpec] = {}
    text: str = ""
    parts: dict[str, PartSpec]
    solution: str = ""


class ExerciseSpec(Spec, frozen=True):
    """A quiz's use of a template."""

    template: str
    pinned: dict[str, str | list[Any]] = field(default_factory=dict, name="with")
    title: str = ""
    points: str = ""
    digits: Digits | None = None
    parts: list[str] = []
    choices: list[str] = []


class QuizSpec(Spec, frozen=True, kw_only=True):
    """A problem set."""

    title: str
    seed: str = ""
    digits: Digits | None = None
    instructions: str = ""
    due: str = ""
    carried: str = "1"
    coarse: str = "1/2"
    hints: bool = False
    paper: Literal["a4", "letter"] = "a4"
    exercises: list[str | ExerciseSpec]
