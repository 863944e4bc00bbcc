"""Templates whose answers are formulas, distributions, sketches, intervals or the results of a simulation."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from support.bank import PLACES
from support.key_routes.registry import route
from support.probability import Curve, coin


def near(*numbers):
    return pytest.approx([float(number) for number in numbers], rel=1e-6, abs=1e-7)


def relative(heights):
    """As `support.bank.plain` gives a formula that is wanted up to a factor."""
    return near(*heights / heights[0])


def named_beta(curve):
    return {"Beta": near(*curve.as_beta.values())}


def named_gamma(curve):
    return {"Gamma": near(curve.mean**2 / curve.variance, curve.mean / curve.variance)}


def rate_curve(shape, rate, likelihood, high):
    return Curve(lambda x: stats.gamma.pdf(x, shape, scale=1 / rate) * likelihood(x), high=high)


@route
def kernel_and_posterior(d):
    prior, likelihood = stats.beta.pdf(PLACES, d.alpha, d.beta), stats.binom.pmf(d.heads, d.heads + d.tails, PLACES)
    posterior = coin(d.alpha, d.beta, d.heads, d.tails)
    return {
        "prior_kernel": relative(prior),
        "likelihood": relative(likelihood),
        "ml": coin(1, 1, d.heads, d.tails).peak,
        "kernel": relative(posterior.density(PLACES)),
        "posterior": named_beta(posterior),
    }


@route
def sketch_the_posterior(d):
    data = d.heads, d.tosses - d.heads
    posterior = coin(d.alpha, d.beta, *data)
    return {
        "prior_peak": coin(d.alpha, d.beta).peak,
        "ml": coin(1, 1, *data).peak,
        "shape": near(posterior.peak, posterior.variance**0.5),
        "map": posterior.peak,
    }


@route
def derive_the_map(d):
    posterior = coin(d.alpha, d.beta, d.heads, d.tails)
    log_prior = stats.beta.logpdf(PLACES, d.alpha, d.beta)
    log_likelihood = stats.binom.logpmf(d.heads, d.heads + d.tails, PLACES)
    return {
        "mean": posterior.mean,
        "log_prior": near(*log_prior - log_prior[0]),
        "log_likelihood": near(*log_likelihood - log_likelihood[0]),
        "slope": near(*np.log(posterior.density(PLACES + 1e-6) / posterior.density(PLACES - 1e-6)) / 2e-6),
        "map": posterior.peak,
        "later": near(*(coin(d.alpha, d.beta, d.heads + round(10 * place), d.tails).peak for place in PLACES)),
    }


@route
def two_rates(d):
    rows = list(zip(d.successes, d.failures, strict=True))
    first, second = (coin(d.alpha, d.beta, *row) for row in rows)
    gaps, mass = np.subtract.outer(first.x, second.x), np.outer(first.mass, second.mass)
    difference = (gaps * mass).sum()
    return {
        "observed": coin(1, 1, *rows[0]).peak - coin(1, 1, *rows[1]).peak,
        "first": named_beta(first),
        "second": named_beta(second),
        "difference": difference,
        "sd": ((gaps - difference) ** 2 * mass).sum() ** 0.5,
        "higher": first.average(stats.beta(*second.as_beta.values()).cdf),
    }


@route
def any_interval(d):
    share = coin(d.alpha, d.beta, d.heads, d.tails)
    rate = rate_curve(d.shape, d.rate, lambda x: stats.poisson.pmf(d.total, d.periods * x), high=60)

    def by_counting(curve):
        """Both intervals, from a fine grid: the middle of its running total, and its highest points."""
        x = np.linspace(max(0, curve.mean - 9 * curve.variance**0.5), curve.mean + 12 * curve.variance**0.5, 30_000)
        mass = np.nan_to_num(curve.density(x))
        mass, level = mass / mass.sum(), 0.95
        tallest = np.argsort(-mass)
        kept = x[tallest[mass[tallest].cumsum() <= level]]
        middle = np.interp([(1 - level) / 2, (1 + level) / 2], mass.cumsum(), x)
        return [pytest.approx(list(ends), abs=2 * (x[1] - x[0])) for ends in (middle, [kept.min(), kept.max()])]

    middle, narrowest = by_counting(rate)
    return {
        "ml": coin(1, 1, d.heads, d.tails).peak,
        "share_posterior": named_beta(share),
        "share_interval": by_counting(share)[0],
        "rate_ml": Curve(lambda x: stats.poisson.pmf(d.total, d.periods * x), high=30).peak,
        "rate_posterior": named_gamma(rate),
        "rate_interval": middle,
        "narrowest": narrowest,
    }


@route
def simulate_a_posterior(d):
    average = np.mean(d.counts)
    posterior = rate_curve(
        d.shape, d.rate, lambda x: stats.poisson.pmf(np.c_[d.counts], x).prod(axis=0), 3 * average + 2
    )
    return {
        "prior_mean": stats.gamma.mean(d.shape, scale=1 / d.rate),
        "posterior": named_gamma(posterior),
        "above": Curve(posterior.density, float(d.cut), posterior.ends[1]).area / posterior.area,
        "gap": posterior.average(lambda x: 1 / x),
        "busy": posterior.average(lambda x: stats.poisson.sf(d.many - 1, x)),
    }


@route
def metropolis_step(d):
    density, chain, ratios = stats.beta(d.a, d.b).pdf, [Fraction(d.start)], []
    for move, u in zip(d.moves, d.uniforms, strict=True):
        ratios.append(density(float(chain[-1] + move)) / density(float(chain[-1])))
        chain.append(chain[-1] + move * bool(u < ratios[-1]))
    kept = np.arange(d.length)[d.burn_in :]
    return {
        "share": np.mean(kept >= d.length - d.over),
        "ratio": ratios[0],
        "first": chain[1],
        "second_ratio": ratios[1],
        "second": chain[2],
        "diagnosis": d.trace,
    }
