"""Templates about the other conjugate priors."""

import numpy as np
from scipy import stats

from support.key_routes.registry import route
from support.probability import Curve, column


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

    posterior = Curve(lambda x: prior(x) * likelihood(x), -50, 90)
    predictive = Curve(
        lambda y: stats.norm.pdf(np.c_[y], posterior.x, d.noise_variance**0.5) @ posterior.mass, -90, 130
    )
    return {
        "prior_precision": 1 / Curve(prior, -50, 90).variance,
        "data_precision": 1 / Curve(likelihood, -50, 90).variance,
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
