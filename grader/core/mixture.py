"""Belief that is shared between several densities, such as "fair, or else biased"."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, runtime_checkable

from bayesquiz.grader.core.continuous import SUMMARIES, WORK_OF_A_SEARCH, Continuous, Hump
from bayesquiz.grader.core.univariate import Real
from bayesquiz.grader.core.values import Number, listed, non_negative, proportion


@runtime_checkable
class _Conjugate(Protocol):
    @property
    def weigh(self) -> Callable[..., tuple[Continuous, Real]]: ...


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Mixture(Continuous):
    """A weighted average of densities, made from weights in any scale."""

    weights: tuple[Real, ...]
    components: tuple[Continuous, ...]

    parameters = ("weights", "components")
    template_members = (*(name for name in SUMMARIES if name not in ("mode", "hdi")), *parameters, "update")
    charged_by_count = ("update",)
    takes_lists = True

    def __init__(self, weights: Iterable[Number], components: Iterable[Continuous]) -> None:
        shares = [non_negative(weight, "a weight") for weight in listed(weights, "weights, such as [3, 1]")]
        parts = tuple(listed(components, "distributions, such as [Beta(1, 1), Beta(9, 9)]"))
        if not all(isinstance(part, Continuous) for part in parts):
            raise ValueError("each component of a mixture must have a density, as a Beta or a Normal has")
        if len(shares) != len(parts):
            raise ValueError(f"expected {len(parts)} weights, one for each component, not {len(shares)}")
        self._fill(shares, parts)

    def _fill(self, weights: Iterable[Real], components: tuple[Continuous, ...]) -> None:
        shares = list(weights)
        if not (total := sum(shares)):
            raise ValueError("at least one component needs a weight above 0")
        object.__setattr__(self, "weights", tuple([share / total for share in shares]))
        object.__setattr__(self, "components", components)

    def update(self, **data: Number) -> "Mixture":
        """Each component is updated by its family's rule, and gains weight as far as it predicted the data."""
        widened = [part.in_widest_family() for part in self.components]
        priors = [part for part in widened if isinstance(part, _Conjugate) and type(part) is type(widened[0])]
        if len(priors) < len(widened):
            raise ValueError("a mixture can be updated if its components are all Betas, all Gammas or all Normals")
        posteriors, evidence = zip(*(part.weigh(**data) for part in priors), strict=True)
        # Not through the constructor, which would pass off an irrational weight as a fraction.
        posterior = object.__new__(Mixture)
        posterior._fill((weight * each for weight, each in zip(self.weights, evidence, strict=True)), posteriors)
        return posterior

    @property
    def weighted(self) -> list[tuple[Real, Continuous]]:
        """The components that have any weight, each after its weight."""
        return [(weight, part) for weight, part in zip(self.weights, self.components, strict=True) if weight]

    def _average(self, of: Callable[[Continuous], Real]) -> Real:
        return sum(weight * of(part) for weight, part in self.weighted)

    @property
    def support(self) -> tuple[float, float]:
        lows, highs = zip(*(part.support for _, part in self.weighted), strict=True)
        return min(lows), max(highs)

    @property
    def mean(self) -> Real:
        return self._average(lambda part: part.mean)

    @property
    def variance(self) -> Real:
        mean = self.mean
        return self._average(lambda part: part.variance + (part.mean - mean) ** 2)

    def pdf(self, x: Number) -> Real:
        return self._average(lambda part: part.pdf(x))

    def cdf(self, x: Number) -> Real:
        return self._average(lambda part: part.cdf(x))

    def sf(self, x: Number) -> Real:
        return self._average(lambda part: part.sf(x))

    def float_cdf(self, x: float) -> float:
        return float(self._average(lambda part: part.float_cdf(x)))

    def float_pdf(self) -> Callable[[float], float]:
        densities = [(float(weight), part.float_pdf()) for weight, part in self.weighted]
        return lambda x: sum([weight * density(x) for weight, density in densities])

    def humps(self) -> list[Hump]:
        return [hump for _, part in self.weighted for hump in part.humps()]

    def hump(self) -> Hump:
        density = self.float_pdf()
        return max(self.humps(), key=lambda hump: density(hump.top))

    def quantile(self, q: Number) -> Real:
        """It lies between the least and the greatest of the components' own."""
        from scipy.optimize import brentq

        share = proportion(q, "q")
        ends = [part.quantile(share) for _, part in self.weighted]
        low, high = min(ends), max(ends)

        def excess(x: float) -> float:
            return self.float_cdf(x) - float(share)

        if share == 1 or low == high:
            return high
        if not share or excess(float(low)) >= 0:
            return low
        if excess(float(high)) <= 0:
            return high
        return float(brentq(excess, float(low), float(high), xtol=math.ulp(0), rtol=1e-14, maxiter=1000))

    def work(self, method: str, *args: object) -> float:
        searches = {"quantile": 1, "interval": 2}.get(method, 0)
        return (searches * WORK_OF_A_SEARCH / 2 + Continuous.work(self, method, *args) + 10) * len(self.humps())

    def __repr__(self) -> str:
        weights = [str(weight) if isinstance(weight, Fraction) else weight for weight in self.weights]
        return f"Mixture({weights}, {list(self.components)})"

    def _repr_latex_(self) -> str:
        terms = (rf"{float(weight):.3g}\,{part._repr_latex_().strip('$')}" for weight, part in self.weighted)
        return f"${' + '.join(terms)}$"
