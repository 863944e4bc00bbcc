"""The templates that a quiz can use: the bank's, and those in the course's folder."""

import re
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

import bayesquiz
from bayesquiz.app.quiz_files import templates_in
from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.exercises.audit import Finding
from bayesquiz.exercises.loading.bank import Template, bundled, find_template, load_template
from bayesquiz.exercises.loading.located_yaml import MAX_BYTES
from bayesquiz.exercises.model.exercise import blanks_of
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_text
from bayesquiz.grader.keys.scheme import total_points
from bayesquiz.grader.kinds import Box


class Draw(NamedTuple):
    """A value that a quiz can pin: one of some options, or else anything that its formula could give."""

    options: dict[str, str]
    """As a quiz writes each, and as the editor shows it."""
    usual: str = ""
    """What it is drawn from, if that is quickly said."""
    about: str = ""
    """The comment on its line in the template."""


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
    is_plain_question: bool = False
    """One written answer and no drawn numbers: the editor can change it, if it is in the course's folder."""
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
        spec, blanks = template.spec, blanks_of(template)
    except InputError as error:
        return Offered(reference, reference, error=error)
    has_writing = any(blank.kind.box is Box.WRITING for blank in blanks)
    return Offered(
        reference,
        spec.title,
        spec.topic,
        len(blanks),
        total_points(blanks),
        has_writing,
        tuple(spec.parts),
        _draws(template, path),
        is_plain_question=has_writing and len(spec.parts) == 1 and not spec.draw,
    )


def _draws(template: Template, path: Path) -> tuple[tuple[str, Draw], ...]:
    text = read_text(path, MAX_BYTES)
    return tuple(
        (name, Draw(_options(written), _range(written), _comment(name, text)))
        for name, written in template.spec.draw.items()
    )


def _options(written: Any) -> dict[str, str]:
    if isinstance(written, dict):
        return {name: _story_label(name, fields) for name, fields in written.items()}
    return {} if isinstance(written, str) else {typed: typed for typed in map(as_typed, written)}


def _story_label(name: str, fields: dict[str, Any]) -> str:
    """A story's name is its author's shorthand, so its first few plain words go with it."""
    phrases = (each for each in fields.values() if isinstance(each, str) and " " in each)
    phrase = next((each for each in phrases if not re.search(r"[$<\\]", each)), "")
    return name.replace("_", " ") + (f": {shorten(phrase, 60, placeholder='…')}" if phrase else "")


def _range(written: Any) -> str:
    found = isinstance(written, str) and re.fullmatch(r"integer\((\d+), *(\d+)\)", written)
    return f"{found[1]} to {found[2]}" if found else ""


def _comment(name: str, text: str) -> str:
    draws = text.partition("\ndraw:")[2]
    line = re.search(rf"^ +{re.escape(name)}:.*", draws, re.MULTILINE)
    return line[0].partition("  # ")[2].replace("`", "").strip() if line else ""


def as_typed(value: Any) -> str:
    return f"[{', '.join(map(as_typed, value))}]" if isinstance(value, list) else str(value)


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
