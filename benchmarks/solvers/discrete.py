"""Templates with a few rival hypotheses."""

from fractions import Fraction as F
from math import comb, prod

from solvers.working import bayes_table, shares, solver, updated, weighted_sum


@solver
def dice(d, s):
    bayes_table(s, map(s.step, shares(d.counts)), [1 / sides if d.roll <= sides else F(0) for sides in d.sides])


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
def grid_prior(d, s):
    n, k = int(d.tosses), int(d.heads)
    likelihood = [comb(n, k) * s.step(theta**k) * s.step((1 - theta) ** (n - k)) for theta in d.grid]
    s.blank("mean", weighted_sum(s, bayes_table(s, shares(d.weights), likelihood, asks_evidence=False), d.grid))


@solver
def next_toss(d, s):
    prior = list(map(s.step, shares(d.counts)))
    before = s.blank("before", weighted_sum(s, prior, d.chances))
    heads = d.result == "heads"
    joint = [s.step(p * (chance if heads else 1 - chance)) for p, chance in zip(prior, d.chances, strict=True)]
    posterior = s.column("posterior", [each / (before if heads else 1 - before) for each in joint])
    s.blank("after", weighted_sum(s, posterior, d.chances))


@solver
def odds(d, s):
    prior = s.blank("prior_odds", d.prior / (1 - d.prior))
    after = s.blank("posterior_odds", prior * s.blank("factor", d.first_chances[0] / d.first_chances[1]))
    s.blank("posterior", after / (1 + after))
    if_true, if_false = (each if d.second_clue == "present" else 1 - each for each in d.second_chances)
    final = s.step(after * s.blank("second_factor", if_true / if_false))
    s.blank("final", final / (1 + final))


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
