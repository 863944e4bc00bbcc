"""`symbolic_distribution`: a family whose parameters are formulas, such as Gamma(a + Σy, b + n)."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bayesquiz.grader.algebra import Term, readable_text, typed_text
from bayesquiz.grader.algebra.building import ONE
from bayesquiz.grader.algebra.spellings import listed
from bayesquiz.grader.algebra.terms import apply
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Formula, FormulaError, Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.expressions import Expression, SymbolicDistribution
from bayesquiz.grader.formulas.values import ATTRIBUTES
from bayesquiz.grader.kinds.base import Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.kinds.compound import families
from bayesquiz.grader.kinds.compound.several import split_items
from bayesquiz.grader.kinds.structured import DOUBTFUL, Structured
from bayesquiz.grader.kinds.symbolic.expression import ExpressionKind
from bayesquiz.grader.typed import Unreadable

_FAMILIES = {name: family.parameters for name, family in families.FAMILIES.items() if not family.takes_lists}
ATTRIBUTES[SymbolicDistribution] = {parameter for parameters in _FAMILIES.values() for parameter in parameters}

_RESTATED: dict[str, Callable[[Term], Term]] = {
    "scale": lambda scale: apply("/", ONE, scale),
    "sd": lambda sd: apply("^", sd, Q(2)),
    "precision": lambda precision: apply("/", ONE, precision),
}
_UNNAMED_WAYS = {"Gamma": ("$1; 1/($2)",), "Exponential": ("1/($1)",), "Normal": ("$1; ($2)^2", "$1; 1/($2)")}
"""An unnamed parameter may be a scale, an sd or a precision."""
_RELATED = (("Exponential", "Gamma"), ("Geometric", "NegativeBinomial"))
_MAY_BE_SAME = "This may be the same distribution by another name."
_TOO_MANY = "Give a distribution that has a fixed number of parameters."
_SPACED_MINUS = r"(?<=[a-z]) -(?=[\d.])"
"""In "alpha -1" it takes away, and does not begin alpha's value."""


class SymbolicDistributionKind(Structured):
    """It is named as a `distribution` is, and each parameter is judged as an `expression`."""

    name = "symbolic_distribution"
    setting_names = ("variables",)
    scripts = ("kinds/several", "kinds/distribution", *ExpressionKind.scripts, "kinds/symbolic-distribution")
    wanted = "a distribution whose parameters are formulas in the part's variables"
    is_rounded = True
    parameter = ExpressionKind()

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        kind, parameter = SymbolicDistributionKind(), self.parameter.with_settings(settings)
        assert isinstance(parameter, ExpressionKind)
        kind.settings, kind.parameter = dict(settings), parameter
        kind.form = f"its name, and parameters in {listed(parameter.scope.names)}"
        return kind

    def with_digits(self, digits: int) -> Kind:
        return self.with_settings({**self.settings, "digits": digits})

    def compile(self, source: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
        named = re.fullmatch(r"\s*(\w+)\((.*)\)\s*", source, re.DOTALL)
        if not named or named[1] not in _FAMILIES:
            raise FormulaError(f"write one of {', '.join(_FAMILIES)} and its parameters, as in Gamma(a + x_sum, b + n)")
        family, names = named[1], _FAMILIES[named[1]]
        # A formula has no decimal commas, and a space after each comma says so.
        sources = split_items(named[2].replace(",", ", "))
        if len(sources) != len(names):
            raise FormulaError(f"give every parameter, in order and without its name: {family}({', '.join(names)})")
        formulas = [self.parameter.compile(each, compile_with) for each in sources]

        def run(values: Any) -> SymbolicDistribution:
            return SymbolicDistribution(family, names, tuple(formula.run(values) for formula in formulas))

        return formulas[0]._replace(run=run, names=formulas[0].names.union(*(each.names for each in formulas)))

    def store(self, value: Value) -> object:
        return None

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        """As written, and then as other books would mean it."""
        text = re.sub(_SPACED_MINUS, " - ", text)
        meanings = [(self._as_written(text), None)]
        unnamed = families.in_other_ways(text, _UNNAMED_WAYS)
        for other in (*families.other_readings(text), *families.doubtful_readings(text), *unnamed):
            with suppress(Unreadable):
                meanings.append((self._as_written(other), None))
        return meanings

    def _as_written(self, text: str) -> SymbolicDistribution:
        family, stated = families.stated_parameters(text)
        if family not in _FAMILIES:
            raise Unreadable(_TOO_MANY)
        parameters = []
        for wanted, (name, typed) in zip(_FAMILIES[family], stated, strict=True):
            ((given, _),) = self.parameter.read(typed)
            parameters.append(given if name == wanted else Expression(_RESTATED[name](given.term), given.variables))
        return SymbolicDistribution(family, _FAMILIES[family], tuple(parameters))

    def takes(self, value: object) -> bool:
        return isinstance(value, SymbolicDistribution) and all(map(self.parameter.takes, value.parameters))

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        for parameter in key.parameters:
            self.parameter.check_key(parameter, options)

    def share(self, answer: Value, target: Value) -> Q:
        return sum((self.parameter.share(*pair) for pair in _pairs(answer, target)), Q(0)) / len(target.parameters)

    def is_coarse(self, answer: Value, target: Value) -> bool:
        """`shows` holds for the same formula, however coarsely it is rounded."""
        return self.shows(answer, target, None)

    def why_unsure(self, answer: Value, target: Value) -> str:
        if tuple(sorted((answer.family, target.family))) in _RELATED:
            return _MAY_BE_SAME
        return next(filter(None, (self.parameter.why_unsure(*pair) for pair in _pairs(answer, target))), "")

    def shows(self, answer: Value, mistake: Value, key: Value) -> bool:
        pairs = _pairs(answer, mistake)
        return bool(pairs) and all(self.parameter.shows(own, its, own if answer is key else None) for own, its in pairs)

    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key:
        shown = _written(value, [readable_text(each.term) for each in value.parameters])
        return Key(_written(value, [typed_text(each.term) for each in value.parameters]), "", shown, shown)

    def slip(self, value: Value, chance: Chance) -> Value:
        parameters, at = list(value.parameters), chance.below(len(value.parameters))
        parameters[at] += Q(1)
        return replace(value, parameters=tuple(parameters))

    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        return _written(value, [self.parameter.simulate(each, habit, digits, (), chance) for each in value.parameters])

    def script_tables(self) -> object:
        return {
            "distribution": families.script_tables(),
            "expression": self.parameter.script_tables(),
            "unnamedWays": _UNNAMED_WAYS,
            "related": _RELATED,
            "spacedMinus": _SPACED_MINUS,
            "mayBeSame": _MAY_BE_SAME,
            "tooMany": _TOO_MANY,
            "twoWays": DOUBTFUL,
        }

    def for_box(self) -> Mapping[str, object]:
        return self.parameter.for_box()

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        parameters = [self.parameter.for_script(each, options) for each in value.parameters]
        return {"family": value.family, "parameters": parameters}


def _pairs(answer: SymbolicDistribution, target: SymbolicDistribution) -> list[tuple[Value, Value]]:
    """None, if they are of different families."""
    return list(zip(answer.parameters, target.parameters, strict=True)) if answer.family == target.family else []


def _written(value: SymbolicDistribution, parameters: Sequence[str]) -> str:
    """Parameters are named where courses differ over what they are."""
    if value.family in _UNNAMED_WAYS:
        parameters = list(map("{}={}".format, value.names, parameters))
    return f"{value.family}({', '.join(parameters)})"
