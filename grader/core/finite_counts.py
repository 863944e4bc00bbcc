"""Counts out of a fixed number whose trials are not independent. Their tails are sums, and so all is exact."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.counting import SUMMARIES, Counting
from bayesquiz.grader.core.values import Number, exact, positive, whole

MOST_TRIALS = 1_000


class _Table(NamedTuple):
    """For each value of a count, from the least."""

    chances: list[Fraction]
    running_totals: list[Fraction]


class _Tabulated(Counting):
    """A family that gives the probability of its least value, and the ratio of each later one's to the one before."""

    __slots__ = ()

    @abstractmethod
    def _first(self) -> Fraction: ...

    @abstractmethod
    def _ratio(self, k: int) -> Fraction:
        """P(X = k + 1) / P(X = k)."""

    def _chances(self) -> Iterator[Fraction]:
        least, most = map(int, self.support)
        return accumulate(map(self._ratio, range(least, most)), lambda chance, by: chance * by, initial=self._first())

    def _table(self) -> _Table:
        return _table_of(self, type(self.mean))

    def _at(self, k: int) -> Fraction:
        return self._table().chances[k - int(self.support[0])]

    def _tails(self, k: int) -> tuple[Fraction, Fraction]:
        below = self._table().running_totals[k - int(self.support[0])]
        return below, 1 - below

    @property
    def mode(self) -> Fraction:
        chances = self._table().chances
        if chances.count(greatest := max(chances)) > 1:
            raise ValueError(f"{self} has no single mode, since two counts are equally probable")
        return self._fraction(int(self.support[0]) + chances.index(greatest))

    def work(self, method: str, *args: object) -> float:
        return Counting.work(self, method, *args) + self.support[1]


@lru_cache(maxsize=64)
def _table_of(count: _Tabulated, _fraction_type: type) -> _Table:
    """The type is there for the cache, which must keep users' fractions apart from the formulas'."""
    chances = list(count._chances())
    return _Table(chances, list(accumulate(chances)))


def _trials(value: Number, name: str) -> Fraction:
    if whole(value, name) > MOST_TRIALS:
        raise ValueError(f"{name} can be at most {MOST_TRIALS:,}, not {value}")
    return exact(value)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class BetaBinomial(_Tabulated):
    """The successes in n trials whose one unknown chance is Beta(alpha, beta): what a Beta belief predicts."""

    n: Fraction
    alpha: Fraction
    beta: Fraction

    parameters = ("n", "alpha", "beta")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, n: Number, alpha: Number, beta: Number) -> None:
        object.__setattr__(self, "n", _trials(n, "n"))
        object.__setattr__(self, "alpha", positive(alpha, "alpha"))
        object.__setattr__(self, "beta", positive(beta, "beta"))

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, float(self.n)

    @property
    def mean(self) -> Fraction:
        return self.n * self.alpha / (self.alpha + self.beta)

    @property
    def variance(self) -> Fraction:
        return self.n * (self.alpha + self.beta + self.n) * Beta(self.alpha, self.beta).variance

    def _first(self) -> Fraction:
        return Beta(self.alpha, self.beta).evidence(tails=self.n)

    def _ratio(self, k: int) -> Fraction:
        return (self.n - k) * (self.alpha + k) / ((k + 1) * (self.beta + self.n - k - 1))


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hypergeometric(_Tabulated):
    """The marked items among `drawn` that are taken, without replacement, from a `population` with so many `marked`."""

    population: Fraction
    marked: Fraction
    drawn: Fraction

    parameters = ("population", "marked", "drawn")
    template_members = (*SUMMARIES, *parameters)

    def __init__(self, population: Number, marked: Number, drawn: Number) -> None:
        if max(whole(marked, "marked"), whole(drawn, "drawn"), 1) > whole(population, "population"):
            raise ValueError(f"a population of {population} is too small to have {marked} marked and {drawn} drawn")
        object.__setattr__(self, "population", exact(population))
        object.__setattr__(self, "marked", exact(marked))
        object.__setattr__(self, "drawn", _trials(drawn, "drawn"))

    @property
    def support(self) -> tuple[float, float]:
        return max(0.0, float(self.drawn + self.marked - self.population)), float(min(self.drawn, self.marked))

    @property
    def mean(self) -> Fraction:
        return self.drawn * self.marked / self.population

    @property
    def variance(self) -> Fraction:
        left = (self.population - self.drawn) / (self.population - 1 or 1)
        return self.mean * (1 - self.marked / self.population) * left

    def _first(self) -> Fraction:
        population, marked, drawn = map(int, (self.population, self.marked, self.drawn))
        k = int(self.support[0])
        ways = math.comb(marked, k) * math.comb(population - marked, drawn - k)
        return self._fraction(ways) / math.comb(population, drawn)

    def _ratio(self, k: int) -> Fraction:
        unmarked_left = self.population - self.marked - self.drawn + k + 1
        return (self.marked - k) * (self.drawn - k) / ((k + 1) * unmarked_left)
