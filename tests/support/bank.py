"""Variants of the bundled templates, seen as plain values."""

from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import yaml

from bayesquiz.exercises.loading.bank import BANK, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.formulas import Story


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
    if isinstance(value, str | float):
        return value
    return value.numerator if value.denominator == 1 else Fraction(value.numerator, value.denominator)


def drawn(variant):
    return SimpleNamespace(**{name: plain(variant.values[name]) for name in variant.graph.draws})


def keys(variant):
    """By name, with a table's cells as `posterior[0]`."""
    return {blank.name: plain(variant.values[blank.name]) for blank in variant.graph.scheme.blanks}
