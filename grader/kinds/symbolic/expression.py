"""`expression`: a formula in the question's variables, right if it is the same function as the key."""

import keyword
import re
from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from bayesquiz.grader.algebra import Likeness, Scope, Target, Term, read_algebra, readable_text, script_tables
from bayesquiz.grader.algebra.building import rebuilt, with_decimals
from bayesquiz.grader.algebra.comparison import TOO_FEW_VALUES
from bayesquiz.grader.algebra.printing import typed_text
from bayesquiz.grader.algebra.ranges import MESSAGE as OTHER_RANGE
from bayesquiz.grader.algebra.reader import has_other_range, script_scope
from bayesquiz.grader.algebra.spellings import GREEK, listed
from bayesquiz.grader.algebra.terms import PI, E, letters, parts
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Formula, FormulaError, Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.expressions import Expression, as_expression
from bayesquiz.grader.kinds.base import Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.kinds.structured import Structured
from bayesquiz.grader.kinds.symbolic.settings import drawn_ends, scope_of, variables_with
from bayesquiz.grader.typed import Unreadable

_UP_TO = {"": "", "factor": ", up to a constant", "term": ", up to an added constant"}
_UNCLEAR = (
    "It may be right: it has no value for part of the variables' range, is very near the key, or has a whole number "
    "that may be a rounding."
)


class ExpressionKind(Structured):
    name = "expression"
    setting_names = ("variables", "proportional", "plus_constant")
    scripts = ("algebra/reader", "algebra/values", "algebra/fitting", "algebra/verdicts", "kinds/expression")
    wanted = "a formula in the part's variables, with a value over their ranges"
    is_rounded = True
    scope = Scope(())

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        kind = ExpressionKind()
        kind.settings, kind.scope = dict(settings), scope_of(settings)
        kind.form = f"a formula in {listed(kind.scope.names)}{_UP_TO[kind.scope.up_to]}"
        return kind

    def with_digits(self, digits: int) -> Kind:
        return self.with_settings({**self.settings, "digits": digits})

    @property
    def _digits(self) -> int:
        return int(self.settings.get("digits", 3))

    def compile(self, source: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
        if not self.scope.variables:
            # Its settings have been reported, and every variable would be reported again as an unknown name.
            return compile_with("0", ())
        bound = {}
        for variable in self.scope.variables:
            name = variable.name
            if keyword.iskeyword(name):
                source, name = re.sub(rf"\b{name}\b", GREEK["lambda"], source), GREEK["lambda"]
            bound[name] = Expression(variable.name, (variable,))
        # Unless the exercise has values of those names, e and pi stay letters, so that the key shows them.
        try:
            formula = compile_with(source, bound)
        except FormulaError as error:
            if error.unknown != "e":
                raise
            bound["e"] = Expression(E)
            formula = compile_with(source, bound)
        if "pi" in formula.calls:
            bound["pi"] = Expression(PI)
            formula = compile_with(source, bound)

        ends = {end: _compiled_end(end, compile_with) for end in drawn_ends(self.settings)}

        def run(values: Any) -> Expression:
            variables, own = self.scope.variables, bound
            if ends:
                variables = variables_with(self.settings, {text: end.run(values) for text, end in ends.items()})
                own = {name: Expression(letter.term, variables) for name, letter in bound.items()}
            return Expression(as_expression(formula.run(ChainMap(own, values))).term, variables)

        names = formula.names.difference(bound).union(*(end.names for end in ends.values()))
        return formula._replace(run=run, names=names)

    def _scope_of(self, value: Expression) -> Scope:
        """With the ranges of the variant that a key or a mistake belongs to."""
        is_own = tuple(variable.name for variable in value.variables) == self.scope.names
        return self.scope._replace(variables=value.variables) if is_own else self.scope

    def store(self, value: Value) -> object:
        return None

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        return [(Expression(read_algebra(text, self.scope), self.scope.variables), None)]

    def read_beside(self, key: Value, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        term, scope = read_algebra(text, self.scope), self._scope_of(key)
        if has_other_range(text, scope):
            raise Unreadable(OTHER_RANGE)
        return [(Expression(term, scope.variables), None)]

    def takes(self, value: object) -> bool:
        return isinstance(value, Expression) and _target(value.term, self._scope_of(value)) is not None

    def check_key(self, key: object, options: Sequence[str]) -> None:
        term = as_expression(key).term
        if stray := letters(term).difference(self.scope.names):
            raise ValueError(f"it has the letter {min(stray)}; add that to its `variables`")
        if not self.takes(key):
            raise ValueError(TOO_FEW_VALUES)
        try:
            read_algebra(typed_text(term), self.scope)
        except Unreadable as error:
            raise ValueError(f"a student could not type it. {error}") from None

    def is_certainty(self, value: Value) -> bool:
        """The logarithm of a constant, and its derivative, take no working."""
        return isinstance(value, Expression) and not letters(value.term)

    def share(self, answer: Value, target: Value) -> Q:
        return Q(self._likeness(answer.term, target) == "same")

    def is_coarse(self, answer: Value, target: Value) -> bool:
        return self._likeness(answer.term, target) == "coarse"

    def why_unsure(self, answer: Value, target: Value) -> str:
        return _UNCLEAR if self._likeness(answer.term, target) == "unclear" else ""

    def shows(self, answer: Value, mistake: Value, key: Value) -> bool:
        if answer is key:
            # A draw is unfair too if the mistake passes for the key once its numbers are rounded.
            return self._likeness(with_decimals(mistake.term, self._digits), key) == "same"
        return self._likeness(answer.term, mistake) in ("same", "coarse")

    def _likeness(self, entry: Term, target: Expression) -> Likeness:
        return _likeness(entry, target.term, self._scope_of(target), self._digits)

    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key:
        shown = readable_text(value.term)
        shown = {"": shown, "factor": f"∝ {shown}", "term": f"{shown} + const"}[self.scope.up_to]
        return Key(typed_text(value.term), "", shown, shown)

    def slip(self, value: Value, chance: Chance) -> Value:
        numbers = [part for part in parts(value.term) if isinstance(part, Q)] or [Q(0)]
        slipped = numbers[chance.below(len(numbers))]
        return Expression(rebuilt(value.term, lambda leaf: slipped + 1 if leaf == slipped else leaf), value.variables)

    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        return typed_text(value.term) if habit == "fraction" else readable_text(with_decimals(value.term, digits))

    def script_tables(self) -> object:
        return script_tables()

    def for_box(self) -> Mapping[str, object]:
        return script_scope(self.scope)

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        target = _target(value.term, self._scope_of(value))
        return target and target.for_script(self._digits)


def _compiled_end(end: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
    try:
        return compile_with(end, ())
    except FormulaError as error:
        raise FormulaError(f"in the range of one of its `variables`: {error}", error.unknown) from None


@lru_cache(maxsize=4096, typed=True)
def _target(term: Term, scope: Scope) -> Target | None:
    if not letters(term).issubset(scope.names):
        return None
    try:
        return Target(term, scope)
    except ValueError:
        return None


@lru_cache(maxsize=4096, typed=True)
def _likeness(entry: Term, wanted: Term, scope: Scope, digits: int) -> Likeness:
    target = _target(wanted, scope)
    return target.compare(entry, digits) if target else "different"
