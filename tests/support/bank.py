"""Variants of the bundled templates, seen as plain values."""

from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np
import yaml

from bayesquiz.exercises.loading.bank import BANK, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core import Univariate
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Story
from bayesquiz.grader.formulas.expressions import Expression
from bayesquiz.grader.kinds.sketch.values import Sketch

PLACES = np.array([0.4, 0.1, 0.3, 0.6, 0.9])
"""Where a formula is compared with its route. A whole variable takes ten times these."""


@cache
def template(name):
    return load_template(BANK / f"{name}.yaml")


def exercise(name, pins="{}", **use):
    """`pins` is written as in a quiz's `with`."""
    return Exercise.alone(template(name), pinned=yaml.load(pins, yaml.BaseLoader), **use)


def plain(value):
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Story):
        return value.name
    if isinstance(value, Univariate):
        return {type(value).__name__: plain(tuple(value.arguments))}
    if isinstance(value, Sketch):
        return [value.peak, value.spread]
    if isinstance(value, Expression):
        scale = 10 if value.variables[0].is_whole else 1
        return np.array([float(value.at(Q(str(place)) * scale)) for place in PLACES])
    if isinstance(value, str | float):
        return value
    return value.numerator if value.denominator == 1 else Fraction(value.numerator, value.denominator)


def drawn(variant):
    return SimpleNamespace(**{name: plain(variant.values[name]) for name in variant.graph.draws})


def keys(variant):
    """By name, with a table's cells as `posterior[0]`."""
    return {blank.name: _key(blank, plain(variant.values[blank.name])) for blank in variant.graph.scheme.blanks}


def _key(blank, value):
    """A formula is its heights at `PLACES`, measured from the first if a constant may be left out."""
    if not isinstance(value, np.ndarray):
        return value
    settings = blank.kind.settings
    return list(value / value[0] if settings.get("proportional") else value - value[0] * ("plus_constant" in settings))
