"""Every template of the bank, worked as a student would work it, in formulas that share nothing with the templates.

A solver takes the drawn numbers `d` and a student `s`. `s.blank` writes an answer, `s.count` a whole-number one and
`s.step` a value that nobody asked for; each gives back what the student goes on from.
"""

from fractions import Fraction as F
from math import ceil, comb, floor, prod, sqrt

SOLVERS = {}


def solver(function):
    SOLVERS[function.__name__.replace("_", "-")] = function
    return function


def parameters(d, s, heads, tails):
    return s.count("a", d.alpha + heads), s.count("b", d.beta + tails)


def bayes_table(s, prior, likelihood, *, asks_evidence=True):
    likelihood = s.column("likelihood", likelihood)
    joint = s.column("unnormalised", [p * each for p, each in zip(prior, likelihood, strict=True)])
    evidence = s.blank("evidence", sum(joint)) if asks_evidence else s.step(sum(joint))
    return s.column("posterior", [each / evidence for each in joint])


def shares(weights):
    return [F(weight) / sum(weights) for weight in weights]


def weighted_sum(s, weights, values):
    return sum(s.step(weight * value) for weight, value in zip(weights, values, strict=True))


def updated(s, prior, if_true, if_false):
    top = s.step(prior * if_true)
    return top / s.step(top + s.step((1 - prior) * if_false))


@solver
def agree_or_disagree(d, s):
    s.blank("prior_mean", d.alpha / (d.alpha + d.beta))
    a, b = parameters(d, s, d.heads, d.tails)
    s.blank("mean", a / (a + b))
    excess = d.alpha + d.beta - d.heads - d.tails
    s.choice("heavier", "prior" if excess > 0 else "data" if excess < 0 else "neither")
    s.count("more", floor(a / d.target - a - b) + 1)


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
def dice(d, s):
    bayes_table(s, map(s.step, shares(d.counts)), [1 / sides if d.roll <= sides else F(0) for sides in d.sides])


@solver
def dirichlet(d, s):
    after = [s.count(f"parameter[{at}]", d.alphas[at] + d.counts[at]) for at in range(3)]
    total = s.count("total", sum(after))
    s.column("mean", [each / total for each in after])
    s.count("rest", total - after[int(d.focus) - 1])


@solver
def fair_or_not(d, s):
    n, k = int(d.tosses), int(d.heads)
    orders = s.count("orders", F(comb(n, k)))
    fair = s.blank("if_fair", orders / 2**n)
    tops = [d.shape + at for at in range(k)] + [d.shape + at for at in range(n - k)]
    biased = s.blank("if_biased", orders * s.step(prod(top / (2 * d.shape + at) for at, top in enumerate(tops))))
    factor = s.blank("factor", fair / biased)
    odds = s.step(s.blank("prior_odds", d.prior / (1 - d.prior)) * factor)
    s.blank("posterior", odds / (1 + odds))


@solver
def gamma_poisson(d, s):
    s.blank("prior_mean", d.shape / d.rate)
    a, b = s.count("a", d.shape + sum(d.counts)), s.count("b", d.rate + len(d.counts))
    s.blank("variance", s.blank("mean", a / b) / b)
    s.blank("quiet", s.step(b / (b + 1)) ** a)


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
def grid_prior(d, s):
    n, k = int(d.tosses), int(d.heads)
    likelihood = [comb(n, k) * s.step(theta**k) * s.step((1 - theta) ** (n - k)) for theta in d.grid]
    s.blank("mean", weighted_sum(s, bayes_table(s, shares(d.weights), likelihood, asks_evidence=False), d.grid))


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
def next_toss(d, s):
    prior = list(map(s.step, shares(d.counts)))
    before = s.blank("before", weighted_sum(s, prior, d.chances))
    heads = d.result == "heads"
    joint = [s.step(p * (chance if heads else 1 - chance)) for p, chance in zip(prior, d.chances, strict=True)]
    posterior = s.column("posterior", [each / (before if heads else 1 - before) for each in joint])
    s.blank("after", weighted_sum(s, posterior, d.chances))


@solver
def normal_normal(d, s):
    prior, data = s.blank("prior_precision", 1 / d.prior_variance), s.blank("data_precision", d.n / d.noise_variance)
    variance = s.blank("variance", 1 / s.step(prior + data))
    s.blank("mean", variance * s.step(prior * d.prior_mean + data * d.sample_mean))
    s.blank("next_variance", variance + d.noise_variance)


@solver
def odds(d, s):
    prior = s.blank("prior_odds", d.prior / (1 - d.prior))
    after = s.blank("posterior_odds", prior * s.blank("factor", d.first_chances[0] / d.first_chances[1]))
    s.blank("posterior", after / (1 + after))
    if_true, if_false = (each if d.second_clue == "present" else 1 - each for each in d.second_chances)
    final = s.step(after * s.blank("second_factor", if_true / if_false))
    s.blank("final", final / (1 + final))


@solver
def posterior_spread(d, s):
    def variance(a, b):
        return a * b / ((a + b) ** 2 * (a + b + 1))

    s.blank("sd", sqrt(s.blank("variance", variance(*parameters(d, s, d.heads, d.tails)))))
    s.blank("sd_more", sqrt(s.step(variance(d.alpha + d.factor * d.heads, d.beta + d.factor * d.tails))))


@solver
def screening_test(d, s):
    hits = s.count("hits", 10_000 * d.base_rate * d.sensitivity)
    alarms = s.count("false_alarms", 10_000 * (1 - d.base_rate) * d.false_rate)
    posterior = s.blank("posterior", hits / 10_000 / s.blank("evidence", (hits + alarms) / 10_000))
    s.blank("retest", updated(s, posterior, d.sensitivity, d.false_rate))


@solver
def three_coins(d, s):
    prior = s.column("prior", shares(d.counts))
    bayes_table(s, prior, [chance if d.result == d.side else 1 - chance for chance in d.chances])


@solver
def three_doors(d, s):
    other = 6 - d.picked - d.opened
    if_behind = {d.picked: d.bias if d.opened < other else 1 - d.bias, other: F(1), d.opened: F(0)}
    posterior = bayes_table(s, map(s.step, shares(d.weights)), [if_behind[door] for door in (1, 2, 3)])
    low, high = (posterior[int(door) - 1] for door in sorted([d.picked, other]))
    s.choice("best", "either" if low == high else "lower_door" if low > high else "higher_door")


@solver
def update_again(d, s):
    belief = s.blank("prior", d.of_a / d.coins)
    for name, toss in zip(("first", "second", "third"), d.tosses, strict=True):
        belief = s.blank(name, updated(s, belief, *(each if toss == "heads" else 1 - each for each in d.chances)))


@solver
def weighted_average(d, s):
    strength = d.alpha + d.beta
    means = s.blank("prior_mean", d.alpha / strength), s.blank("ml", d.heads / d.tosses)
    weight = s.blank("weight", strength / (strength + d.tosses))
    s.blank("mean", weighted_sum(s, (weight, 1 - weight), means))
    s.count("needed", ceil(strength / d.target - strength))
