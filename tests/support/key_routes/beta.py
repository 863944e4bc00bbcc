"""Templates about a proportion with a Beta prior."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from support.key_routes.registry import route
from support.probability import coin


@route
def beta_posterior(d):
    if d.form == "sequence":
        assert sorted(Counter(d.data).values()) == sorted([d.heads, d.tails])
    return coin(d.alpha, d.beta, d.heads, d.tails).as_beta


@route
def mean_and_map(d):
    posterior, likelihood = coin(d.alpha, d.beta, d.heads, d.tails), coin(1, 1, d.heads, d.tails)
    return {**posterior.as_beta, "mean": posterior.mean, "map": posterior.peak, "ml": likelihood.peak}


@route
def ghost_data(d):
    found, moved = {}, {}
    for person in ("ana", "ben"):
        scale = d.factor if d.stronger.lower() == person else 1
        prior, posterior = (coin(scale * d.alpha, scale * d.beta, *data) for data in [(), (d.heads, d.tails)])
        found |= {f"ghosts_{person}": sum(prior.as_beta.values()), f"mean_{person}": posterior.mean}
        moved[person] = abs(posterior.mean - prior.mean)
    return {**found, "moves": max(moved, key=moved.get)}


@route
def choose_a_prior(d):
    alpha = next(alpha for alpha in range(d.strength) if Fraction(alpha, d.strength) == d.mean)
    scales = {"both_up": (2, 2), "both_down": (0.5, 0.5), "alpha_up": (2, 1), "beta_up": (1, 2)}[d.change]
    parameters = np.array([alpha, d.strength - alpha])
    (mean, variance), (new_mean, new_variance) = (stats.beta.stats(*parameters * by) for by in (1, scales))
    if np.isclose(mean, new_mean):
        effect = "narrower" if new_variance < variance else "wider"
    else:
        effect = "higher" if new_mean > mean else "lower"
    return {"shape": "ABCD"[d.plots.index(d.hunch)], "alpha": alpha, "beta": parameters[1], "effect": effect}


@route
def agree_or_disagree(d):
    prior, posterior = coin(d.alpha, d.beta), coin(d.alpha, d.beta, d.heads, d.tails)
    gaps = {"prior": prior.mean - posterior.mean, "data": d.heads / (d.heads + d.tails) - posterior.mean}
    a, b, further, target = d.alpha + d.heads, d.beta + d.tails, np.arange(2000), float(d.target)
    if posterior.mean > target - 1e-9:
        passed = stats.beta.mean(a, b + further) < target - 1e-12
    else:
        passed = stats.beta.mean(a + further, b) > target + 1e-12
    return {
        **posterior.as_beta,
        "prior_mean": prior.mean,
        "mean": posterior.mean,
        "heavier": min(gaps, key=lambda name: abs(gaps[name])),
        "more": np.argmax(passed),
    }


@route
def weighted_average(d):
    data = d.heads, d.tosses - d.heads
    prior, posterior, ml = coin(d.alpha, d.beta), coin(d.alpha, d.beta, *data), coin(1, 1, *data).peak
    # With no successes, the posterior mean is the prior's weight times the prior mean.
    weights = stats.beta.mean(d.alpha, d.beta + np.arange(2000)) / prior.mean
    return {
        "prior_mean": prior.mean,
        "ml": ml,
        "weight": (posterior.mean - ml) / (prior.mean - ml),
        "mean": posterior.mean,
        "needed": np.argmax(weights <= float(d.target) + 1e-12),
    }


@route
def little_data(d):
    heads, tails = (1, 0) if d.side == "successes" else (0, 1)
    data, runs = (heads * d.tosses, tails * d.tosses), np.arange(2000)
    posterior, ml = coin(d.alpha, d.beta, *data), coin(1, 1, *data).peak
    gaps = abs(stats.beta.mean(d.alpha + heads * runs, d.beta + tails * runs) - ml)
    run = np.argmax(gaps <= float(d.gap) + 1e-9)
    return {**posterior.as_beta, "ml": ml, "mean": posterior.mean, "map": posterior.peak, "run": run}


@route
def posterior_spread(d):
    small, large = (coin(d.alpha, d.beta, times * d.heads, times * d.tails) for times in (1, d.factor))
    return {**small.as_beta, "variance": small.variance, "sd": small.variance**0.5, "sd_more": large.variance**0.5}


@route
def beta_prediction(d):
    posterior = coin(d.alpha, d.beta, d.heads, d.tails)
    return {
        **posterior.as_beta,
        "before": coin(d.alpha, d.beta, heads=1).area,
        "next": posterior.mean,
        "streak": posterior.average(lambda x: x**d.run),
        "mixed": posterior.average(lambda x: stats.binom.pmf(1, 2, x)),
    }


@route
def concepts(d):
    assert coin(1, 1, d.heads, d.tails).peak == pytest.approx(d.heads / (d.heads + d.tails))
    assert coin(1, 1, d.heads, d.tails).mean != pytest.approx(d.heads / (d.heads + d.tails))
    return {
        "approach": "distribution",
        "support": "impossible_values",
        "evidence": "constant",
        "conjugacy": "same_family",
        "flat": "map_is_ml",
    }


@route
def credible_interval(d):
    a = coin(d.alpha, 1, d.heads, 0).as_beta["a"]
    first, later = stats.beta(a, 1), stats.beta(d.later_a, d.later_b)
    lower, upper = first.interval(float(d.level))
    later_lower, later_upper = stats.norm.interval(0.95, later.mean(), later.std())
    assert (later_lower, later_upper) == pytest.approx(later.interval(0.95), abs=0.01)
    return {
        "a": a,
        "tail": (first.sf if d.side == "above" else first.cdf)(float(d.threshold)),
        "each_tail": first.cdf(lower),
        "lower": lower,
        "upper": upper,
        "later_sd": later.std(),
        # The question rounds the Normal quantile to 1.96.
        "later_lower": pytest.approx(later_lower, abs=1e-5),
        "later_upper": pytest.approx(later_upper, abs=1e-5),
    }
