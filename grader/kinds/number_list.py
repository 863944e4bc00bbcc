"""`list`: several numbers in order, such as a posterior over four hypotheses."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value, Vector
from bayesquiz.grader.kinds.base import Answer, Kind
from bayesquiz.grader.kinds.estimate import MARGINS, Estimate
from bayesquiz.grader.kinds.item_labels import PATTERNS, label_of, names_in
from bayesquiz.grader.kinds.several import TABLES, Rewrites, SeveralNumbers, rewritten, split_items, unbracketed
from bayesquiz.grader.kinds.structured import Written
from bayesquiz.grader.typed import readings

MOST_ITEMS = 30
LABELS: Rewrites = (
    (r"^[^,;]*(?:[=:∈]|\\in| in) ?(?=[(\[{\]])", ""),
    (r"^(?:(?:np\.|numpy\.)?array|c) ?(?=\()", ""),
)
"""What may stand before the opening bracket."""
_BARE_LABEL = (
    r"(^|[,;] ?|^[(\[] ?)(?![a-z ]*\b(?:minus|negative|sqrt|cbrt|ln|log|of|by|times|plus|over) )"
    r"([a-z]{2,}(?: [a-z]+)*) (?=[-−]?[\d.])"
)
_REWRITES: Rewrites = (*LABELS, (r",? and ", ", "), (_BARE_LABEL, "$1$2="))
UNPLACED = "The labels do not say which item is which, and in another order these numbers would earn more."


def is_numbers(value: object) -> bool:
    return type(value) is Vector and all(type(item) in (Q, float) for item in value)


class Estimates(SeveralNumbers):
    """Several numbers that may come from a simulation. With a setting, each is then judged as an estimate."""

    setting_names = MARGINS

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        kind = super().with_settings(settings)
        if settings and isinstance(kind, Estimates):
            kind.item = Estimate().with_settings(settings)
            kind.margin = kind.item.margin
        return kind


def _items(text: str) -> list[str]:
    return split_items(unbracketed(rewritten(text, _REWRITES)))


class NumberList(Estimates):
    """A list's form is its length."""

    name = "list"
    form = "numbers in order, with commas between"
    wanted = "a list of numbers"
    scripts = ("several",)

    def written(self, text: str) -> Written:
        items = _items(text)
        return Written(str(len(items)), tuple(map(readings, items)))

    def labels(self, text: str) -> Sequence[Sequence[str]]:
        return [label_of(item) for item in _items(text)]

    def with_key_formula(self, name: str, formula: str) -> Kind:
        kind = copy(self)
        kind.names = names_in(formula.strip())
        return kind

    def script_tables(self) -> object:
        return {**TABLES, "rewrites": _REWRITES, "patterns": PATTERNS, "unplaced": UNPLACED}

    def forms(self, value: Value) -> Sequence[str]:
        return [str(len(value))]

    def items(self, value: Value, form: str) -> Sequence[Q | float] | None:
        return list(value) if form == str(len(value)) else None

    def build(self, form: str, numbers: Sequence[Answer]) -> Value:
        return Vector(numbers)

    def item_names(self, value: Value) -> Sequence[str]:
        return [f"item {at + 1}" for at in range(len(value))]

    def misfit(self, key: Value) -> str:
        return f"This should be a list of {len(key)} numbers."

    def takes(self, value: object) -> bool:
        return is_numbers(value) and bool(value)

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        if not (is_numbers(key) and 1 <= len(key) <= MOST_ITEMS):
            raise ValueError(f"a key of kind `list` must be a list of 1 to {MOST_ITEMS} numbers")
