"""Patterns as the rows of patterns.csv."""

from collections.abc import Iterator, Sequence

from bayesquiz.grader.marking.fitting import WrongEntry
from bayesquiz.grader.patterns.search import Pattern

HEADER = ("blank", "formula", "students", "examples")
_EXAMPLES = 3


def rows(patterns: Sequence[Pattern]) -> Iterator[tuple[str, str, int, str]]:
    """A pattern in a table's column has a row for each cell."""
    for pattern in patterns:
        for blank in pattern.blanks:
            entries = [entry for entry in pattern.entries if entry.blank.name == blank.name]
            shown = "; ".join(_example(pattern, entry) for entry in examples(entries))
            yield blank.label, str(pattern.formula), len(entries), shown


def examples(entries: Sequence[WrongEntry]) -> list[WrongEntry]:
    """A few students' entries, no two the same."""
    chosen: list[WrongEntry] = []
    for entry in entries:
        if len(chosen) < _EXAMPLES and all(entry.student != e.student and entry.value != e.value for e in chosen):
            chosen.append(entry)
    return chosen


def _example(pattern: Pattern, entry: WrongEntry) -> str:
    numbers = ", ".join(f"{term} = {value}" for term, value in pattern.numbers(entry))
    return f"{entry.student} typed {entry.mark.typed}" + (f" ({numbers})" if numbers else "")
