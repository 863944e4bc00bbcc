"""Distributions and their updates: frozen, exact and free of I/O."""

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.binomial import Binomial
from bayesquiz.grader.core.comparing import chance_above, chance_greatest, chance_rising
from bayesquiz.grader.core.continuous import Continuous
from bayesquiz.grader.core.counting import Counting
from bayesquiz.grader.core.density import Density
from bayesquiz.grader.core.dirichlet import Dirichlet
from bayesquiz.grader.core.discrete import Discrete, UpdateTable
from bayesquiz.grader.core.distribution import Distribution, Parametric
from bayesquiz.grader.core.exponential import Exponential
from bayesquiz.grader.core.finite_counts import BetaBinomial, Hypergeometric
from bayesquiz.grader.core.gamma import Gamma
from bayesquiz.grader.core.geometric import Geometric
from bayesquiz.grader.core.inverse_gamma import InverseGamma
from bayesquiz.grader.core.mixture import Mixture
from bayesquiz.grader.core.negative_binomial import NegativeBinomial
from bayesquiz.grader.core.normal import Normal
from bayesquiz.grader.core.pareto import Pareto
from bayesquiz.grader.core.poisson import Poisson
from bayesquiz.grader.core.ratios import bayes_factor, odds, probability
from bayesquiz.grader.core.student_t import StudentT
from bayesquiz.grader.core.uniform import Uniform
from bayesquiz.grader.core.univariate import Univariate
from bayesquiz.grader.core.values import exact

DISTRIBUTIONS: list[type[Distribution]] = [
    Beta,
    Dirichlet,
    Discrete,
    Gamma,
    Normal,
    Binomial,
    Exponential,
    Geometric,
    Mixture,
    Poisson,
    StudentT,
    Uniform,
    BetaBinomial,
    Density,
    Hypergeometric,
    InverseGamma,
    NegativeBinomial,
    Pareto,
]
"""The families that templates can use. This is the only place outside its own file that has to name a new one."""

__all__ = ["DISTRIBUTIONS", "Beta", "Continuous", "Dirichlet", "Discrete", "Distribution", "Gamma", "Normal"]
__all__ += ["Parametric", "UpdateTable", "bayes_factor", "exact", "odds", "probability"]
__all__ += ["Binomial", "Exponential", "Geometric", "Mixture", "Poisson", "StudentT", "Uniform"]
__all__ += ["BetaBinomial", "Density", "Hypergeometric", "InverseGamma", "NegativeBinomial", "Pareto"]
__all__ += ["Counting", "Univariate", "chance_above", "chance_greatest", "chance_rising"]
