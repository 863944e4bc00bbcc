"""Whether a set of drawn values makes a fair question, and if not, why."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from bayesquiz.exercises.draws.distractors import distractors
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, TooCostly, why_undefined
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.formulas.values import truth
from bayesquiz.grader.keys.bands import clashes
from bayesquiz.grader.keys.graph import Node, Rule, Values
from bayesquiz.grader.keys.items import item_nodes
from bayesquiz.grader.keys.scheme import margin_step
from bayesquiz.grader.keys.tolerance import KeyTolerance, to_decimal_places
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Answer, Compound, Kind, Structured
from bayesquiz.grader.kinds.choice import comparable_text
from bayesquiz.grader.kinds.several_options import NoClearAnswer


class Standard(IntEnum):
    """How much is asked of a variant. Only pinned values can lower it."""

    USABLE = 0
    """Its `require` conditions hold, and every key is defined."""
    FAIR = 1
    """No named mistake could pass for the key."""
    PREFERRED = 2
    """Its `prefer` conditions hold too."""


class Rejection(NamedTuple):
    """Why a draw is thrown away, and the step (and named mistake) at fault."""

    kind: Literal["condition", "undefined", "options", "clash", "prose", "taken"]
    step: str
    mistake: str
    cause: str


def drawn_text(exercise: Exercise, values: Values) -> str:
    """The drawn values, as the `with` that reproduces them."""

    def written(value: object) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(map(written, value))}]"
        text = as_text(show_value(value))
        if isinstance(value, Q | float):
            return text.replace("−", "-")
        return text if re.fullmatch(r"\w+([ .-]\w+)*", text) else "'{}'".format(text.replace("'", "''"))

    drawn = (f"{name}: {written(values[name])}" for name in exercise.graph.draws if name in values)
    return f"{{{', '.join(drawn)}}}"


def undefined(exercise: Exercise, values: Values, step: str, error: Exception) -> Rejection:
    step = values.working_on or step
    if isinstance(error, TooCostly):
        raise exercise.template.source.error(exercise.place(step), f"too costly: {error}")
    kind: Literal["options", "undefined"] = "options" if isinstance(error, NoClearAnswer) else "undefined"
    return Rejection(kind, step, "", f"it cannot be used: {why_undefined(error)}")


def _could_pass_in_all(cells: Sequence[Node], at: int, key: KeyTolerance) -> bool:
    """Whether the mistake with this index could pass for the key in every cell where it has a value."""
    near = []
    for cell in cells:
        rule = cell.mistakes[at][1]
        if (value := key.value(cell, rule)) is not None:
            if _is_far(value, key.values.get(cell.blank.name), cell.blank.kind):
                return False
            near.append((value, rule, cell))
    return bool(near) and all(_could_pass(value, rule, cell, key) for value, rule, cell in near)


def _could_pass(value: Answer, rule: Rule, node: Node, key: KeyTolerance) -> bool:
    right, kind, digits = key.span(node.blank.name), node.blank.kind, key.graph.scheme.digits
    mistake = key.mistake_span(node, rule, value)
    if isinstance(kind, Structured):
        return kind.shows(right.value, mistake.value, right.value)
    if clashes(right, mistake):
        return True
    short = to_decimal_places(right.value, kind, digits)
    return bool(short) and not set(short).isdisjoint(to_decimal_places(mistake.value, kind, digits))


def _is_far(mistake: object, key: object, kind: Kind) -> bool:
    """Most mistakes are, and need no bands worked out. `check` warns long before a band is as wide as this."""
    if type(mistake) is not Q or type(key) is not Q:
        return False
    return abs(mistake - key) * 5 > abs(key) if kind.is_rounded else mistake != key


class FairnessCheck:
    """Finds the reason, if there is one, why a variant of this exercise must not be handed out."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        graph = exercise.graph
        conditions = {name for names in exercise.builder.conditions.values() for name in names}
        self._rest = [name for name in graph.order if name not in graph.nodes and name not in conditions]
        parts: dict[str, list[Node]] = {}
        for node in graph.nodes.values():
            if not node.blank.kind.has_options and node.mistakes:
                parts.setdefault(node.blank.part, []).append(node)
        self._parts = list(parts.values())
        self._with_options = [
            node for name, node in graph.nodes.items() if node.blank.kind.has_options or name in exercise.choices
        ]

    def rejection(self, variant: Variant, standard: Standard) -> Rejection | None:
        """The first reason to redraw. The cheapest checks come first, since most draws fail one of them."""
        try:
            return (
                self._failed_condition(variant, standard)
                or self.undefined_key(variant)
                or (next(self.clashes(variant), None) if standard >= Standard.FAIR else None)
                or self.undefined_value(variant)
                or self._alike_options(variant)
            )
        except TooCostly as error:
            raise self.exercise.template.source.error(("parts",), f"too costly: {error}") from None

    def _failed_condition(self, variant: Variant, standard: Standard) -> Rejection | None:
        conditions = self.exercise.builder.conditions
        for name in conditions["require"] + (conditions["prefer"] if standard is Standard.PREFERRED else []):
            try:
                if not truth(variant.values[name]):
                    formula = self.exercise.graph.steps[name].formula.strip()
                    return Rejection("condition", name, "", f"`{formula}` does not hold")
            except UNDEFINED as error:
                return undefined(self.exercise, variant.values, name, error)
        return None

    def undefined_key(self, variant: Variant) -> Rejection | None:
        for name, node in self.exercise.graph.nodes.items():
            try:
                node.blank.kind.check_key(variant.values[name], self.exercise.graph.steps[name].options)
            except UNDEFINED as error:
                return undefined(self.exercise, variant.values, name, error)
        for step in map(margin_step, self.exercise.graph.estimates):
            try:
                if not isinstance(margin := variant.values[step], Q | float) or margin < 0:
                    raise ValueError("it must be one number, and not negative")
            except UNDEFINED as error:
                return undefined(self.exercise, variant.values, step, error)
        return None

    def undefined_value(self, variant: Variant) -> Rejection | None:
        """Among the values that only the wording uses, which would otherwise fail when feedback is written."""
        for name in self._rest:
            try:
                value = variant.values[name]
                if name in self.exercise.graph.given:
                    show_value(value)
            except UNDEFINED as error:
                return undefined(self.exercise, variant.values, name, error)
        return None

    def clashes(self, variant: Variant) -> Iterator[Rejection]:
        """The mistakes that could pass for the key. A column's need only differ in one cell, a list's in one item."""
        key = variant.key
        for nodes in self._parts:
            blank = nodes[0].blank
            cells = item_nodes(nodes[0], key) if isinstance(blank.kind, Compound) else nodes
            for at, (mistake, _) in enumerate(cells[0].mistakes):
                if _could_pass_in_all(cells, at, key):
                    cause = f"the mistake {mistake.name!r} is too close to the key of {blank.part!r}"
                    yield Rejection("clash", blank.name, mistake.name, cause)

    def _alike_options(self, variant: Variant) -> Rejection | None:
        for node in self._with_options:
            name = node.blank.name
            if node.blank.kind.has_options:
                texts = self.exercise.wording.option_texts(variant, name).values()
                if len(set(map(comparable_text, texts))) < len(texts):
                    return Rejection("options", name, "", "two of its options look the same")
            elif not distractors(variant, node):
                return Rejection("options", name, "", "none of its mistakes can be offered beside the key")
        return None
