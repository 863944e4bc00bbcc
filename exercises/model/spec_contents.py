"""What a template's fields hold, whichever of their short and long forms the author used."""

from collections.abc import Iterator, Mapping
from typing import Any

from bayesquiz.exercises.loading.fields import (
    ColumnSpec,
    FigureSpec,
    MistakeSpec,
    OptionSpec,
    PartSpec,
    Scored,
    TotalSpec,
)
from bayesquiz.exercises.loading.located_yaml import Where


def by_name(items: Mapping[str, Any] | list[str] | str) -> Mapping[str, Any]:
    """Rows and options may be a plain list, in which each is its own name."""
    assert not isinstance(items, str), "rows from a drawn list are written out first"
    return {item: item for item in items} if isinstance(items, list) else items


def conditions(written: str | list[str]) -> list[str]:
    return [written] if isinstance(written, str) else written


def mistakes_of(scored: Scored) -> dict[str, MistakeSpec]:
    """A part's or column's mistakes. An option with feedback is one too."""
    options = by_name(scored.options) if isinstance(scored, PartSpec) else {}
    found = {
        name: MistakeSpec(answer=name, feedback=option.feedback)
        for name, option in options.items()
        if isinstance(option, OptionSpec) and option.feedback
    }
    return {**by_name(scored.mistakes), **found}


def columns_of(part: PartSpec) -> Iterator[tuple[str, ColumnSpec, str, TotalSpec | None]]:
    """Each column's name and spec, and the same for its total."""
    for name, column in part.columns.items():
        assert isinstance(column, ColumnSpec) and not isinstance(column.total, str), "loading expands the short forms"
        yield name, column, (column.total and column.total.name) or f"{name}_total", column.total


def figure_steps(name: str, figure: FigureSpec) -> dict[str, tuple[str, Where]]:
    """The formulas in a figure, as steps that no template can name."""
    formulas = figure.formulas().items()
    return {"#".join((name, *where)): (formula, ("figures", name, *where)) for where, formula in formulas}
