"""Odds and Bayes factors: posterior odds = prior odds × Bayes factor."""

from fractions import Fraction

from bayesquiz.grader.core.values import Number, non_negative, proportion


def odds(p: Number) -> Fraction:
    """The odds in favour of an event of probability p: p / (1 - p)."""
    p = proportion(p, "a probability")
    if p == 1:
        raise ValueError("a probability of 1 has no finite odds")
    return p / (1 - p)


def probability(odds: Number) -> Fraction:
    """The probability of an event with these odds in favour: odds / (1 + odds)."""
    odds = non_negative(odds, "odds")
    return odds / (1 + odds)


def bayes_factor(likelihood: Number, alternative: Number) -> Fraction:
    """How many times as probable the data are under one hypothesis as under the alternative."""
    below = non_negative(alternative, "a likelihood")
    if not below:
        raise ValueError("the data are impossible under the alternative, so there is no finite Bayes factor")
    return non_negative(likelihood, "a likelihood") / below
