"""A scheme, compiled once: draws, `let` values and parts as one graph, which is all that follow-through needs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

import msgspec

from bayesquiz.grader.formulas import Formula, FormulaError, Story, compile_formula
from bayesquiz.grader.formulas.runs import Run
from bayesquiz.grader.formulas.values import restore, within_limits
from bayesquiz.grader.keys.scheme import Blank, Mistake, Scheme, Step, condition_step


class SchemeError(ValueError):
    """A fault in the formula of one step, or of one of its mistakes."""

    def __init__(self, cause: str, step: str, mistake: str = "") -> None:
        super().__init__(cause)
        self.step = step
        self.mistake = mistake


class Values(dict[str, Any]):
    """Values by name. A step that is missing is worked out when it is first needed."""

    __slots__ = ("formulas", "working_on")

    def __init__(self, formulas: Mapping[str, Formula], known: Mapping[str, Any]) -> None:
        super().__init__(known)
        self.formulas = formulas
        self.working_on = ""
        """After a failure: the innermost step that had no value."""

    def __missing__(self, name: str) -> Any:
        outer, self.working_on = self.working_on, name
        value = self[name] = within_limits(self.formulas[name].run(self))
        self.working_on = outer
        return value


class Rule(NamedTuple):
    """A formula as a function of earlier answers."""

    run: Run
    names: tuple[str, ...]
    """The steps that it names."""
    inputs: tuple[str, ...]
    """The blanks that it uses, directly or through `let` values."""
    uses_sheet: bool
    """Besides those, it uses numbers from the question, so a value that fits it was worked from this sheet."""


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A blank, with its formulas compiled."""

    blank: Blank
    key: Rule
    mistakes: tuple[tuple[Mistake, Rule], ...]
    reach: frozenset[str]
    """Every blank that its key or one of its mistakes uses."""
    condition: str = ""
    """The step that says whether an answer is accepted, if any may be. The key is then only an example."""


def compile_step(source: str, like: Step, known: Collection[str], columns: Mapping[str, tuple[str, ...]]) -> Formula:
    """A formula over the `known` names, in the same row and with the same options and kind as a step."""

    def compile_with(text: str, more: Collection[str]) -> Formula:
        names = {*known, *more} if more else known
        return compile_formula(text, names, columns=columns, row=like.row, options=like.options, random=like.drawn)

    return like.kind.compile(source, compile_with) if like.kind else compile_with(source, ())


def _stories(scheme: Scheme) -> dict[str, dict[str, Story]]:
    """For each draw of a story, the stories by name."""
    return {
        draw: {
            name: Story(name, {key: restore(value) for key, value in fields.items()})
            for name, fields in stories.items()
        }
        for draw, stories in scheme.stories.items()
    }


class Graph:
    """An exercise's formulas, compiled, with what each uses. Keys, follow-through and fairness all come from it."""

    def __init__(self, scheme: Scheme, pinned: Collection[str] = ()) -> None:
        self.scheme = scheme
        self.pinned = frozenset(pinned)
        """The draws that are known to be the same on every sheet."""
        self.steps = {step.name: step for step in scheme.steps}
        self.draws = tuple(step.name for step in scheme.steps if step.drawn)
        self.given = tuple(step.name for step in scheme.steps if step.given)
        self.printed = frozenset((*self.draws, *self.given))
        """The steps that come with the question, which no answer can change."""
        self.stories = _stories(scheme)
        self.formulas = {step.name: self._compile_step(step) for step in scheme.steps}
        self.uses = {name: tuple(sorted(formula.names)) for name, formula in self.formulas.items()}
        """The steps that each names. A set's order differs from run to run, and must not reach a mark."""
        self.order = self._in_order()
        blanks = {blank.name: blank for blank in scheme.blanks}
        self._asked = frozenset(blanks)
        self._on_sheet = self._asked | self.printed
        self.nodes = {name: self._node(blanks[name]) for name in self.order if name in blanks}
        """By name, each after the blanks that it uses."""

    @cached_property
    def estimates(self) -> tuple[str, ...]:
        """The blanks that are right anywhere within a margin."""
        return tuple(name for name, node in self.nodes.items() if node.blank.kind.margin)

    @cached_property
    def open_blanks(self) -> frozenset[str]:
        """The blanks whose answer the student chooses, and those that follow from such a choice."""
        chosen = {name for name, node in self.nodes.items() if node.condition}
        return frozenset(name for name in self.nodes if chosen and chosen & self.upstream([name]))

    @cached_property
    def before_answers(self) -> tuple[str, ...]:
        """The steps that keys and mistakes use and that use no blank, each after those that it uses."""
        rules = [node.key for node in self.nodes.values()]
        rules += (rule for node in self.nodes.values() for _, rule in node.mistakes)
        used = self.upstream((name for rule in rules for name in rule.names), stop=self.printed)
        return tuple(name for name in self.order if name in used and not self.answers_behind([name]))

    def values(self, known: Mapping[str, Any]) -> Values:
        return Values(self.formulas, known)

    def compile(self, source: str, like: Step) -> Formula:
        """A formula over this graph's names, in the same row and with the same options as a step."""
        return compile_step(source, like, self.steps, self.scheme.columns)

    def upstream(self, names: Iterable[str], *, stop: frozenset[str] = frozenset()) -> set[str]:
        """These steps and all that they use, without looking behind those in `stop`."""
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                if name not in stop:
                    waiting.extend(self.formulas[name].names)
        return found

    def answers_behind(self, names: Iterable[str]) -> set[str]:
        """The blanks that these steps are, or are worked out from."""
        return self.upstream(names, stop=self._on_sheet) & self._asked

    def _compile_step(self, step: Step) -> Formula:
        formula = self._checked(step.formula, step)
        if stories := self.stories.get(step.name):
            return formula._replace(run=lambda values: stories[formula.run(values)])
        return formula

    def _checked(self, source: str, step: Step, mistake: str = "") -> Formula:
        try:
            return self.compile(source, step)
        except FormulaError as error:
            raise SchemeError(str(error), step.name, mistake) from None

    def _in_order(self) -> tuple[str, ...]:
        try:
            return tuple(TopologicalSorter(self.uses).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
            raise SchemeError(
                f"it needs its own value ({' uses '.join(circle)}); work one of these out from the draws", circle[0]
            ) from None

    def _node(self, blank: Blank) -> Node:
        step = self.steps[blank.name]
        if (kind := blank.kind.with_key_formula(blank.name, step.formula)) is not blank.kind:
            blank = msgspec.structs.replace(blank, kind=kind)
        key = self._rule(self.formulas[blank.name])
        condition = condition_step(blank.name) if condition_step(blank.name) in self.steps else ""
        mistakes = tuple(
            (mistake, self._rule(self._checked(mistake.formula, step, mistake.name))) for mistake in blank.mistakes
        )
        return Node(
            blank, key, mistakes, frozenset(key.inputs).union(*(rule.inputs for _, rule in mistakes)), condition
        )

    def _rule(self, formula: Formula) -> Rule:
        behind = self.upstream(formula.names, stop=self._on_sheet)
        uses_sheet = not behind.isdisjoint(self.printed)
        return Rule(formula.run, tuple(sorted(formula.names)), tuple(sorted(behind & self._asked)), uses_sheet)
