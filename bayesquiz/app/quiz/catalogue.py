"""The templates that a quiz can use: the bank's, and those in the course's folder."""

import re
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import bayesquiz
from bayesquiz.app.quiz_files import templates_in
from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.exercises.audit import Finding
from bayesquiz.exercises.document.tree import Document, Passage
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import bundled, find_template, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.scheme import total_points
from bayesquiz.grader.kinds import Box


class Draw(NamedTuple):
    """A value that a quiz can pin: one of some options, or else anything that its formula could give."""

    options: list[str]
    usual: str = ""
    """What it is drawn from, if that is quickly said."""


class Offered(NamedTuple):
    """A template as the editor shows it."""

    reference: str
    """What a quiz calls it."""
    title: str
    topic: str = ""
    blanks: int = 0
    points: Q | None = None
    has_writing: bool = False
    parts: tuple[str, ...] = ()
    draws: tuple[tuple[str, Draw], ...] = ()
    error: InputError | None = None


def offered(reference: str, folder: Path) -> Offered:
    try:
        path = find_template(reference, folder)
    except InputError as error:
        return Offered(reference, reference, error=error)
    return _offered(reference, path, stamp_of(path))


@lru_cache(maxsize=1000)
def _offered(reference: str, path: Path, _: Stamp) -> Offered:
    try:
        template = load_template(path)
        spec, blanks = template.spec, Exercise.alone(template).scheme.blanks
    except InputError as error:
        return Offered(reference, reference, error=error)
    has_writing = any(blank.kind.box is Box.WRITING for blank in blanks)
    draws = tuple((name, _draw(written)) for name, written in spec.draw.items())
    return Offered(
        reference, spec.title, spec.topic, len(blanks), total_points(blanks), has_writing, tuple(spec.parts), draws
    )


def _draw(written: Any) -> Draw:
    if not isinstance(written, str):
        return Draw(list(dict.fromkeys(map(as_typed, written))))
    return Draw(
        [], f"{found[1]} to {found[2]}" if (found := re.fullmatch(r"integer\((\d+), *(\d+)\)", written)) else ""
    )


def as_typed(value: Any) -> str:
    return f"[{', '.join(map(as_typed, value))}]" if isinstance(value, list) else str(value)


def parts_asked(reference: str, folder: Path) -> dict[str, str]:
    """What each part asks, by its name, as text with some numbers drawn. Nothing, if the template is faulty."""
    try:
        path = find_template(reference, folder)
        return _parts_asked(path, stamp_of(path))
    except InputError:
        return {}


@lru_cache(maxsize=1000)
def _parts_asked(path: Path, _: Stamp) -> dict[str, str]:
    exercise = Exercise.alone(load_template(path))
    question, write = exercise.wording.question(Dealer(exercise, "parts").deal("")), TextWriter().finished
    return {part.blanks[0].part: write(Passage(Document(part.ask), question.values)) for part in question.parts}


def own_templates(folder: Path) -> list[Offered]:
    return [offered(path.name, folder) for path in templates_in(folder)]


def bank_by_topic(folder: Path) -> dict[str, list[Offered]]:
    bank = sorted((offered(name, folder) for name in bundled()), key=lambda each: (each.topic, each.title))
    return {topic: list(group) for topic, group in groupby(bank, lambda each: each.topic)}


def findings(path: Path) -> list[Finding]:
    return _findings(path, stamp_of(path))


@lru_cache(maxsize=1000)
def _findings(path: Path, _: Stamp) -> list[Finding]:
    return [finding for audit in bayesquiz.check(path).audits for finding in audit.findings]
