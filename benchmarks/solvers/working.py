"""The list of solvers, and working that several of them share."""

from fractions import Fraction as F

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
