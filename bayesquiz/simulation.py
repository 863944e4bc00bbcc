"""A simulated student, for demonstrations, benchmarks and measuring the copying check."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.graph import Graph, Node, Values
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.kinds.base import Habit

_HABITS: tuple[Habit, ...] = ("fraction", "fraction", "decimal", "decimal", "percent")
_FAULTS = ("mistake", "mistake", "slip", "coarse", "blank")


class Misconception(NamedTuple):
    """A formula that some students always use in place of a blank's own. The template need not name it."""

    template: str
    blank: str
    formula: str
    students: Collection[str]


def simulated_class(
    problem_set: ProblemSet, misconceptions: Sequence[Misconception] = ()
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each sheet's owner and answers, in a class of mixed skill."""
    for sheet in problem_set.record.sheets:
        chance = Chance("simulated", sheet.owner)
        skill = 0.7 + chance.below(30) / 100
        held = [each for each in misconceptions if sheet.owner in each.students]
        typed: dict[str, str] = {}
        for exercise, variant in problem_set.variants(sheet):
            typed |= simulated_answers(exercise, variant, chance, skill, held)
        yield sheet.owner, typed


def simulated_answers(
    exercise: Exercise, variant: Variant, chance: Chance, skill: float, held: Sequence[Misconception] = ()
) -> dict[str, str]:
    """What a student types, by label. `skill` is the chance that a step is done properly.

    Each step is worked from the student's own earlier answers, as they typed them.
    """
    question = _as_read(variant, chance, skill)
    written: dict[str, Value] = {}
    habit = _HABITS[chance.below(len(_HABITS))]
    believed = {each.blank: each.formula for each in held if each.template == exercise.template.name}
    typed = {}
    for name, node in exercise.graph.nodes.items():
        fault = "" if _happens(chance, skill) else _FAULTS[chance.below(len(_FAULTS))]
        if name in believed:
            node, fault = _with_key(exercise.graph, node, believed[name]), ""
        kind, options = variant.answered_as(node.blank), variant.options.get(name, ())
        working = Working(exercise.graph, question, EXACTLY, written)
        value = "" if kind.box is Box.WRITING else _worked(node, working, chance, fault)
        if fault == "blank" or value is None:
            typed[name], written[name] = "", variant.values[name] if value is None else value
            continue
        digits = max(exercise.scheme.digits - (fault == "coarse"), 2)
        typed[name] = kind.simulate(value, "decimal" if fault == "coarse" else habit, digits, options, chance)
        if kind.box is not Box.WRITING:
            written[name], _ = kind.read(typed[name], options)[0]
    return {blank.label: typed[blank.name] for blank in exercise.scheme.blanks}


def _with_key(graph: Graph, node: Node, formula: str) -> Node:
    return replace(node, key=node.key._replace(run=graph.compile(formula, graph.steps[node.blank.name]).run))


def _happens(chance: Chance, probability: float) -> bool:
    return chance.below(10_000) < probability * 10_000


def _as_read(variant: Variant, chance: Chance, skill: float) -> Values:
    """The question's numbers. Now and then one is misread, and the work is right for a sheet that nobody may have."""
    drawn = {name: variant.values[name] for name in variant.graph.draws}
    counts = [name for name, value in drawn.items() if type(value) is Q and value.denominator == 1]
    if counts and _happens(chance, (1 - skill) / 5):
        drawn[counts[chance.below(len(counts))]] += 1
    return variant.graph.values(drawn)


def _worked(node: Node, working: Working, chance: Chance, fault: str) -> Value:
    """None when the student's earlier answers leave them stuck."""
    is_named = fault == "mistake" and node.mistakes
    value = working.result(node.mistakes[chance.below(len(node.mistakes))][1] if is_named else node.key)
    if not node.blank.kind.takes(value):
        return None
    return node.blank.kind.slip(value, chance) if fault in ("mistake", "slip") and not is_named else value
