"""Templates from the second half of a course: likelihoods, priors, decisions and larger models."""

from fractions import Fraction as F
from math import exp, log, prod

from solvers.working import solver, updated, weighted_sum


@solver
def maximum_likelihood(d, s):
    n = len(d.times)
    rate = s.blank("rate", n / s.count("total", sum(d.times)))
    s.blank("longer", exp(-s.step(rate * d.limit)))
    s.count("upper", max(d.times))
    s.blank("best", n * s.step(log(rate)) - n)


@solver
def prior_from_moments(d, s):
    strength = s.blank("strength", s.step(d.mean * (1 - d.mean) / d.sd**2) - 1)
    s.blank("alpha", d.mean * strength)
    s.blank("beta", (1 - d.mean) * strength)
    s.blank("shape", d.count_mean * s.blank("rate", d.count_mean / d.count_sd**2))


@solver
def joint_table(d, s):
    at, everyone = int(d.focus) - 1, sum(d.top + d.bottom)
    joint = s.blank("joint", d.top[at] / everyone)
    prior = s.blank("prior", sum(d.top) / everyone)
    evidence = s.blank("evidence", (d.top[at] + d.bottom[at]) / everyone)
    s.blank("likelihood", joint / prior)
    s.choice("effect", "raises" if s.blank("posterior", joint / evidence) > prior else "lowers")


@solver
def naive_bayes(d, s):
    factors = [s.column("prior", [size / sum(d.sizes) for size in d.sizes])]
    for name, counts in (("first_word", d.with_first), ("second_word", d.with_second)):
        factors.append(s.column(name, [(k + 1) / (n + 2) for k, n in zip(counts, d.sizes, strict=True)]))
    scores = s.column("unnormalised", map(prod, zip(*factors, strict=True)))
    s.blank("posterior", scores[0] / s.step(sum(scores)))


@solver
def expected_loss(d, s):
    chance = s.blank("posterior", updated(s, d.prior, *d.chances))
    acting = s.blank("loss_acting", weighted_sum(s, (chance, 1 - chance), (d.remaining, d.cost)))
    s.choice("best", "acting" if acting < s.blank("loss_waiting", chance * d.damage) else "waiting")
    s.blank("threshold", d.cost / (d.damage - d.remaining + d.cost))


@solver
def mixture_prior(d, s):
    chances, means = [], []
    for alpha, beta in zip(d.alphas, d.betas, strict=True):
        counts, chance = {"success": alpha, "failure": beta}, F(1)
        for result in d.results:
            chance *= s.step(counts[result] / sum(counts.values()))
            counts[result] += 1
        chances.append(chance)
        means.append(counts["success"] / sum(counts.values()))
    low, high = s.column("likelihood", chances)
    joint = s.step(d.weight * low), s.step((1 - d.weight) * high)
    total = s.step(sum(joint))
    weights = s.column("posterior", [each / total for each in joint])
    s.blank("mean", weighted_sum(s, weights, s.column("part_mean", means)))


@solver
def shrinkage(d, s):
    weights = s.column("weight", [d.between**2 / (d.between**2 + s.step(d.within**2 / n)) for n in d.sizes])
    shifts = [s.step(weight * (own - d.centre)) for weight, own in zip(weights, d.averages, strict=True)]
    estimates = s.column("estimate", [d.centre + shift for shift in shifts])
    s.choice("highest", "ABC"[estimates.index(max(estimates))])


@solver
def regression_slope(d, s):
    squares = s.count("squares", sum(x * x for x in d.xs))
    products = s.count("products", sum(x * y for x, y in zip(d.xs, d.ys, strict=True)))
    fitted = s.blank("fitted", products / squares)
    prior, data = s.step(1 / d.prior_variance), s.step(squares / d.noise_variance)
    variance = s.blank("variance", 1 / s.step(prior + data))
    s.blank("mean", variance * s.step(prior * d.prior_mean + data * fitted))
    s.blank("next_variance", s.step(d.new_x**2 * variance) + d.noise_variance)
