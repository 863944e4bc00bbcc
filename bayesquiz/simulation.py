"""A simulated student, for demonstrations, benchmarks and measuring the copying check."""

from collections.abc import Iterator
from typing import Any

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, decimal_text
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.graph import Node, Rule, Values
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.choice import Option, lettered
from bayesquiz.grader.typed import readings

_WRITTEN = ("The data pull the posterior away from the prior.", "With more data, the prior would matter less.")
_LONGEST_FRACTION = 10_000


def simulated_class(problem_set: ProblemSet) -> Iterator[tuple[str, dict[str, str]]]:
    """Each sheet's owner and answers, in a class of mixed skill."""
    for sheet in problem_set.record.sheets:
        chance = Chance("simulated", sheet.owner)
        skill = 0.7 + chance.below(30) / 100
        typed: dict[str, str] = {}
        for exercise, variant in problem_set.variants(sheet):
            typed |= simulated_answers(exercise, variant, chance, skill)
        yield sheet.owner, typed


def simulated_answers(exercise: Exercise, variant: Variant, chance: Chance, skill: float) -> dict[str, str]:
    """What a student types, by label. `skill` is the chance that a step is done properly.

    Each step is worked from the student's own earlier answers, as they typed them.
    """
    values = _as_read(variant, chance, skill)
    habit = ("fraction", "fraction", "decimal", "decimal", "percent")[chance.below(5)]
    typed = {}
    for name, node in exercise.graph.nodes.items():
        fault = "" if _happens(chance, skill) else ("mistake", "mistake", "slip", "coarse", "blank")[chance.below(5)]
        if node.blank.kind == "text":
            typed[name] = "" if fault == "blank" else _WRITTEN[chance.below(len(_WRITTEN))]
            continue
        value = _worked(node, values, chance, fault)
        if fault == "blank" or value is None:
            typed[name], value = "", variant.values[name] if value is None else value
        elif options := variant.options.get(name):
            typed[name], value = _picked(options, value, chance)
        else:
            digits = max(exercise.scheme.digits - (fault == "coarse"), 2)
            typed[name] = _spelled(value, node.blank.kind, "decimal" if fault == "coarse" else habit, digits)
            value = readings(typed[name], odds=node.blank.kind == "odds")[0].value
        values[name] = value
    return {blank.label: typed[blank.name] for blank in exercise.scheme.blanks}


def _happens(chance: Chance, probability: float) -> bool:
    return chance.below(10_000) < probability * 10_000


def _as_read(variant: Variant, chance: Chance, skill: float) -> Values:
    """The question's numbers. Now and then one is misread, and the work is right for a sheet that nobody may have."""
    drawn = {name: variant.values[name] for name in variant.graph.draws}
    counts = [name for name, value in drawn.items() if type(value) is Q and value.denominator == 1]
    if counts and _happens(chance, (1 - skill) / 5):
        drawn[counts[chance.below(len(counts))]] += 1
    return variant.graph.values(drawn)


def _worked(node: Node, values: Values, chance: Chance, fault: str) -> Any:
    """None when the student's earlier answers leave them stuck."""
    if fault == "mistake" and node.mistakes:
        return _applied(node.mistakes[chance.below(len(node.mistakes))][1], values)
    value = _applied(node.key, values)
    if fault not in ("mistake", "slip") or value is None:
        return value
    if type(value) is not Q:
        return ""
    step = (-2, -1, 1, 2)[chance.below(4)]
    if value.denominator == 1 and node.blank.kind != "probability":
        return value + step
    if value.denominator >= _LONGEST_FRACTION:
        return value * Q(19 - abs(step), 20)
    return Q(value.numerator, value.denominator + abs(step)) if step > 0 else Q(value.numerator - 1, value.denominator)


def _applied(rule: Rule, values: Values) -> Any:
    try:
        value = as_rational(rule.run(values))
    except UNDEFINED:
        return None
    return value if type(value) in (Q, str) else None


def _picked(options: tuple[Option, ...], value: Any, chance: Chance) -> tuple[str, Any]:
    """The option that they worked out, or else a guess."""
    at = next((at for at, option in enumerate(options) if option.value == value), chance.below(len(options)))
    return lettered(at, options[at]), options[at].value


def _spelled(value: Q, kind: str, habit: str, digits: int) -> str:
    if kind == "exact" or (habit == "fraction" and value.denominator < _LONGEST_FRACTION):
        return f"{value.numerator}:{value.denominator}" if kind == "odds" and value > 0 else str(value)
    if habit == "percent" and kind == "probability":
        return f"{decimal_text(value * 100, digits)}%"
    return decimal_text(value, digits)
