"""The numbers that students had to hand when they answered one part, each student with their own."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import chain

import numpy as np

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, Formula, FormulaError, Vector
from bayesquiz.grader.keys.scheme import part_of
from bayesquiz.grader.marking.fitting import WrongEntry, steps_apart_from
from bayesquiz.grader.patterns.expression import ONE, OPERATIONS, TWO, Expression, Numbers, apply, parse

_LONGEST_LIST = 4
"""Each item of a list this short is a quantity of its own."""
_MOST_QUANTITIES = 24
_MOST_TERMS = 14
_HUGE = 10**30


def as_float(value: Q | None) -> float:
    return float(value) if value is not None and abs(value) < _HUGE else np.nan


class Quantities:
    """The values of formulas for some wrong entries of one part, with a column for each way of working each entry."""

    def __init__(self, entries: Sequence[WrongEntry]) -> None:
        self.entries, self.graph = entries, entries[0].graph
        self._step = self.graph.steps[entries[0].blank.name]
        self._usable = steps_apart_from(self.graph, entries[0].blank.part)
        self._on_sheet = {*self.graph.printed, *self.graph.nodes, *self.graph.scheme.columns}
        self._values: dict[Expression, Numbers] = {}

    def compiled(self, formula: Expression) -> dict[str, Formula]:
        """For each of the entries' blanks, since a column's formula is another in each row."""
        names = {entry.blank.name for entry in self.entries}
        return {name: self.graph.compile(str(formula), self.graph.steps[name]) for name in names}

    def values(self, formula: Expression) -> Numbers:
        """NaN where it has none."""
        if formula not in self._values:
            if formula.operands:
                self._values[formula] = OPERATIONS[formula.text](*map(self.values, formula.operands))
            else:
                self._values[formula] = self._worked_exactly(formula)
        return self._values[formula]

    def _worked_exactly(self, term: Expression) -> Numbers:
        try:
            compiled = self.compiled(term)
        except FormulaError:
            return np.full(sum(len(entry.workings) for entry in self.entries), np.nan, np.float32)
        results = (result for entry in self.entries for result in entry.results(compiled[entry.blank.name]))
        return np.array([as_float(result) for result in results], np.float32)

    @cached_property
    def keys(self) -> list[Expression]:
        """The key's formula as the template has it, with its `let` values written out, and then its blanks too."""
        key = parse(self._step.formula)
        forms = key, self._longer(key), self.without_lets, self._longer(self.without_lets, blanks_too=True)
        return list(dict.fromkeys(forms))

    @cached_property
    def without_lets(self) -> Expression:
        return self._longer(self._longer(parse(self._step.formula)))

    def _longer(self, formula: Expression, *, blanks_too: bool = False) -> Expression:
        longer = formula.with_terms(partial(self._written_out, blanks_too=blanks_too))
        return longer if len(longer.terms()) <= _MOST_TERMS else formula

    def _written_out(self, term: Expression, blanks_too: bool) -> Expression:
        if (total := re.fullmatch(r"sum\((\w+)\)", term.text)) and (items := self._items(total[1])):
            return reduce(lambda left, right: apply("+", left, right), items)
        step = self.graph.steps.get(term.text)
        if not step or step.row or step.name in self.graph.printed or step.name in self.graph.scheme.columns:
            return term
        formula = parse(step.formula) if blanks_too or step.name not in self.graph.nodes else term
        return formula if formula.operands and np.isfinite(self.values(formula)).any() else term

    @cached_property
    def terms(self) -> list[Expression]:
        """What formulas are built from: 1, 2, and then the quantities, those nearest to the key first."""
        in_keys = [[term for term in key.terms() if not term.text.startswith("(")] for key in self.keys]
        in_order = (*in_keys[0], *self._named(self._on_sheet), *chain(*in_keys), *self._named(self.graph.steps))
        found: dict[bytes, Expression] = {}
        for term in (ONE, TWO, *in_order):
            if len(found) < _MOST_QUANTITIES and np.isfinite(values := self.values(term)).mean() > 0.5:
                found.setdefault(values.tobytes(), term)
        return list(found.values())

    def _named(self, steps: Collection[str]) -> Iterator[Expression]:
        """Those of the steps that came before the part; first, those that its key rests on most directly."""
        names = [name for name in self.graph.steps if name in steps and name in self._usable and name.isidentifier()]
        for name in sorted(names, key=lambda name: self._distances.get(name, len(self.graph.steps))):
            yield Expression(name)
            if name in self._on_sheet and (items := self._items(name)):
                yield from () if self._step.row else items
                yield Expression(f"sum({name})")

    @cached_property
    def _distances(self) -> dict[str, int]:
        """For each step that the key rests on, how many steps of the sheet lie between."""
        distances = {self._step.name: 0}
        for name in reversed(self.graph.order):
            for used in self.graph.formulas[name].names if name in distances else ():
                further = distances[name] + (name in self._on_sheet)
                distances[used] = min(further, distances.get(used, further))
        return {part_of(name): far for name, far in sorted(distances.items(), key=lambda item: -item[1])}

    def length(self, formula: Expression) -> int:
        """How many terms it has, counting all that stand behind a `let`, which students do not see."""
        return sum(
            self.length(longer) if (longer := self._written_out(term, blanks_too=False)) != term else 1
            for term in formula.terms()
        )

    def _items(self, name: str) -> list[Expression]:
        """Of a short list or a column."""
        try:
            value = self.entries[0].work.variant.values[name]
        except UNDEFINED:
            return []
        count = len(value) if type(value) is Vector and len(value) <= _LONGEST_LIST else 0
        return [Expression(f"{name}[{at}]") for at in range(count)]
