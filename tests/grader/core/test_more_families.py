"""Models of data, mixtures and comparisons, against scipy.stats and against counting."""

import math
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from scipy import integrate, stats

from bayesquiz import Beta, Binomial, Exponential, Gamma, Geometric, Mixture, Normal, Poisson, StudentT, Uniform
from bayesquiz.grader.core import (
    BetaBinomial,
    Density,
    Hypergeometric,
    InverseGamma,
    NegativeBinomial,
    Pareto,
    chance_above,
    chance_greatest,
    chance_rising,
)

COUNTS = [
    (Binomial(12, 0.3), stats.binom(12, 0.3)),
    (Binomial(40_000, 0.37), stats.binom(40_000, 0.37)),
    (Poisson(3.5), stats.poisson(3.5)),
    (Poisson(400.5), stats.poisson(400.5)),
    (NegativeBinomial(4, 0.3), stats.nbinom(4, 0.3)),
    (NegativeBinomial(2.5, 0.2), stats.nbinom(2.5, 0.2)),
    (BetaBinomial(40, 2.5, 4), stats.betabinom(40, 2.5, 4)),
    (Hypergeometric(30, 22, 13), stats.hypergeom(30, 22, 13)),
    (Geometric(0.15), stats.geom(0.15)),
    (Geometric("1/9000"), stats.geom(1 / 9000)),
]
DENSITIES = [
    (Exponential(2.5), stats.expon(scale=0.4)),
    (Uniform(-1, 3), stats.uniform(-1, 4)),
    (StudentT(4.5, 1, 2), stats.t(4.5, 1, 2)),
    (Beta(2.5, 7), stats.beta(2.5, 7)),
    (Beta(0.5, 0.5), stats.beta(0.5, 0.5)),
    (Gamma(2.5, 3), stats.gamma(2.5, scale=1 / 3)),
    (Normal(0.5, 0.0001), stats.norm(0.5, 0.01)),
    (InverseGamma(4.5, 3), stats.invgamma(4.5, scale=3)),
    (Pareto(2, 3.5), stats.pareto(3.5, scale=2)),
    (Density([1, 2, 5], [0, 7, 0]), stats.triang(0.25, 1, 4)),
    (Density([0, 1, 3, 4], [0, "1e-400", "1e-400", 0]), stats.trapezoid(0.25, 0.75, 0, 4)),
]


def close(value, rel=1e-8):
    return pytest.approx(value, rel=rel, abs=0)


@pytest.mark.parametrize(("ours", "theirs"), COUNTS + DENSITIES, ids=lambda each: str(each)[:22])
def test_summaries_match_scipy(ours, theirs):
    assert [float(ours.mean), float(ours.variance), float(ours.sd)] == close([*theirs.stats(), theirs.std()])
    shares = [0.003, 0.2, 0.5, 0.93]
    places = [float(x) for x in theirs.ppf(shares)]
    assert [float(ours.quantile(q)) for q in shares] == close(places)
    at = "pmf" if hasattr(ours, "pmf") else "pdf"
    for name in at, "cdf", "sf":
        assert [float(getattr(ours, name)(x)) for x in places] == close(list(getattr(theirs, name)(places)))
    assert float(ours.likelihood(places)) == close(np.prod(getattr(theirs, at)(places)))


