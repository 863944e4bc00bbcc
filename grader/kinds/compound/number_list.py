"""`list`: several numbers in order, such as a posterior over four hypotheses."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value, Vector
from bayesquiz.grader.kinds.base import Answer, Kind
from bayesquiz.grader.kinds.compound.item_labels import PATTERNS, SYNONYMS, label_of, names_in
from bayesquiz.grader.kinds.compound.several import (
    TABLES,
    Rewrites,
    SeveralNumbers,
    rewritten,
    split_items,
    unbracketed,
)
from bayesquiz.grader.kinds.estimate import MARGINS, Estimate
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
_REWRITES: Rewrites = (
    *LABELS,
    (r",? and ", ", "),
    (_BARE_LABEL, "$1$2="),
    # A column that is written as a row. A matrix's transpose is another matter.
    (r"^([(\[](?! ?[(\[])[^;]*[)\]]) ?(?:\^(?:T|\{T\}|\\top|\{\\top\}|⊤)|[ᵀ'′])$", "$1"),
    (r"\] ?\[", "], ["),
)
_FACTOR = r"(?:\d+(?:\.\d+)?(?:/\d+)?|\(\d+/\d+\))"
_SHAPES = {
    "divided": r"^([(\[].*[)\]]) ?/ ?(\d+(?:\.\d+)?)$",
    "multiplied": rf"^({_FACTOR}) ?[*×·]? ?([(\[].*[)\]])$",
    "row": r" |\..*,|,.*\.",
}
"""A number that applies to every item; and a row of [1 2; 3 4], as against the decimal commas of [1,2; 3,4]."""
UNPLACED = "The labels do not say which item is which, and the order makes a difference to the mark."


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
    text = rewritten(text, _REWRITES)
    if (whole := re.match(_SHAPES["divided"], text, re.ASCII)) and _is_group(whole[1]):
        return [f"({cell})/{whole[2]}" for cell in _cells(whole[1])]
    if (whole := re.match(_SHAPES["multiplied"], text, re.ASCII)) and _is_group(whole[2]):
        return [f"({whole[1]})*({cell})" for cell in _cells(whole[2])]
    return _cells(text)


def _is_group(text: str) -> bool:
    return unbracketed(text) != text and len(_cells(text)) > 1


def _cells(text: str) -> list[str]:
    """A list's items or a matrix's, row by row."""
    inside = unbracketed(text)
    items = split_items(inside)
    has_bare_rows = inside != text and ";" in inside
    if all(unbracketed(item) != item or (has_bare_rows and re.search(_SHAPES["row"], item)) for item in items):
        rows = [split_items(unbracketed(item)) for item in items]
        if len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
            return [cell for row in rows for cell in row]
    return items


def _is_matrix(value: Value) -> bool:
    return type(value) is Vector and all(map(is_numbers, value)) and len(set(map(len, value))) == 1 and bool(value[0])


def _flat(value: Value) -> list[Q | float]:
    return [cell for row in value for cell in row] if value and type(value[0]) is Vector else list(value)


class NumberList(Estimates):
    """A list's form is its length. A matrix is typed row by row, and has the form `2 by 3` as well."""

    name = "list"
    form = "numbers in order, with commas between"
    wanted = "a list of numbers"
    scripts = ("kinds/several",)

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
        of_labels = {"patterns": PATTERNS, "synonyms": SYNONYMS, "unplaced": UNPLACED}
        return {**TABLES, "rewrites": _REWRITES, "shapes": _SHAPES, **of_labels}

    def forms(self, value: Value) -> Sequence[str]:
        return [f"{len(value)} by {len(value[0])}", str(len(_flat(value)))] if _is_matrix(value) else [str(len(value))]

    def items(self, value: Value, form: str) -> Sequence[Q | float] | None:
        numbers = _flat(value)
        return numbers if len(numbers) == math.prod(map(int, form.split(" by "))) else None

    def build(self, form: str, numbers: Sequence[Answer]) -> Value:
        if not (width := int(form.partition(" by ")[2] or 0)):
            return Vector(numbers)
        return Vector(Vector(numbers[at : at + width]) for at in range(0, len(numbers), width))

    def write(self, value: Value, numbers: Iterable[str]) -> str:
        if not _is_matrix(value):
            return super().write(value, numbers)
        cells = iter(numbers)
        return super().write(value, [f"[{', '.join(next(cells) for _ in row)}]" for row in value])

    def item_names(self, value: Value) -> Sequence[str]:
        if _is_matrix(value):
            return [f"row {at + 1}, column {place + 1}" for at, row in enumerate(value) for place in range(len(row))]
        return [f"item {at + 1}" for at in range(len(value))]

    def misfit(self, key: Value) -> str:
        if _is_matrix(key):
            return f"This should be a matrix of {len(key)} rows and {len(key[0])} columns, as in [[1, 2], [3, 4]]."
        return f"This should be a list of {len(key)} numbers."

    def takes(self, value: object) -> bool:
        return (is_numbers(value) and bool(value)) or _is_matrix(value)

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        if not (self.takes(key) and len(_flat(key)) <= MOST_ITEMS):
            raise ValueError(f"a key of kind `list` must be a list of 1 to {MOST_ITEMS} numbers, or a matrix of them")
