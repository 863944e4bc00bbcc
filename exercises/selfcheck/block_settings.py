"""What stands inside an `exercise` or a `figure` block, in our own notes or in another tool's."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from bayesquiz.exercises.loading.fields import ExerciseSpec
from bayesquiz.exercises.loading.located_yaml import Source, Where, parse_yaml
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.selfcheck.live import FIGURES, Figure, is_formula
from bayesquiz.grader.errors import InputError, did_you_mean

MAX_VARIANTS = 500
Variants = Annotated[int, Meta(ge=1, le=MAX_VARIANTS)]
Written = str | dict[str, Any]
"""A block's YAML, or the values that a notebook's cell gave in its place."""

_UNSPACED = re.compile(r"^ *[^\W\d]\w*:(?=[^\s/])|(?<=[{,]) *[^\W\d]\w*:(?=[\[{'\"])", re.MULTILINE)
"""A name whose colon lacks the space that YAML wants after it."""


class ExerciseBlock(ExerciseSpec, frozen=True):
    variants: Variants | None = None


def read_exercise(template: str, text: Written, path: Path, line: int) -> tuple[ExerciseBlock, Source]:
    """`template` is what follows the word on the fence's `line`."""
    data, source = _yaml(text, path, line)
    if isinstance(data, str) and not template:
        data = {"template": data}
    elif isinstance(data, dict) and template and data.setdefault("template", template) != template:
        raise source.error(("template",), f"the block already names {template!r}; remove one of the two")
    return validate(data, ExerciseBlock, source), source


def read_figure(kind: str, text: Written, path: Path, line: int) -> Figure:
    return figure_maker(kind, path, line)(*_yaml(text, path, line, is_formula))


def figure_maker(kind: str, path: str | Path = "", line: int | None = None) -> Callable[[Any, Source], Figure]:
    if kind not in FIGURES:
        cause = f"there is no figure {kind!r}" if kind else "name the figure after the word 'figure'"
        raise InputError(cause + did_you_mean(kind, FIGURES), path, line)
    return FIGURES[kind]


def _yaml(
    text: Written, path: Path, line: int, formulas: Callable[[Where], bool] = lambda _: False
) -> tuple[Any, Source]:
    data: Any = {}
    source = Source(path)
    if not isinstance(text, str):
        data = dict(text)
    elif re.search(r"^\s*[^#\s]", text, re.MULTILINE):
        data, source = parse_yaml(_UNSPACED.sub(r"\g<0> ", text), path, formulas, first_line=line + 1)
    source.lines[()] = line
    return data, source
