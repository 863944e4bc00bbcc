"""Every key, worked out from the drawn values by enumeration, numerical integration or scipy.stats."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from bayesquiz.exercises.loading.bank import bundled
from support.bank import drawn, exercise, keys
from support.marking import deal
from support.probability import Curve, Outcomes, coin, column, tossed, two_clues

ROUTES = {}


def route(function):
    ROUTES[function.__name__.replace("_", "-")] = function
    return function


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
    means = stats.beta.mean(d.alpha + d.heads, d.beta + d.tails + np.arange(2000))
    return {
        **posterior.as_beta,
        "prior_mean": prior.mean,
        "mean": posterior.mean,
        "heavier": min(gaps, key=lambda name: abs(gaps[name])),
        "more": np.argmax(means < float(d.target) - 1e-12),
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
def three_coins(d):
    world = tossed(d.counts, d.chances, 1, (d.side, "heads" if d.side == "tails" else "tails"))

    def data(_, side):
        return side == d.result

    priors = [world.chance(lambda kind, _, own=own: kind == own) for own in range(3)]
    return {**column("prior", priors), **world.table(range(3), data), "evidence": world.chance(data)}


@route
def update_again(d):
    world = tossed([d.of_a, d.coins - d.of_a], d.chances, 3)
    return {
        name: world.chance(lambda kind, *_: kind == 0, lambda _, *shown, n=n: list(shown[:n]) == d.tosses[:n])
        for n, name in enumerate(["prior", "first", "second", "third"])
    }


@route
def next_toss(d):
    world = tossed(d.counts, d.chances, 2)

    def data(_, one, __):
        return one == d.result

    return {
        **{name: key for name, key in world.table(range(3), data).items() if name.startswith("posterior")},
        "before": world.chance(lambda _, one, __: one == "heads"),
        "after": world.chance(lambda _, __, two: two == "heads", data),
    }


@route
def dice(d):
    box = [sides for sides, number in zip(d.sides, d.counts, strict=True) for _ in range(number)]
    world = Outcomes((Fraction(1, len(box) * sides), (sides, face + 1)) for sides in box for face in range(sides))

    def data(_, face):
        return face == d.roll

    return {**world.table(d.sides, data), "evidence": world.chance(data)}


@route
def three_doors(d):
    games = []
    for prize, weight in enumerate(d.weights, 1):
        allowed = sorted({1, 2, 3} - {prize, d.picked})
        for door, chance in zip(allowed, [d.bias, 1 - d.bias] if len(allowed) == 2 else [1], strict=True):
            games.append((Fraction(weight, sum(d.weights)) * chance, (prize, door)))
    world = Outcomes(games)

    def data(_, door):
        return door == d.opened

    table = world.table([1, 2, 3], data)
    lower, higher = (table[f"posterior[{door - 1}]"] for door in (1, 2, 3) if door != d.opened)
    return {**table, "evidence": world.chance(data), "best": "lower_door" if lower > higher else "higher_door"}


@route
def screening_test(d):
    rates = d.sensitivity, d.false_rate
    chance = two_clues(d.base_rate, rates, rates).chance
    return {
        "hits": 10_000 * chance(lambda ill, one, _: ill and one),
        "false_alarms": 10_000 * chance(lambda ill, one, _: one and not ill),
        "evidence": chance(lambda _, one, __: one),
        "posterior": chance(lambda ill, *_: ill, lambda _, one, __: one),
        "retest": chance(lambda ill, *_: ill, lambda _, one, two: one and two),
    }


@route
def odds(d):
    chance, shows = two_clues(d.prior, d.first_chances, d.second_chances).chance, d.second_clue == "present"
    seen = [lambda *_: True, lambda _, one, __: one, lambda _, one, two: one and two == shows]
    beliefs = [chance(lambda true, *_: true, given) for given in seen]
    before, between, after = (belief / (1 - belief) for belief in beliefs)
    return {
        "prior_odds": before,
        "factor": between / before,
        "posterior_odds": between,
        "posterior": beliefs[1],
        "second_factor": after / between,
        "final": beliefs[2],
    }


@route
def grid_prior(d):
    grid, prior = np.array(d.grid, float), np.array(d.weights) / sum(d.weights)
    likelihood = stats.binom.pmf(d.heads, d.tosses, grid)
    joint = prior * likelihood
    return {
        **column("likelihood", likelihood),
        **column("unnormalised", joint),
        **column("posterior", joint / joint.sum()),
        "mean": np.average(grid, weights=joint),
    }


@route
def fair_or_not(d):
    fair, biased = stats.binom.pmf(d.heads, d.tosses, 0.5), coin(d.shape, d.shape, d.heads, d.tosses - d.heads).area
    return {
        "orders": sum(sequence.bit_count() == d.heads for sequence in range(2**d.tosses)),
        "if_fair": fair,
        "if_biased": biased,
        "factor": fair / biased,
        "prior_odds": d.prior / (1 - d.prior),
        "posterior": d.prior * fair / (d.prior * fair + (1 - d.prior) * biased),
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


@route
def gamma_poisson(d):
    def prior(x):
        return stats.gamma.pdf(x, d.shape, scale=1 / d.rate)

    posterior = Curve(lambda x: prior(x) * stats.poisson.pmf(np.c_[d.counts], x).prod(axis=0), high=40)
    return {
        "prior_mean": Curve(prior, high=40).mean,
        "a": posterior.mean**2 / posterior.variance,
        "b": posterior.mean / posterior.variance,
        "mean": posterior.mean,
        "variance": posterior.variance,
        "quiet": posterior.average(lambda x: stats.poisson.pmf(0, x)),
    }


@route
def normal_normal(d):
    # Any sample with the right average will do.
    sample = np.c_[d.sample_mean + np.linspace(-1, 1, d.n)]

    def prior(x):
        return stats.norm.pdf(x, d.prior_mean, d.prior_variance**0.5)

    def likelihood(x):
        return stats.norm.pdf(sample, x, d.noise_variance**0.5).prod(axis=0)

    posterior = Curve(lambda x: prior(x) * likelihood(x), -60, 70)
    predictive = Curve(
        lambda y: stats.norm.pdf(np.c_[y], posterior.x, d.noise_variance**0.5) @ posterior.mass, -99, 110
    )
    return {
        "prior_precision": 1 / Curve(prior, -60, 70).variance,
        "data_precision": 1 / Curve(likelihood, -60, 70).variance,
        "variance": posterior.variance,
        "mean": posterior.mean,
        "next_variance": predictive.variance,
    }


@route
def dirichlet(d):
    # The square is mapped onto the triangle of possible probabilities.
    nodes, weights = np.polynomial.legendre.leggauss(40)
    u, v = np.meshgrid((nodes + 1) / 2, (nodes + 1) / 2)
    thetas = np.array([u, (1 - u) * v, (1 - u) * (1 - v)]).reshape(3, -1)
    mass = stats.dirichlet.pdf(thetas, d.alphas) * stats.multinomial.pmf(d.counts, sum(d.counts), thetas.T)
    mass *= (np.outer(weights, weights) * (1 - u)).ravel()
    means, squares = (np.average(thetas**power, axis=1, weights=mass) for power in (1, 2))
    total = means[0] * (1 - means[0]) / (squares[0] - means[0] ** 2) - 1
    rest = total * (1 - means[d.focus - 1])
    return {**column("parameter", total * means), "total": total, **column("mean", means), "rest": rest}


@pytest.mark.parametrize("name", bundled())
def test_keys_agree_with_an_independent_route(name):
    for variant in deal(exercise(name), 40):
        values = drawn(variant)
        expected = {
            part: pytest.approx(float(key), rel=1e-6, abs=1e-9) if isinstance(key, float) else key
            for part, key in ROUTES[name](values).items()
        }
        assert keys(variant) == expected, values