def test_counts_are_exact_and_settle_ties():
    runs = list(product([0, 0, 1], repeat=5))
    for k in range(-1, 7):
        assert Binomial(5, "1/3").pmf(k) == F(sum(sum(run) == k for run in runs), len(runs))
        assert Binomial(5, "1/3").cdf(k + 0.5) == F(sum(sum(run) <= k for run in runs), len(runs))
    assert Geometric("1/3").sf(5) == F(sum(1 not in run for run in runs), len(runs))
    assert (Binomial(5, 0.5).median, Geometric(0.1).quantile(0.19), Geometric(0.1).quantile(0.190001)) == (2, 2, 3)
    assert (Binomial(6, 0.5).mode, Binomial(3, 1).mode, Binomial(3, 0).mode, Poisson(2.5).mode) == (3, 3, 0, 2)
    assert (Poisson(0).pmf(0), Binomial(3, 1).pmf(3), Binomial(3, 0).pmf(1), Poisson(2).pmf(1.5)) == (1, 1, 0, 0)
    assert (Binomial(3, 1).median, Poisson(0).median, Geometric(1).median) == (3, 0, 1)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Binomial(2.5, 0.5), "whole number"),
        (lambda: Binomial(5, 0.5).mode, "2 and 3 are equally probable"),
        (lambda: Poisson(3).mode, "2 and 3 are equally probable"),
        (lambda: BetaBinomial(3, 1, 1).mode, "no single mode"),
        (lambda: Hypergeometric(5, 6, 2), "too small"),
        (lambda: Pareto(1, 1).mean, "no mean"),
        (lambda: InverseGamma(2, 1).variance, "no finite variance"),
        (lambda: Density([0, 2, 1], [1, 1, 1]), "rising order"),
        (lambda: Density([0, 1], [0, 0]), "above 0"),
        (lambda: Density([0, 1, 2], [2, 0, 1]).hdi(0.5), "several peaks"),
        (lambda: Geometric(0), "positive"),
        (lambda: Uniform(2, 2), "below high"),
        (lambda: StudentT(2).variance, "no finite variance"),
        (lambda: Uniform(0, 2).hdi(0.5), "no single peak"),
        (lambda: Beta(0.5, 0.5).hdi(0.5), "no single peak"),
        (lambda: Mixture([1], [Beta(1, 1), Beta(2, 2)]), "2 weights"),
        (lambda: Mixture([1, 1], [Beta(1, 1), Poisson(2)]), "density"),
        (lambda: Mixture([1, 1], [Beta(1, 1), Gamma(2, 2)]).update(heads=1), "all Betas"),
        (lambda: chance_above(Beta(1, 1), 0.5), "sf"),
        (lambda: chance_greatest([Poisson(1), Poisson(2)]), "could tie"),
    ],
)
def test_what_does_not_exist_is_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


@pytest.mark.parametrize("level", [0.5, 0.66, 0.99])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(Beta(7, 4), stats.beta(7, 4)), (Beta(9, 1.05), stats.beta(9, 1.05)), (Gamma(1.05, 1), stats.gamma(1.05))]
    + [DENSITIES[at] for at in (0, 2, 3, 5, 7, 8, 9)],
)
def test_no_interval_is_narrower_than_the_hdi(ours, theirs, level):
    low, high = map(float, ours.hdi(level))
    assert theirs.cdf(high) - theirs.cdf(low) == close(level)
    below = np.linspace(0, 1 - level, 2001)
    assert high - low <= np.nanmin(theirs.ppf(below + level) - theirs.ppf(below)) + 1e-9


def test_an_hdi_at_an_edge_is_exact():
    assert Beta(2, 1).hdi(0.75) == (F(1, 2), 1)


@pytest.mark.parametrize(
    ("parts", "theirs", "data", "likelihood"),
    [
        (
            [Uniform(0, 1), Beta(20, 9)],
            [stats.beta(1, 1), stats.beta(20, 9)],
            {"heads": 3, "tails": 4},
            lambda x: x**3 * (1 - x) ** 4,
        ),
        (
            [Exponential(1), Gamma(9.5, 2)],
            [stats.expon(), stats.gamma(9.5, scale=0.5)],
            {"total": 7, "exposure": 2},
            lambda x: x**7 * math.exp(-2 * x),
        ),
        (
            [Normal(0, 1), Normal(3, 4)],
            [stats.norm(0, 1), stats.norm(3, 2)],
            {"sample_mean": 2, "n": 4, "noise_variance": 8},
            lambda x: math.exp(-((x - 2) ** 2) / 4),
        ),
    ],
)
def test_a_mixtures_update_is_bayes_rule(parts, theirs, data, likelihood):
    def area(power=0, up_to=None):
        def weight(x):
            return x**power * (3 * theirs[0].pdf(x) + theirs[1].pdf(x)) * likelihood(x)

        low, high = np.clip(theirs[0].support(), -30, 30)
        return integrate.quad(weight, low, high if up_to is None else up_to)[0]

    posterior, whole = Mixture([3, 1], parts).update(**data), area()
    assert float(posterior.mean) == close(area(1) / whole, 1e-6)
    assert float(posterior.variance) == close(area(2) / whole - (area(1) / whole) ** 2, 1e-6)
    assert area(up_to=posterior.quantile(0.3)) / whole == close(0.3, 1e-6)


