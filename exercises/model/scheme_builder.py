"""From a template and a quiz's use of it to a marking scheme: steps, and labelled blanks."""

import keyword
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.fields import (
    ColumnSpec,
    ExerciseSpec,
    PartSpec,
    Scored,
)
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.loading.validation import number
from bayesquiz.exercises.model.part_fields import can_be_built
from bayesquiz.exercises.model.spec_contents import by_name, columns_of, conditions, figure_steps, mistakes_of
from bayesquiz.exercises.model.written_values import constant, literal
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas.compiler import cell_name
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.scheme import (
    Blank,
    Mistake,
    Scheme,
    Step,
    condition_step,
    margin_step,
    part_of,
    total_points,
)
from bayesquiz.grader.kinds import KINDS, Box, Kind

MAX_STEPS = 500
MAX_BLANKS = 100
MAX_MISTAKES = 20
NO_VALUE = "1/0"
"""Stands in for a faulty formula. Nothing that uses it has a value either, so nothing is blamed in its place."""


def labels(exercise: int) -> Iterator[str]:
    """1a to 1z, then 1aa, 1ab and so on. An exercise numbered 0 has the letters alone."""
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield f"{exercise or ''}{''.join(letters)}"


class SchemeBuilder:
    """Works out an exercise's `scheme`, and remembers where in the template each piece of it was written."""

    def __init__(
        self, template: Template, use: ExerciseSpec, used_at: Source, position: int, digits: int, errors: LoadErrors
    ) -> None:
        self._digits = digits
        spec, self._source, self._errors = template.spec, template.source, errors
        self.places: dict[str, Where] = {}
        """Where each step's formula is written."""
        self.scored: dict[str, tuple[Scored, Where]] = {}
        """The spec of each part, column and total that has blanks."""
        self.conditions: dict[str, list[str]] = {"require": [], "prefer": []}
        self.left_out: set[str] = set()
        """The parts that errors keep out of the scheme."""
        self._steps: list[Step] = []
        self._blanks: list[Blank] = []
        self._columns: dict[str, tuple[str, ...]] = {}
        self._stories: dict[str, dict[str, dict[str, Any]]] = {}
        self._labels = labels(position)

        self._check_kept(template, use, used_at)
        for name, draw in spec.draw.items():
            formula = NO_VALUE
            with errors.at(("draw", name)):
                formula = self._draw(name, draw)
            self._add(Step(name, formula, drawn=True), ("draw", name))
        for name, formula in spec.let.items():
            self._add(Step(name, formula), ("let", name))
        for name, part in spec.parts.items():
            self._part(name, part, asked=not use.parts or name in use.parts)
        for field, names in self.conditions.items():
            for at, formula in enumerate(conditions(getattr(spec, field))):
                names.append(f"{field}#{at}")
                self._add(Step(names[-1], formula), (field, at), declared=False)
        for name, figure in spec.figures.items():
            self._declare(name, ("figures", name))
            for step, (formula, where) in figure_steps(name, figure).items():
                self._add(Step(step, formula), where, declared=False)
        blanks = self._blanks
        if use.points:
            with errors.gathering():
                blanks = _scaled(blanks, number(use.points, used_at, ("points",)))
        self.scheme = Scheme(tuple(self._steps), tuple(blanks), digits, self._columns, self._stories)

    def place(self, step: str, mistake: str = "") -> Where:
        """Where the template has this step's formula, or that of one of its mistakes."""
        if not mistake:
            return self.places[step]
        return (*self.scored[part_of(step)][1], "mistakes", mistake, "answer")

    def _check_kept(self, template: Template, use: ExerciseSpec, used_at: Source) -> None:
        for at, name in enumerate(use.parts):
            if name not in template.spec.parts and name not in self._errors.lost_names:
                cause = f"{template.name} has no part {name!r}{did_you_mean(name, template.spec.parts)}"
                self._errors.add(used_at.error(("parts", at), cause))

    def _report(self, where: Where, cause: str) -> None:
        with self._errors.at(where):
            raise self._source.error(where, cause)

    def _number(self, text: str, where: Where, most: int | None = None) -> Q:
        with self._errors.at(where):
            return number(text, self._source, where, most=most)
        return Q(1)

    def _declare(self, name: str, where: Where) -> bool:
        """Whether the name is still free."""
        if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
            cause = f"{name!r} cannot be a name; use letters, digits and _, and no word such as `if` or `lambda`"
            self._errors.add(self._source.error(where, cause))
            self._errors.lost_names.add(name)
        if name in self.places:
            cause = f"the name {name!r} is already used under `{self.places[name][0]}`; rename one"
            self._errors.add(self._source.error(where, cause))
            self._errors.lost_names.add(name)
        return name not in self.places

    def _add(self, step: Step, where: Where, *, declared: bool = True) -> bool:
        """Whether it could be added."""
        if declared and not self._declare(step.name, where):
            return False
        if len(self._steps) >= MAX_STEPS:
            raise self._source.error(where, f"a template can have at most {MAX_STEPS} values, cells and conditions")
        self.places[step.name] = where
        self._steps.append(step)
        return True

    def _draw(self, name: str, draw: str | list[Any] | dict[str, dict[str, Any]]) -> str:
        if isinstance(draw, dict):
            fields = {field for story in draw.values() for field in story}
            for story, own in draw.items():
                if lacking := fields - set(own):
                    raise self._source.error(
                        ("draw", name, story), f"this story lacks {min(lacking)!r}, which another has; add it"
                    )
            self._stories[name] = {
                story: {
                    key: store(constant(value, self._source, ("draw", name, story, key))) for key, value in own.items()
                }
                for story, own in draw.items()
            }
            return f"pick({list(draw)!r})"
        return f"pick({literal(draw, self._source, ('draw', name))})" if isinstance(draw, list) else draw

    def _part(self, name: str, part: PartSpec, *, asked: bool) -> None:
        where = ("parts", name)
        if not can_be_built(part, where, self._source, self._errors):
            self.left_out.add(name)
            self._errors.lost_names.add(name)
            for column, _, total, _ in columns_of(part):
                self._errors.lost_names |= {column, total}
        elif part.kind == "table":
            self._table(part, where, asked=asked)
        else:
            kind = self._kind(part, where)
            # A model answer is prose, not a formula.
            formula = "''" if kind.box is Box.WRITING else part.answer
            step = Step(name, formula, options=tuple(by_name(part.options)), kind=None if kind.is_scalar else kind)
            if not self._add(step, (*where, "answer")):
                self.left_out.add(name)
            elif asked:
                self._ask([name], kind, part, where)
                self._add_allowances(name, kind, part, where)

    def _add_allowances(self, name: str, kind: Kind, part: PartSpec, where: Where) -> None:
        """The steps for what a part takes besides its key."""
        if kind.margin:
            self._add(Step(margin_step(name), kind.margin.formula), (*where, kind.margin.field), declared=False)
        if part.accept:
            self._add(Step(condition_step(name), part.accept), (*where, "accept"), declared=False)
            self.conditions["require"].append(condition_step(name))

    def _kind(self, part: PartSpec, where: Where) -> Kind:
        kind = KINDS[part.kind]
        settings = {field: to_builtins(value) for field in kind.setting_names if (value := getattr(part, field))}
        if kind.has_options and not kind.is_scalar:
            settings["options"] = list(part.options)
        try:
            return kind.with_settings(settings).with_digits(self._digits)
        except ValueError as error:
            self._report(where, str(error))
            return kind

    def _column(self, name: str, column: ColumnSpec, rows: tuple[str, ...], where: Where, *, asked: bool) -> None:
        given = column.given if isinstance(column.given, list) else rows if column.given else ()
        for row in sorted(set(given) - set(rows)):
            self._report((*where, "given"), f"there is no row {row!r}{did_you_mean(row, rows)}")
        if not self._add(Step(name, name), where):
            self._errors.unread.add(where)
            return
        self._columns[name] = rows
        for at, row in enumerate(rows):
            cell = Step(cell_name(name, at), column.answer, (at, len(rows)), given=asked and row in given)
            self._add(cell, (*where, "answer"), declared=False)
        if asked:
            cells = [cell_name(name, at) for at, row in enumerate(rows) if row not in given]
            self._ask(cells, KINDS[column.kind], column, where)

    def _table(self, part: PartSpec, table: Where, *, asked: bool) -> None:
        before = len(self._blanks)
        for name, column, total_name, total in columns_of(part):
            where = (*table, "columns", name)
            self._column(name, column, tuple(by_name(part.rows)), where, asked=asked)
            if total:
                step = Step(total_name, f"sum({name})", given=asked and total.given)
                if self._add(step, (*where, "total")) and asked and not total.given:
                    self._ask([total_name], KINDS[total.kind or column.kind], total, (*where, "total"))
        if asked and len(self._blanks) == before:
            cause = "every cell is given, so there is nothing to answer; write the table in `text`"
            self._report(table, cause)
        if part.points:
            self._blanks[before:] = _scaled(self._blanks[before:], self._number(part.points, (*table, "points")))

    def _ask(self, names: Iterable[str], kind: Kind, scored: Scored, where: Where) -> None:
        points = self._number(scored.points or "1", (*where, "points"))
        mistakes = tuple(
            Mistake(name, mistake.answer, self._number(mistake.credit, (*where, "mistakes", name, "credit"), most=1))
            for name, mistake in mistakes_of(scored).items()
        )
        if len(mistakes) > MAX_MISTAKES + len(getattr(scored, "options", ())):
            self._report((*where, "mistakes"), f"a part can have at most {MAX_MISTAKES} mistakes")
        for name in names:
            if len(self._blanks) >= MAX_BLANKS:
                raise self._source.error(where, f"an exercise can have at most {MAX_BLANKS} blanks; split it in two")
            self._blanks.append(Blank(next(self._labels), name, kind, points, mistakes))
            self.scored[self._blanks[-1].part] = scored, where


def _scaled(blanks: list[Blank], points: Q) -> list[Blank]:
    total = total_points(blanks)
    return [replace(blank, points=points * (blank.points / total if total else Q(1, len(blanks)))) for blank in blanks]
