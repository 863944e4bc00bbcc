"""Simulated students: ways of writing down, and of getting wrong, the working in `solvers`."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
from solvers import SOLVERS

STUCK = (ArithmeticError, ValueError, TypeError, LookupError)
"""What a solver raises when a slip leaves it nowhere to go."""
_NOT_READ_AS_NUMBERS = {"picked", "opened", "focus", "peak", "weights", "pattern"}
"""Doors and rows are names, a plot's peak and pattern are not printed, and weights are printed as shares."""


def to_figures(value, figures=3, rounding=ROUND_HALF_UP):
    return format(Context(figures, rounding).divide(Decimal(value.numerator), Decimal(value.denominator)), "f")


def cut(value):
    return to_figures(value, rounding=ROUND_DOWN)


def to_places(value):
    exact = Decimal(value.numerator) / value.denominator
    return str(exact.quantize(Decimal("0.001"), ROUND_HALF_UP))


def as_fraction(value):
    return str(value) if value.denominator < 10**6 else to_figures(value, 9)


def shown(value):
    """As a calculator shows it: 0.12 for the root of 0.0144, where a float has 0.11999..."""
    return F(f"{value:.12g}") if isinstance(value, float) else F(value)


class Student:
    """Writes each answer with `write`, and goes on from what they wrote unless they `keep` their figures.

    `shorten` is what they do to unasked steps. `slips` turns the value of some blanks into another.
    """

    def __init__(self, write=as_fraction, shorten=None, slips=None, keep=False):
        self.write, self.shorten, self.slips, self.keep = write, shorten, slips or {}, keep
        self.typed, self.values, self.choices, self.counts = {}, {}, {}, set()
        self.items = {}
        """The numbers in each entry. `values` has only those of the entries that are one number."""
        self.estimates = set()

    def blank(self, name, value, write=None):
        value = self.slips[name](shown(value)) if name in self.slips else shown(value)
        self.values[name], self.typed[name] = value, (write or self.write)(value)
        self.items[name] = [value]
        return value if self.keep else F(self.typed[name])

    def count(self, name, value):
        self.counts.add(name)
        return self.blank(name, value, as_fraction)

    def estimate(self, name, value):
        self.estimates.add(name)
        return self.blank(name, float(value))

    def numbers_in(self, name, form, *numbers, write=None):
        """Writes a formula, a distribution or an interval around some numbers. A slip is in the last of them."""
        *others, last = map(shown, numbers)
        self.items[name] = [*others, self.slips[name](last) if name in self.slips else last]
        texts = list(map(write or self.write, self.items[name]))
        self.typed[name] = form.format(*texts)
        return self.items[name] if self.keep else list(map(F, texts))

    def counts_in(self, name, form, *counts):
        return self.numbers_in(name, form, *counts, write=as_fraction)

    def sketch(self, name, peak, *, is_narrower):
        self.numbers_in(name, "peak {}, narrower" if is_narrower else "peak {}, wider", peak)
        self.items[name].append(F(int(is_narrower)))

    def generator(self):
        """Seeded by the work so far, so that runs differ between sheets and the benchmark repeats."""
        return np.random.default_rng(list(" ".join(self.typed.values()).encode()))

    def column(self, name, values):
        return [self.blank(f"{name}[{at}]", value) for at, value in enumerate(values)]

    def step(self, value):
        return F(self.shorten(shown(value))) if self.shorten else shown(value)

    def choice(self, name, option):
        self.choices[name] = option

    def solve(self, template, numbers):
        SOLVERS[template](SimpleNamespace(**numbers), self)
        return self


def numbers_of(variant):
    def plain(value):
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return F(value.numerator, value.denominator) if hasattr(value, "denominator") else value

    return {name: plain(variant.values[name]) for name in variant.graph.draws}


def misread(numbers, chance):
    """The numbers with one of them taken for one that looks like it."""
    places = [
        (name, at)
        for name, value in numbers.items()
        for at, item in (enumerate(value) if isinstance(value, list) else [(None, value)])
        if isinstance(item, F) and name not in _NOT_READ_AS_NUMBERS
    ]
    name, at = chance.choice(places)
    given = numbers[name] if at is None else numbers[name][at]
    unit = next((unit for unit in (F(1), F(1, 10), F(1, 100), F(1, 1000)) if (given / unit).denominator == 1), None)
    used = given + unit * chance.choice([-3, -2, -1, -1, 1, 1, 2, 3]) if unit else F(1, given.denominator + 1)
    if used <= 0 or (given < 1 <= used and given):
        raise ValueError("nobody would believe this number")
    return numbers | {name: used if at is None else [*numbers[name][:at], used, *numbers[name][at + 1 :]]}


def slip(chance):
    """A slip of arithmetic: a little out in a count, and 5 to 25% out in anything else."""
    step, share = chance.choice([-2, -1, 1, 2, 10]), F(chance.choice([75, 80, 85, 90, 95, 105, 110, 120]), 100)

    def slipped(value):
        if value.denominator == 1 and value > 1:
            return value + step if value + step > 0 else value + 1
        if not value:
            return F(1, 10)
        return F(to_figures(value * share if value > 1 or value * share < 1 else value * F(9, 10)))

    return slipped
