"""A student's own data set: named columns, which every format shows as a table."""

import keyword
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from bayesquiz.exercises.document import tree as t
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import exact_decimal, with_point
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.shown_values import Shown, as_decimal
from bayesquiz.grader.formulas.values import Misuse, as_list
from bayesquiz.grader.tables.delimited import csv_text

_ROWS_BEFORE_FOLDING = 10
_MOST_COLUMNS = 6
"""A long table is folded into groups side by side while it stays this narrow."""


@dataclass(frozen=True)
class Column:
    """One variable of a data set, with each cell as a file would hold it."""

    name: str
    cells: tuple[str, ...]
    is_text: bool


def column(name: str, values: Value) -> Column:
    """Numbers get the same decimal places. None is rounded, since the keys are worked from the values themselves."""
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
        raise Misuse(f"{name!r} cannot name a column of data; use letters, digits and _, as for a variable")
    if not as_list(values):
        raise ValueError(f"the column {name!r} is empty")
    if all(isinstance(value, str) for value in values):
        return Column(name, tuple(values), is_text=True)
    if not all(isinstance(value, Q | float) for value in values):
        raise Misuse(f"the column {name!r} must be all numbers or all text")
    decimals = [exact_decimal(value) if isinstance(value, Q) else None for value in values]
    if None in decimals:
        raise ValueError(
            f"the column {name!r} has a number that no decimal gives; round it, and work the keys from that"
        )
    places = max(len(str(text).partition(".")[2]) for text in decimals)
    cells = (with_point(int(value * 10**places), places) if places else str(value) for value in values)
    return Column(name, tuple(cells), is_text=False)


def data_set(name: str, description: str, values: Mapping[str, Value]) -> t.DataSet:
    columns = [column(heading, cells) for heading, cells in values.items()]
    if len(lengths := {len(each.cells) for each in columns}) > 1:
        raise ValueError(f"its columns have {' and '.join(map(str, sorted(lengths)))} items; give each its own figure")
    rows = list(zip(*(each.cells for each in columns), strict=True))
    shown = [Shown((cell if each.is_text else as_decimal(cell),)) for each in columns for cell in each.cells]
    table = _table(tuple((each.name, each.is_text) for each in columns), len(rows))
    return t.DataSet(
        name,
        description,
        t.Passage(table, (Shown((description,)), *shown)),
        csv_text(list(values), rows),
        {each.name: f"[{', '.join(map(repr, each.cells) if each.is_text else each.cells)}]" for each in columns},
    )


@lru_cache(maxsize=256)
def _table(columns: Sequence[tuple[str, bool]], length: int) -> t.Document:
    """Its values are the description, and then the cells of each column in turn."""
    groups = max(min(math.ceil(length / _ROWS_BEFORE_FOLDING), _MOST_COLUMNS // len(columns)), 1)
    depth = math.ceil(length / groups)
    folded: list[tuple[t.Nodes, str, list[t.Nodes]]] = []
    for start in range(0, length, depth):
        if start and len(columns) > 1:
            # An empty column keeps a row of one group from reading on into the next.
            folded.append(((), "left", []))
        for at, (name, is_text) in enumerate(columns):
            cells: list[t.Nodes] = [(t.Value(1 + at * length + row),) for row in range(length)[start : start + depth]]
            folded.append(((t.Text(name),), "left" if is_text else "right", cells))
    header, aligns, down = zip(*folded, strict=True)
    order = (t.Text(" (Read down, then go on from the top.)"),) if groups > 1 else ()
    table = t.Table(header, tuple(zip_longest(*down, fillvalue=())), aligns)
    return t.Document((t.Paragraph((t.Value(0), *order)), table))