def test_only_rational_weights_are_fractions():
    assert Mixture([1, 1], [Beta(1, 1), Beta(3, 1)]).update(heads=1).weights == (F(2, 5), F(3, 5))
    normals = Mixture([1, 1], [Normal(0, 1), Normal(3, 1)])
    assert type(normals.update(sample_mean=1, n=1, noise_variance=1).mean) is float


@pytest.mark.parametrize(("x", "y"), list(product(DENSITIES, repeat=2)), ids=lambda pair: str(pair[0])[:16])
def test_any_two_densities_can_be_compared(x, y):
    shares = (np.arange(40_000) + 0.5) / 40_000
    assert float(chance_above(x[0], y[0])) == pytest.approx(y[1].cdf(x[1].ppf(shares[2::5])).mean(), abs=2e-4)


def test_comparisons_are_exact_where_they_can_be():
    # Beta(k, 1) is the greatest of k uniform numbers, and any of all the numbers is as likely to be the greatest.
    assert chance_greatest([Beta(2, 1), Uniform(0, 1), Beta(4, 1)]) == (F(2, 7), F(1, 7), F(4, 7))
    assert chance_above(Beta(1, 1), Beta(0.5, 2)) == 1 - F(1, 5)
    assert chance_above(Exponential(2), Exponential(5)) == F(5, 7)
    assert chance_above(Uniform(0, 2), Uniform(0, 1)) == F(3, 4)
    assert chance_above(Mixture([1, 3], [Uniform(5, 6), Uniform(0, 1)]), Beta(1, 1)) == F(5, 8)
    tosses = list(product([0, 1], repeat=5))
    assert chance_above(Binomial(2, 0.5), Binomial(3, 0.5)) == F(sum(sum(t[:2]) > sum(t[2:]) for t in tosses), 32)


def test_counts_are_compared_without_their_ties():
    assert chance_above(Poisson(3), Poisson(4.5)) == close(stats.skellam(3, 4.5).sf(0))
    fewer, more = stats.binom(900, 0.4), stats.binom(1500, 0.37)
    assert chance_above(Binomial(1500, 0.37), Binomial(900, 0.4)) == close(fewer.pmf(range(901)) @ more.sf(range(901)))
    assert chance_above(Binomial(900, 0.4), Binomial(1500, 0.37)) == close(
        fewer.pmf(range(901)) @ more.cdf(range(-1, 900))
    )
    assert chance_above(Poisson(2), Uniform(0, 1)) == close(1 - math.exp(-2))
    assert chance_above(Uniform(0, 1), Poisson(2)) == close(math.exp(-2))


def test_the_integral_agrees_with_the_exact_sum_far_into_the_tail():
    exact = chance_above(Beta(10, 90), Beta(80, 20))
    assert exact < 1e-20
    assert chance_above(Beta("10.000000001", 90), Beta("80.000000001", 20)) == close(float(exact), 1e-6)
    assert sum(chance_greatest([Beta(900, 100), Normal(0.9, 0.01), Gamma(0.5, 1)])) == close(1)


def test_the_modes_of_the_predictive_counts():
    for ours, theirs in (
        (NegativeBinomial(4, 0.35), stats.nbinom(4, 0.35)),
        (NegativeBinomial(0.5, 0.1), stats.nbinom(0.5, 0.1)),
        (BetaBinomial(40, 2.5, 4), stats.betabinom(40, 2.5, 4)),
        (Hypergeometric(30, 22, 13), stats.hypergeom(30, 22, 13)),
    ):
        assert ours.mode == np.argmax(theirs.pmf(np.arange(60)))


def test_the_chance_of_an_order_is_that_of_two_differences_of_normals():
    # Y - X and Z - Y have variances 5 and 13, and the covariance -4.
    both_above_zero = stats.multivariate_normal([-1, -0.5], [[5, -4], [-4, 13]]).cdf([0, 0])
    assert chance_rising(Normal(0, 1), Normal(1, 4), Normal(1.5, 9)) == close(both_above_zero, 1e-4)


def test_a_density_on_a_fine_grid_compares_as_its_family_does():
    grid = [F(at, 200) for at in range(201)]
    on_grid = Density(grid, [x**8 * (1 - x) ** 4 for x in grid])
    assert chance_above(on_grid, Beta(3, 3)) == close(float(chance_above(Beta(9, 5), Beta(3, 3))), 1e-4)
