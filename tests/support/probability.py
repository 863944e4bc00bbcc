"""Probability by brute force, which shares nothing with the templates' formulas or the core."""

from fractions import Fraction
from itertools import product

import numpy as np
from scipy import stats


def column(name, values):
    return {f"{name}[{row}]": value for row, value in enumerate(values)}


class Outcomes:
    """Every way that things could go, as (probability, facts)."""

    def __init__(self, outcomes):
        self.outcomes = list(outcomes)
        assert sum(chance for chance, _ in self.outcomes) == 1

    def chance(self, event, given=lambda *_: True):
        possible = [(chance, facts) for chance, facts in self.outcomes if given(*facts)]
        return Fraction(sum(chance for chance, facts in possible if event(*facts))) / sum(c for c, _ in possible)

    def table(self, hypotheses, data):
        """A Bayes table, where the hypothesis is the first fact."""
        rows = [lambda first, *_, own=each: first == own for each in hypotheses]
        return {
            **column("likelihood", [self.chance(data, row) for row in rows]),
            **column("unnormalised", [self.chance(lambda *all_, row=row: row(*all_) and data(*all_)) for row in rows]),
            **column("posterior", [self.chance(row, data) for row in rows]),
        }


def tossed(counts, chances, tosses, sides=("heads", "tails")):
    """A coin's type and its tosses. `chances` are those of the first side."""
    return Outcomes(
        (
            Fraction(counts[kind], sum(counts))
            * np.prod([chances[kind] if side == sides[0] else 1 - chances[kind] for side in shown]),
            (kind, *shown),
        )
        for kind in range(len(counts))
        for shown in product(sides, repeat=tosses)
    )


class Curve:
    """Prior times likelihood, integrated by Gauss-Legendre quadrature."""

    NODES, WEIGHTS = np.polynomial.legendre.leggauss(400)

    def __init__(self, density, low=0.0, high=1.0):
        self.density, self.ends = density, (low, high)
        self.x = low + (self.NODES + 1) * (high - low) / 2
        mass = density(self.x) * self.WEIGHTS * (high - low) / 2
        self.area, self.mass = mass.sum(), mass / mass.sum()
        self.mean = self.average(lambda x: x)
        self.variance = self.average(lambda x: (x - self.mean) ** 2)

    def average(self, function):
        return float(function(self.x) @ self.mass)

    @property
    def peak(self):
        low, high = self.ends
        for _ in range(5):
            grid = np.linspace(low, high, 101)
            best = int(np.argmax(self.density(grid)))
            low, high = grid[max(best - 1, 0)], grid[min(best + 1, 100)]
        return float(grid[best])

    @property
    def as_beta(self):
        """The parameters of the Beta with this mean and variance."""
        total = self.mean * (1 - self.mean) / self.variance - 1
        return {"a": self.mean * total, "b": (1 - self.mean) * total}


def coin(alpha, beta, heads=0, tails=0):
    return Curve(lambda x: stats.beta.pdf(x, alpha, beta) * stats.binom.pmf(heads, heads + tails, x))


def two_clues(prior, first_chances, second_chances):
    """Whether a hypothesis is true, and whether each of two clues shows."""
    return Outcomes(
        (
            (prior if true else 1 - prior)
            * (first_chances[not true] if one else 1 - first_chances[not true])
            * (second_chances[not true] if two else 1 - second_chances[not true]),
            (true, one, two),
        )
        for true, one, two in product([True, False], repeat=3)
    )
