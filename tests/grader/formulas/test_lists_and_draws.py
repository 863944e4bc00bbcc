import re
import statistics
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from bayesquiz.grader.formulas import UNDEFINED, TooCostly, compile_formula, why_undefined
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import Metered

DATA = [3, 8, 1, 1, 12, 5]


def value(formula, row=None):
    known = {"data": compile_formula(str(DATA)).run({}), CHANCE: Chance("a", "seed")}
    with Metered():
        return compile_formula(formula, known, row=row, random=True).run(known)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("mean(data)", statistics.mean(map(F, DATA))),
        ("median(data)", statistics.median(DATA)),
        ("variance(data)", statistics.pvariance(map(F, DATA))),
        ("sample_variance(data)", statistics.variance(map(F, DATA))),
        ("quantile(data, 0.875)", np.quantile(DATA, 0.875)),
        ("running_sum(data)", tuple(np.cumsum(DATA).tolist())),
        ("running_product(data)", tuple(np.cumprod(DATA).tolist())),
        ("data[2:] - data[:-2]", (-2, -7, 11, 4)),
        ("data[::2]", (3, 1, 12)),
        ("where(data, data > 4)", (8, 12, 5)),
        ("column([[1, 2], [3, 4], [5, 6]], -1) * 2", (4, 8, 12)),
        ("Beta(2, 1).pdf([0, 0.25, 1])", (0, F(1, 2), 2)),
        ("Binomial(2, [0, 0.5, 1]).pmf(1)", (0, F(1, 2), 0)),
        ("Beta(1, 1).update(heads=[1, 2], tails=1).mean", (F(1, 2), F(3, 5))),
        ("Uniform(0, [10, 12]).likelihood(data)", (0, F(1, 12**6))),
        ("chance_above(Beta([1, 3], 1), Beta(1, 1))", (F(1, 2), F(3, 4))),
    ],
)
def test_values(formula, expected):
    assert value(formula) == expected


def test_a_tables_cell_takes_its_own_parameter_and_all_the_data():
    assert value("Uniform(0, [10, 12]).likelihood(data)", row=(1, 2)) == F(1, 12**6)
    assert value("data[:2]", row=(1, 2)) == 8


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("data[:7]", "past the end of a list of 6"),
        ("mean([])", "has no mean"),
        ("sample_variance([1])", "has no sample variance"),
        ("column([[1, 2], [3]], 0)", "same length"),
        ("column(data, 0)", "list of rows"),
        ("Poisson([1, 2]).pmf(data)", "lists of 2 and 6"),
        ("Poisson(1).pdf(2)", "has no 'pdf'"),
        ("Binomial(1)", r"like Binomial\(n, p\)"),
        ("draw(Normal(0, 1), 5)", "places=2"),
        ("draw(data)", "needs a distribution"),
    ],
)
def test_misuse_is_explained(formula, cause):
    with pytest.raises(UNDEFINED) as caught:
        value(formula)
    assert re.search(cause, why_undefined(caught.value))


def test_a_long_list_of_searches_is_metered():
    with pytest.raises(TooCostly):
        value("Beta(steps(3, 900), 2).hdi(0.9)")


@pytest.mark.parametrize(
    ("distribution", "cdf"),
    [
        ("Normal(3, 4)", stats.norm(3, 2).cdf),
        ("Beta(2, 5)", stats.beta(2, 5).cdf),
        ("Exponential(2)", stats.expon(scale=0.5).cdf),
        ("Poisson(4)", stats.poisson(4).cdf),
        ("Binomial(9, 0.2)", stats.binom(9, 0.2).cdf),
        ("Geometric(0.3)", stats.geom(0.3).cdf),
        ("Discrete({0: 1, 1: 3})", stats.bernoulli(0.75).cdf),
        ("Mixture([1, 3], Normal([0, 5], 1))", lambda x: (stats.norm.cdf(x) + 3 * stats.norm.cdf(x - 5)) / 4),
    ],
)
def test_draws_follow_their_distribution(distribution, cdf):
    drawn = np.array(value(f"draw({distribution}, 1500, places=4)"), dtype=float)
    assert max(abs((drawn <= x).mean() - cdf(x)) for x in np.unique(drawn)) < 0.05


def test_a_draw_is_the_rounded_quantile_of_the_streams_next_number():
    chance = Chance("a", "seed")
    expected = [f"{stats.norm(mean, 2).ppf((chance.below(2**32) + 0.5) / 2**32):.2f}" for mean in DATA]
    assert value("draw(Normal(data, 4), places=2)") == tuple(map(F, expected))
