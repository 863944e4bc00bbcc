"""A template with some numbers drawn, which shows in the editor what its parts and its drawn values are."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.exercises.document.tree import Document, Part, Passage
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.values import Story


class Example(NamedTuple):
    """One sheet's version of an exercise, as plain text."""

    text: str
    asked: dict[str, str]
    """What each part asks, by its name."""
    drawn: dict[str, str]
    """The drawn values, as one would type them to pin them."""


def example_of(reference: str, folder: Path) -> Example:
    """Empty, if the template is faulty."""
    try:
        path = find_template(reference, folder)
        return _example(path, stamp_of(path))
    except InputError:
        return Example("", {}, {})


@lru_cache(maxsize=1000)
def _example(path: Path, _: Stamp) -> Example:
    exercise = Exercise.alone(template := load_template(path))
    variant = Dealer(exercise, "parts").deal("")
    question, write = exercise.wording.question(variant), TextWriter().finished
    text = tuple(node for node in question.document.children if not isinstance(node, Part))
    return Example(
        write(Passage(Document(text), question.values)),
        {part.blanks[0].part: write(Passage(Document(part.ask), question.values)) for part in question.parts},
        {name: _typed(variant.values[name]) for name in template.spec.draw},
    )


def _typed(value: object) -> str:
    if isinstance(value, Story):
        return value.name
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_typed, value))}]"
    if isinstance(value, Q) and Q(decimal := f"{float(value):g}") == value:
        return decimal
    return str(value)
