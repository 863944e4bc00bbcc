"""Distributions and their updates: frozen, exact and free of I/O."""

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.dirichlet import Dirichlet
from bayesquiz.grader.core.discrete import Discrete, UpdateTable
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.normal import Normal
from bayesquiz.grader.core.ratios import bayes_factor, odds, probability
from bayesquiz.grader.core.values import exact

__all__ = [
    "Beta",
    "Dirichlet",
    "Discrete",
    "Gamma",
    "Normal",
    "UpdateTable",
    "bayes_factor",
    "exact",
    "odds",
    "probability",
]
