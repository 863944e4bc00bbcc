"""Templates from the second half of a course: likelihoods, priors, decisions and larger models."""

from fractions import Fraction

import numpy as np
from scipy import optimize, stats

from support.key_routes.registry import route
from support.probability import Curve, Outcomes, coin, column, two_clues


@route
def maximum_likelihood(d):
    times, ends = np.array(d.times, float), np.arange(1, 999) / 10
    _, scale = stats.expon.fit(times, floc=0)
    return {
        "total": -stats.expon.logpdf(times).sum(),
        "rate": 1 / scale,
        "longer": stats.expon.sf(d.limit, scale=scale),
        "upper": ends[stats.uniform.pdf(np.c_[times], 0, ends).prod(axis=0).argmax()],
        "best": stats.expon.logpdf(times, scale=scale).sum(),
    }


@route
def prior_from_moments(d):
    def matching(family, mean, sd):
        def misfit(logs):
            return np.log(np.array(family(*np.exp(logs))) / [float(mean), float(sd) ** 2])

        return np.exp(optimize.fsolve(misfit, [1, 1], xtol=1e-11))

    alpha, beta = matching(stats.beta.stats, d.mean, d.sd)
    shape, rate = matching(lambda shape, rate: stats.gamma.stats(shape, scale=1 / rate), d.count_mean, d.count_sd)
    return {"strength": alpha + beta, "alpha": alpha, "beta": beta, "rate": rate, "shape": shape}


@route
def joint_table(d):
    rows = enumerate([d.top, d.bottom])
    people = [(row, at + 1) for row, counts in rows for at, count in enumerate(counts) for _ in range(count)]
    chance = Outcomes((Fraction(1, len(people)), person) for person in people).chance
    claim, clue = (lambda row, _: row == 0), (lambda _, at: at == d.focus)
    return {
        "joint": chance(lambda *facts: claim(*facts) and clue(*facts)),
        "prior": chance(claim),
        "evidence": chance(clue),
        "likelihood": chance(clue, claim),
        "posterior": chance(claim, clue),
        "effect": "raises" if chance(clue, claim) > chance(clue) else "lowers",
    }


@route
def naive_bayes(d):
    first, second = (
        np.array([coin(1, 1, k, n - k).mean for k, n in zip(counts, d.sizes, strict=True)])
        for counts in (d.with_first, d.with_second)
    )
    prior = np.array(d.sizes) / sum(d.sizes)
    return {
        **column("prior", prior),
        **column("first_word", first),
        **column("second_word", second),
        **column("unnormalised", prior * first * second),
        "posterior": np.average([1, 0], weights=prior * first * second),
    }


@route
def expected_loss(d):
    def losses(chance):
        return np.array([[d.remaining, d.cost], [d.damage, 0]]) @ [chance, 1 - chance]

    posterior = two_clues(d.prior, d.chances, d.chances).chance(lambda true, *_: true, lambda _, one, __: one)
    acting, waiting = losses(posterior)
    return {
        "posterior": posterior,
        "loss_acting": acting,
        "loss_waiting": waiting,
        "best": "acting" if acting < waiting else "waiting",
        "threshold": optimize.brentq(lambda chance: np.subtract(*losses(chance)), 0, 1),
    }


@route
def mixture_prior(d):
    def after(weights):
        def prior(x):
            return np.array(weights, float) @ stats.beta.pdf(x, np.c_[d.alphas], np.c_[d.betas])

        return Curve(lambda x: prior(x) * np.prod([x if each == "success" else 1 - x for each in d.results], axis=0))

    low, high, whole = after([1, 0]), after([0, 1]), after([d.weight, 1 - d.weight])
    low_weight = (high.mean - whole.mean) / (high.mean - low.mean)
    return {
        **column("likelihood", [low.area, high.area]),
        **column("posterior", [low_weight, 1 - low_weight]),
        **column("part_mean", [low.mean, high.mean]),
        "mean": whole.mean,
    }


@route
def shrinkage(d):
    def posterior_mean(n, average):
        def density(x):
            return stats.norm.pdf(x, d.centre, d.between) * stats.norm.pdf(average, x, d.within) ** n

        return Curve(density, d.centre - 70, d.centre + 70).mean

    estimates = np.array([posterior_mean(*group) for group in zip(d.sizes, d.averages, strict=True)])
    return {
        **column("weight", (estimates - d.centre) / (np.array(d.averages) - d.centre)),
        **column("estimate", estimates),
        "highest": "ABC"[estimates.argmax()],
    }


@route
def regression_slope(d):
    noise_sd, prior_sd = d.noise_variance**0.5, d.prior_variance**0.5

    def density(slope):
        likelihood = stats.norm.pdf(np.c_[d.ys], np.c_[d.xs] * slope, noise_sd).prod(axis=0)
        return stats.norm.pdf(slope, d.prior_mean, prior_sd) * likelihood

    posterior = Curve(density, d.prior_mean - 14, d.prior_mean + 14)
    second_moment = posterior.average(lambda slope: stats.norm.moment(2, d.new_x * slope, noise_sd))
    return {
        "squares": np.dot(d.xs, d.xs),
        "products": np.dot(d.xs, d.ys),
        "fitted": np.linalg.lstsq(np.c_[d.xs], d.ys, rcond=None)[0][0],
        "variance": posterior.variance,
        "mean": posterior.mean,
        "next_variance": second_moment - (d.new_x * posterior.mean) ** 2,
    }
