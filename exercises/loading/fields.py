"""The fields of templates and quizzes. Numbers are text here, so that they can be read exactly.

The docstring under each field is its description in the JSON Schemas and in the reference.
"""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field

from bayesquiz.grader.kinds import KINDS, Box

if TYPE_CHECKING:
    CellKind = str
    PartKind = str
else:
    CellKind = Literal[*(name for name, kind in KINDS.items() if kind.box is Box.LINE and not kind.setting_names)]
    PartKind = Literal[*KINDS, "table"]

Digits = Annotated[int, Meta(ge=2, le=10)]


class Spec(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    instead_of: ClassVar[dict[str, str]] = {}
    """For a required field, another that may take its place."""


class MistakeSpec(Spec, frozen=True):
    """A wrong answer that has a name. What is left out comes from the shared mistake of that name."""

    answer: str = ""
    """The formula for the wrong answer."""
    feedback: str = ""
    """Prose for a student who gives it."""
    credit: str = "0"
    """The share of the points that it still earns, from 0 (the default) to 1."""


class Scored(Spec, frozen=True, kw_only=True):
    points: str = ""
    """What each blank is worth; 1 by default. On a table part, the whole table's worth."""
    hint: str = ""
    """Prose that helps without giving a key away."""
    mistakes: dict[str, str | MistakeSpec] | list[str] = {}
    """Wrong answers by name, or a list of the names of shared mistakes."""


class TotalSpec(Scored, frozen=True, kw_only=True):
    """The sum under a column."""

    name: str = ""
    """Its name in formulas; by default the column's, with `_total` after it."""
    kind: CellKind | None = None
    """Its kind of number, if not the column's."""
    given: bool = False
    """Print the total instead of asking for it."""


class ColumnSpec(Scored, frozen=True, kw_only=True):
    """A table's column. Its formula works cell by cell, and may name earlier columns."""

    answer: str
    """The formula for each cell."""
    title: str = ""
    """Prose for its heading; by default its name."""
    kind: CellKind = "probability"
    """Its kind of number; `probability` by default."""
    given: bool | list[str] = False
    """Print cells instead of asking for them: `true` for all, or a list of rows."""
    total: str | TotalSpec | None = None
    """Add the column's sum: a name for it, or a total's fields."""


class OptionSpec(Spec, frozen=True):
    """A choice's option, with what to tell a student who picks it wrongly."""

    text: str
    """Prose for the option."""
    feedback: str = ""
    """Prose for a student who picks it when it is wrong."""


class PartSpec(Scored, frozen=True, kw_only=True):
    """One question: a number, a choice, a written answer or a table."""

    ask: str
    """Prose that asks the question."""
    kind: PartKind
    """The kind of answer, such as `probability`, `distribution`, `choice` or `table`."""
    answer: str = ""
    """The key's formula. For a choice it gives an option's name; for `text` it is prose, a model answer."""
    options: dict[str, str | OptionSpec] | list[str] = {}
    """The options to choose among or rank: by name, or a list in which each is its own name."""
    shuffle: bool | None = None
    """Whether a choice's options are shuffled. By default they are, unless they end in letters, like "Urn A"."""
    accept: str = ""
    """A condition on the part's own name. Any answer that meets it is right, and `answer` is an example."""
    standard_error: str = ""
    """For an estimate: the formula for its standard error. Four of them either side of the key are right."""
    tolerance: str = ""
    """For an estimate, in place of `standard_error`: the formula for how far from the key is right."""
    range: list[str] = []
    """For an estimate: its least and greatest possible values, such as `[0, inf]`. A probability's are known."""
    heading: str = ""
    """Prose above a table's row names."""
    rows: dict[str, str] | list[str] | str = []
    """A table's rows: a list of names, prose for each name, or the name of a drawn list."""
    columns: dict[str, str | ColumnSpec] = {}
    """A table's columns by name: a formula each, or a column's fields."""
    variables: dict[str, list[str]] = {}
    """An expression's letters, each with its range: `[0, 1]`, `[0, inf]` or `[1, 20, whole]`."""
    proportional: bool | list[str] = False
    """Any positive multiple of an expression is right. A list names the variables that the multiple cannot hold."""
    plus_constant: bool | list[str] = False
    """Like `proportional`, for a constant that is added, as in a log-likelihood."""
    prior: str = ""
    """For a sketch: the formula for the density to draw over."""
    axis: str = ""
    """For a sketch: a formula for the two ends of its axis. By default they come from the prior."""


SINGLE_FORMULAS = ("shade", "categories", "x", "bins")
LABELLED_FORMULAS = ("curves", "marks", "bars", "lines", "points", "histogram")


class FigureSpec(Spec, frozen=True):
    """A plot, an image or a data set."""

    description: str
    """What it shows, for those who cannot see it."""
    x_label: str = ""
    """The label of the horizontal axis."""
    y_label: str = ""
    """The label of the vertical axis."""
    curves: dict[str, str] = {}
    """For each label, a formula that gives a distribution with a density."""
    panels: bool = False
    """Draw each curve in a small panel of its own."""
    marks: dict[str, str] = {}
    """For each label, a formula for the place of a vertical line."""
    shade: str = ""
    """A formula for the two ends of an interval to shade under the last curve."""
    bars: dict[str, str] = {}
    """For each label, a formula for a list of heights."""
    categories: str = ""
    """A formula for the list of names under the bars."""
    lines: dict[str, str] = {}
    """For each label, a formula for a list of heights, which are joined from left to right."""
    points: dict[str, str] = {}
    """For each label, a formula for a list of heights, each drawn as a point."""
    x: str = ""
    """A formula for the list of places of the lines' and points' heights; 1, 2, 3 and so on by default."""
    histogram: dict[str, str] = {}
    """For each label, a formula for a list of values to count."""
    bins: str = ""
    """A formula for the list of the histogram's edges, or for about how many bins it has."""
    image: str = ""
    """The path of a PNG, JPEG, GIF, WebP or SVG file, from the template's folder."""
    data: dict[str, str] = {}
    """A data set: for each column's name, a formula for a list of decimals or of text."""

    def formulas(self) -> dict[tuple[str, ...], str]:
        """Each by its field, and its label if it has one."""
        single: dict[tuple[str, ...], str] = {
            (name,): getattr(self, name) for name in SINGLE_FORMULAS if getattr(self, name)
        }
        labelled = (*LABELLED_FORMULAS, "data")
        return {**single, **{(name, label): each for name in labelled for label, each in getattr(self, name).items()}}

    def labels(self) -> list[str]:
        """The prose that is drawn in it."""
        return [self.x_label, self.y_label, *(label for name in LABELLED_FORMULAS for label in getattr(self, name))]


class TemplateSpec(Spec, frozen=True, kw_only=True):
    """An exercise whose numbers are drawn for each student."""

    title: str
    """The exercise's heading."""
    topic: str = ""
    """A word or two that groups it in a list of templates."""
    draw: dict[str, str | list[Any] | dict[str, dict[str, Any]]] = {}
    """Random values by name: a formula, a list to pick from, or stories."""
    require: str | list[str] = []
    """Conditions that every variant meets, pinned or not. Values are redrawn until they do."""
    prefer: str | list[str] = []
    """Conditions like `require`, which are dropped if pinned values cannot meet them."""
    let: dict[str, str] = {}
    """Derived values by name: a formula each."""
    figures: dict[str, FigureSpec] = {}
    """Plots, images and data sets by name. Prose shows one with `<< name >>`."""
    text: str = ""
    """Prose that comes before the parts."""
    parts: dict[str, PartSpec]
    """The questions by name, in order. A formula can use a part's name for its answer."""
    solution: str = ""
    """Prose that works the exercise. It is never on a marked sheet."""


class ExerciseSpec(Spec, frozen=True):
    """A quiz's use of a template."""

    template: str
    """A name from the bank, or a `.yaml` file's path from the quiz's folder."""
    pinned: dict[str, str | list[Any]] = field(default_factory=dict, name="with")
    """Drawn values to pin, by name. A story is pinned by its name."""
    title: str = ""
    """A heading in place of the template's."""
    points: str = ""
    """The exercise's worth. Its blanks are rescaled to add up to this."""
    digits: Digits | None = None
    """Significant figures for this exercise, if not the quiz's."""
    parts: list[str] = []
    """The parts to keep; all by default."""
    choices: list[str] = []
    """Numeric parts to offer as choices, with their named mistakes as the wrong options."""


class QuizEntry(ExerciseSpec, frozen=True):
    """A quiz's use of a template, or several of which each student gets one."""

    one_of: list[str | ExerciseSpec] = []
    """In place of `template`: exercises of equal worth, of which each student gets one."""

    instead_of: ClassVar[dict[str, str]] = {"template": "one_of"}


class LateSpec(Spec, frozen=True):
    """The rule for work that comes after the deadline."""

    penalty: str = ""
    """The share of its own score that late work loses, such as `10%`; none by default."""
    per: Literal["day", "hour"] | None = None
    """`day` or `hour`: the penalty is taken for each one begun. Without it, the penalty is taken once."""
    grace: str = ""
    """How long after the deadline work is still on time, such as `10 minutes`."""
    closes: str = ""
    """The time after which work earns nothing."""


class QuizSpec(Spec, frozen=True, kw_only=True):
    """A problem set."""

    title: str
    """The heading of every sheet."""
    roster: str = ""
    """The class list's path from the quiz's folder, for when `make` is given none."""
    seed: str = ""
    """Any text. With the title, it decides everyone's numbers. By default a set gets a secret random one."""
    digits: Digits | None = None
    """The significant figures that a decimal answer needs, from 2 to 10; 3 by default."""
    instructions: str = ""
    """Markdown and maths for the top of every sheet."""
    due: str = ""
    """The deadline, such as `2027-03-05 17:00`."""
    timezone: str = ""
    """The zone of the deadline and of any time that names none, such as `Europe/London`; by default this computer's."""
    late: LateSpec | None = None
    """What late work loses. Without it, late work is flagged and loses nothing."""
    carried: str = "1"
    """The share of the points for an answer that follows from the student's own earlier slip; 1 by default."""
    coarse: str = "1/2"
    """The share of the points for a right answer with too few figures; 1/2 by default."""
    hints: bool = False
    """Put the templates' hints on the sheets."""
    paper: Literal["a4", "letter"] = "a4"
    """The size of PDF pages: `a4` (the default) or `letter`."""
    cover: bool = False
    """Start each PDF sheet with a page that shows no question."""
    room: Literal["less", "normal", "more"] = "normal"
    """How much room to work a PDF sheet leaves: `less`, `normal` (the default) or `more`."""
    exercises: list[str | QuizEntry]
    """The exercises in order: a template each, or an exercise's fields."""
