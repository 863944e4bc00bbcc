"""Templates about a proportion with a Beta prior."""

from fractions import Fraction as F
from math import ceil, floor, prod, sqrt

from solvers.working import parameters, solver, weighted_sum


@solver
def agree_or_disagree(d, s):
    s.blank("prior_mean", d.alpha / (d.alpha + d.beta))
    a, b = parameters(d, s, d.heads, d.tails)
    s.blank("mean", a / (a + b))
    excess = d.alpha + d.beta - d.heads - d.tails
    s.choice("heavier", "prior" if excess > 0 else "data" if excess < 0 else "neither")
    falls = d.target <= (d.alpha + d.heads) / (d.alpha + d.beta + d.heads + d.tails)
    s.count("more", floor((a / d.target if falls else b / (1 - d.target)) - a - b) + 1)


@solver
def beta_posterior(d, s):
    parameters(d, s, d.heads, d.tails)


@solver
def beta_prediction(d, s):
    s.blank("before", d.alpha / (d.alpha + d.beta))
    a, b = parameters(d, s, d.heads, d.tails)
    chance = s.blank("next", a / (a + b))
    s.blank("streak", chance * prod(s.step((a + k) / (a + b + k)) for k in range(1, int(d.run))))
    s.blank("mixed", 2 * chance * s.step(b / (a + b + 1)))


@solver
def choose_a_prior(d, s):
    s.choice("shape", "ABCD"[d.plots.index(d.hunch.name)])
    alpha = s.count("alpha", d.mean * d.strength)
    s.count("beta", d.strength - alpha)
    s.choice("effect", d.change.fields["effect"])


@solver
def concepts(d, s):
    names = "approach", "support", "evidence", "conjugacy", "flat"
    for name, option in zip(
        names, ("distribution", "impossible_values", "constant", "same_family", "map_is_ml"), strict=True
    ):
        s.choice(name, option)


@solver
def credible_interval(d, s):
    a = s.count("a", d.alpha + d.heads)
    below = s.step(d.threshold ** float(a))
    s.blank("tail", below if d.side == "below" else 1 - below)
    tail = s.blank("each_tail", (1 - d.level) / 2)
    root = float(s.step(1 / a))
    s.blank("lower", float(tail) ** root)
    s.blank("upper", float(1 - tail) ** root)
    total = d.later_a + d.later_b
    sd = s.blank("later_sd", sqrt(s.step(d.later_a * d.later_b / (total**2 * (total + 1)))))
    mean, margin = s.step(d.later_a / total), s.step(F("1.96") * sd)
    s.blank("later_lower", mean - margin)
    s.blank("later_upper", mean + margin)


@solver
def ghost_data(d, s):
    scale = {who: d.factor if d.stronger.lower() == who else 1 for who in ("ana", "ben")}
    ghosts = {who: s.count(f"ghosts_{who}", scale[who] * (d.alpha + d.beta)) for who in scale}
    means = {
        who: s.blank(f"mean_{who}", (scale[who] * d.alpha + d.heads) / (ghosts[who] + d.heads + d.tails))
        for who in scale
    }
    s.choice("moves", max(means, key=lambda who: abs(means[who] - d.alpha / (d.alpha + d.beta))))


@solver
def little_data(d, s):
    heads = d.tosses if d.side == "successes" else 0
    s.blank("ml", heads / d.tosses)
    a, b = parameters(d, s, heads, d.tosses - heads)
    s.blank("mean", a / (a + b))
    s.blank("map", (a - 1) / (a + b - 2))
    s.count("run", ceil((d.beta if heads else d.alpha) / d.gap - d.alpha - d.beta))


@solver
def mean_and_map(d, s):
    a, b = parameters(d, s, d.heads, d.tails)
    s.blank("mean", a / (a + b))
    s.blank("map", (a - 1) / (a + b - 2))
    s.blank("ml", d.heads / (d.heads + d.tails))


@solver
def posterior_spread(d, s):
    def variance(a, b):
        return a * b / ((a + b) ** 2 * (a + b + 1))

    s.blank("sd", sqrt(s.blank("variance", variance(*parameters(d, s, d.heads, d.tails)))))
    s.blank("sd_more", sqrt(s.step(variance(d.alpha + d.factor * d.heads, d.beta + d.factor * d.tails))))


@solver
def weighted_average(d, s):
    strength = d.alpha + d.beta
    means = s.blank("prior_mean", d.alpha / strength), s.blank("ml", d.heads / d.tosses)
    weight = s.blank("weight", strength / (strength + d.tosses))
    s.blank("mean", weighted_sum(s, (weight, 1 - weight), means))
    s.count("needed", ceil(strength / d.target - strength))
