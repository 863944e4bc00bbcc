"""The chance that one uncertain quantity is above others, when they are independent."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.continuous import Continuous
from bayesquiz.grader.core.counting import Counting
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.mixture import Mixture
from bayesquiz.grader.core.normal import Normal
from bayesquiz.grader.core.uniform import Uniform
from bayesquiz.grader.core.univariate import Real, Univariate
from bayesquiz.grader.core.values import listed

MAX_EXACT_TOSSES = 600
"""Betas are compared exactly while the parameters of the rivals add up to no more."""
MAX_COUNTS = 2_000
_MOST_EXACT_COUNTS = 100
_NEGLIGIBLE = 1e-17
_LANDMARKS = (-30, -8, -3, 0, 3, 8, 30)


def chance_above(x: Univariate, y: Univariate) -> Real:
    """P(X > Y). A tie between two counts is not above."""
    if not (isinstance(x, Univariate) and isinstance(y, Univariate)):
        raise ValueError("chance_above compares two distributions of one number; for a fixed value, use .sf(value)")
    x, y = x.in_widest_family(), y.in_widest_family()
    if isinstance(x, Mixture):
        return sum(weight * chance_above(part, y) for weight, part in x.weighted)
    if isinstance(y, Mixture):
        return sum(weight * chance_above(x, part) for weight, part in y.weighted)
    if isinstance(x, Continuous) and isinstance(y, Continuous):
        return _density_above(x, y)
    return _count_above(x, y)


def chance_greatest(quantities: Iterable[Continuous]) -> tuple[Real, ...]:
    """For each quantity, the probability that it is the greatest."""
    given = list(listed(quantities, "distributions, such as [Beta(3, 2), Beta(5, 5)]"))
    densities = [each.in_widest_family() for each in given if isinstance(each, Continuous)]
    if len(given) < 2 or len(densities) < len(given):
        raise ValueError("chance_greatest compares two or more distributions with densities; counts could tie")
    if len(densities) == 2:
        return chance_above(*densities), chance_above(*reversed(densities))
    return tuple([_above_all(own, densities[:at] + densities[at + 1 :]) for at, own in enumerate(densities)])


def chance_rising(first: Continuous, middle: Continuous, last: Continuous) -> float:
    """P(X < Y < Z)."""
    if not all(isinstance(each, Continuous) for each in (first, middle, last)):
        raise ValueError("chance_rising orders three distributions with densities; for two, use chance_above")
    return _integrated(middle, [first], above=[last])


def _density_above(x: Continuous, y: Continuous) -> Real:
    if x == y:
        return Fraction(1, 2)
    match x, y:
        case Normal(), Normal():
            return Normal(x.mean - y.mean, x.variance + y.variance).sf(0)
        case Gamma(), Gamma():
            # With each scaled to a rate of 1, X's share of their sum is a Beta.
            return Beta(x.shape, y.shape).sf(x.rate / (x.rate + y.rate))
        case Beta(), Beta() if _are_whole_betas([x]) and not _are_whole_betas([y]):
            return 1 - _beta_above_all(y, [x])
        case _ if (flat := _as_uniform(x)) and (other := _as_uniform(y)):
            return (_area_under_cdf(other, flat.high) - _area_under_cdf(other, flat.low)) / flat.width
    return _above_all(x, [y])


def _as_uniform(density: Continuous) -> Uniform | None:
    return density if isinstance(density, Uniform) else Uniform(0, 1) if density == Beta(1, 1) else None


def _area_under_cdf(flat: Uniform, up_to: Fraction) -> Fraction:
    return flat.width * flat.cdf(up_to) ** 2 / 2 + max(up_to, flat.high) - flat.high


def _above_all(own: Continuous, rivals: Sequence[Continuous]) -> Real:
    betas = [rival for rival in rivals if isinstance(rival, Beta)]
    if isinstance(own, Beta) and len(betas) == len(rivals) and _are_whole_betas(betas):
        return _beta_above_all(own, betas)
    return _integrated(own, rivals)


def _are_whole_betas(betas: Sequence[Beta]) -> bool:
    parameters = [each for beta in betas for each in (beta.alpha, beta.beta)]
    return all(each.denominator == 1 for each in parameters) and sum(parameters) <= MAX_EXACT_TOSSES


def _beta_above_all(own: Beta, rivals: Sequence[Beta]) -> Fraction:
    """A Beta(α, β) is below θ as often as α + β - 1 tosses of a θ-coin give at least α heads."""
    tosses, sequences = 0, {0: 1}
    for rival in rivals:
        more = int(rival.alpha + rival.beta) - 1
        enough = [(heads, math.comb(more, heads)) for heads in range(int(rival.alpha), more + 1)]
        longer: dict[int, int] = {}
        for before, count in sequences.items():
            for heads, ways in enough:
                longer[before + heads] = longer.get(before + heads, 0) + count * ways
        tosses, sequences = tosses + more, longer
    each = own.evidence(heads=tosses)
    chance = each
    for heads in range(tosses - 1, min(sequences) - 1, -1):
        each *= (own.beta + tosses - heads - 1) / (own.alpha + heads)
        chance += sequences[heads] * each
    return chance


def _integrated(own: Continuous, rivals: Sequence[Continuous], above: Sequence[Continuous] = ()) -> float:
    """The chance that the rivals are below it, and any others `above` it.

    In stretches that end near every hump and edge, so that none can hide between the points that are tried.
    """
    from scipy.integrate import quad

    density, (low, high) = own.float_pdf(), own.support
    humps = [hump for each in (own, *rivals, *above) for hump in each.humps()]
    stops = {hump.top + distance * hump.spread for hump in humps for distance in _LANDMARKS}
    stops.update(corner for each in (own, *rivals, *above) for corner in each.corners)
    stops.update(end for rival in (*rivals, *above) for end in rival.support)

    def wins_at(x: float) -> float:
        if not low < x < high:
            return 0
        return density(x) * math.prod([each.float_cdf(x) for each in rivals] + [each.float_sf(x) for each in above])

    stretches = pairwise([low, *sorted(stop for stop in stops if low < stop < high), high])
    pieces = [quad(wins_at, *ends, epsabs=1e-200, epsrel=1e-10, full_output=True)[:2] for ends in stretches]
    chance, error = map(math.fsum, zip(*pieces, strict=True))
    if not error <= chance * 1e-6:
        raise ValueError("the numbers are too extreme for this to be worked out in floats")
    return min(chance, 1.0)


def _count_above(x: Univariate, y: Univariate) -> Real:
    """A sum over the values of whichever count has fewer."""
    counts = [(_values(each), each) for each in (x, y) if isinstance(each, Counting)]
    values, count = min(counts, key=lambda pair: len(pair[0]))
    if len(values) > MAX_COUNTS:
        raise ValueError(f"counts can be compared if one of them keeps within {MAX_COUNTS:,} values")
    is_exact = len(values) <= _MOST_EXACT_COUNTS and count.support[1] < math.inf
    tie = int(isinstance(y, Counting))
    above, below = (x.sf, y.cdf) if is_exact else (x.float_sf, y.float_cdf)
    return sum(count.pmf(k) * (above(k) if count is y else below(k - tie)) for k in values)


def _values(count: Counting) -> range:
    """All of its values, short of an endless tail that adds nothing to a float."""
    least, most = count.support
    if most == math.inf:
        most = math.ceil(count.mean) + 1
        while count.sf(most) > _NEGLIGIBLE:
            most += most // 2
    return range(int(least), int(most) + 1)
