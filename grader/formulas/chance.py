"""Random draws that come from a hash, so they are the same on every machine and in every version of Python."""

import math
from collections.abc import Callable, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import Any, TypeVar

from bayesquiz.grader.core import Continuous, Counting, Discrete, Mixture
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.formulas.cost import TooCostly, spend
from bayesquiz.grader.formulas.functions import length, round_to_places
from bayesquiz.grader.formulas.values import Misuse, Vector, adopt, as_list, sort_of, whole

T = TypeVar("T")

_SPARE = 1 << 64
"""Unused range kept in hand, which makes the bias of taking a remainder negligible."""
_SHARES = 1 << 32
"""A draw from a distribution is one of so many evenly spaced quantiles. Changing this would change every such draw."""
_WORK_OF_A_DRAW = 30


class Chance:
    """A stream of draws, named by any words: a seed, a student, an exercise."""

    __slots__ = ("_digest", "_pool", "_range")

    def __init__(self, *words: str) -> None:
        self._digest = "\x1f".join(words).encode("utf-8", "replace")
        self._pool, self._range = 0, 1

    def below(self, count: int) -> int:
        if count < 1:
            raise ValueError("there is nothing to draw from")
        if count > _SPARE:
            raise TooCostly("a draw has more than 2**64 possible values")
        if self._range < count * _SPARE:
            self._digest = blake2b(self._digest).digest()
            self._pool, self._range = int.from_bytes(self._digest), 1 << 512
        self._range //= count
        self._pool, drawn = divmod(self._pool, count)
        return drawn

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in range(count)]


def _integer(chance: Chance, low: Any, high: Any, step: Any = Q(1)) -> Q:  # noqa: B008
    first, stride = whole(low, "integer's lower end"), whole(step, "integer's step")
    if stride == 0:
        raise ValueError("integer's step cannot be 0")
    if high < first:
        raise ValueError(f"there is no whole number from {low} up to {high}")
    return Q(first + stride * chance.below((math.floor(high) - first) // stride + 1))


def _pick(chance: Chance, *items: Any) -> Any:
    choices = as_list(items[0]) if len(items) == 1 else items
    return choices[chance.below(len(choices))]


def _sample(chance: Chance, items: Any, count: Any = None) -> Vector:
    return Vector(chance.sample(as_list(items), len(items) if count is None else length(count)))


def _sequence(chance: Chance, items: Any, count: Any) -> Vector:
    return Vector(_pick(chance, items) for _ in range(length(count)))


def _draw(chance: Chance, distribution: Any, count: Any = None, *, places: Any = None) -> Any:
    """So many independent values, or one. A list of distributions gives one value from each."""
    if count is not None:
        if type(distribution) is Vector:
            raise Misuse("draw() gives one value from each of a list of distributions, so it takes no count")
        distribution = Vector((distribution,) * length(count))
    if type(distribution) is Vector:
        return Vector(_draw_one(chance, each, places) for each in distribution)
    return _draw_one(chance, distribution, places)


def _draw_one(chance: Chance, distribution: Any, places: Any) -> Any:
    """The quantile of a uniform draw. Rounding removes the last figures, in which computers can differ."""
    spend(_WORK_OF_A_DRAW)
    share = Q(2 * chance.below(_SHARES) + 1, 2 * _SHARES)
    if isinstance(distribution, Discrete):
        return next(
            name for name, below in zip(distribution, accumulate(distribution.values()), strict=True) if below >= share
        )
    if isinstance(distribution, Mixture):
        component = _draw_one(chance, Discrete(dict(enumerate(distribution.weights))), None)
        return _draw_one(chance, distribution.components[component], places)
    if isinstance(distribution, Counting):
        return adopt(distribution.quantile(share))
    if not isinstance(distribution, Continuous):
        raise Misuse(f"draw() needs a distribution of one number or a Discrete, not {sort_of(distribution)}")
    if places is None:
        raise Misuse("a draw from a density must be rounded; write it like draw(Normal(0, 1), 10, places=2)")
    return round_to_places(as_rational(distribution.quantile(share)), places)


DRAWS: dict[str, Callable[..., Any]] = {
    "draw": _draw,
    "integer": _integer,
    "pick": _pick,
    "sample": _sample,
    "sequence": _sequence,
    "shuffle": _sample,
}
