"""The bank of templates."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from bayesquiz.exercises.loading.bank import bundled, find_template, load_template
from bayesquiz.exercises.model.exercise import blanks_of
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.keys.scheme import total_points


@dataclass(frozen=True)
class Listed:
    """One template of the bank."""

    name: str
    title: str
    topic: str
    blanks: int
    points: Fraction
    parts: list[str]
    """What a quiz can keep under `parts`."""
    draws: list[str]
    """What a quiz can pin under `with`."""


def list_templates() -> list[Listed]:
    """The bundled templates, by topic and then by name."""
    return sorted(map(_listed, bundled()), key=lambda listed: (listed.topic, listed.name))


def _listed(name: str) -> Listed:
    template = load_template(find_template(name, Path()))
    spec, blanks = template.spec, blanks_of(template)
    points = standard_fraction(total_points(blanks))
    return Listed(name, spec.title, spec.topic, len(blanks), points, list(spec.parts), list(spec.draw))
