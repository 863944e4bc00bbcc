import doctest
import math
import re
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from scipy import integrate, stats

from bayesquiz.grader.core import Beta, Dirichlet, Discrete, Gamma, Normal, bayes_factor, odds, probability

wholes = st.integers(1, 60)
parameters = wholes | st.builds(F, st.integers(1, 200), st.sampled_from([2, 3, 4]))
counts = st.integers(0, 30)
chances = st.builds(F, st.integers(1, 99), st.just(100))
twins = st.one_of(
    st.builds(lambda a, b: (Beta(a, b), stats.beta(float(a), float(b))), parameters, parameters),
    st.builds(lambda a, b: (Gamma(a, b), stats.gamma(float(a), scale=1 / float(b))), parameters, parameters),
    st.builds(lambda a, b: (Normal(a - 9, b), stats.norm(float(a) - 9, math.sqrt(b))), parameters, parameters),
)


def close(value):
    return pytest.approx(value, rel=1e-8, abs=1e-300)


@given(twins, chances)
def test_summaries_agree_with_scipy(pair, p):
    ours, theirs = pair
    x = float(p)
    assert [ours.mean, ours.variance, ours.sd] == close([theirs.mean(), theirs.var(), theirs.std()])
    assert [ours.pdf(p), ours.cdf(p), ours.sf(p)] == close([theirs.pdf(x), theirs.cdf(x), theirs.sf(x)])
    assert ours.float_pdf()(x) == close(theirs.pdf(x))
    assert [ours.median, ours.quantile(p)] == close([theirs.median(), theirs.ppf(x)])
    assert ours.interval(p) == close(theirs.interval(x))


@given(wholes, wholes, chances)
def test_a_whole_betas_tails_are_exact_binomial_sums(a, b, x):
    n = a + b - 1
    below = sum(math.comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(a, n + 1))
    assert (Beta(a, b).cdf(x), Beta(a, b).sf(x)) == (below, 1 - below)
    assert Beta(a, b).pdf(x) == a * math.comb(n, a) * x ** (a - 1) * (1 - x) ** (b - 1)


def test_other_rational_results_are_fractions():
    results = [Beta(0.5, 1).cdf("1/9"), Beta(1, 2).quantile("5/9"), Normal(0, "1/9").sd, Beta(1, 1).interval("1/3")[0]]
    assert results == [F(1, 3)] * 4
    assert type(Beta(0.5, 1).cdf(0.5)) is type(Normal(0, 2).sd) is float


def test_huge_betas_answer_without_the_exact_sum():
    assert Beta(10**9, 10**9).cdf(1 / 2) == F(1, 2)
    assert Beta(10**9, 10**9).cdf(0.50001) == pytest.approx(stats.norm.cdf(1e-5 * math.sqrt(8e9)))
    assert Beta(10**9, 10**9).pdf(0.5) == pytest.approx(math.sqrt(8e9 / math.tau), rel=1e-4)


@pytest.mark.parametrize(("a", "b"), [(6600, 6601), (2, 13000), (13000, 2)])
def test_the_longest_exact_tails_can_be_printed(a, b):
    tail = Beta(a, b).cdf(0.5)
    assert F(str(tail)) == tail == close(stats.beta.cdf(0.5, a, b))
    assert Beta(a, b).pdf(0.5) == close(stats.beta.pdf(0.5, a, b))


def test_a_tail_from_very_near_an_edge_keeps_its_figures():
    assert Beta(0.001, 1).sf(1e-20) == close(1 - 10**-0.02)


def test_edges():
    assert [Beta(a, b).mode for a, b in [(1, 3), (0.5, 1), (0.5, 2), (3, 1), (1, 0.5)]] == [0, 0, 0, 1, 1]
    assert [Gamma(shape, 2).mode for shape in (0.5, 1, 4)] == [0, 0, F(3, 2)]
    assert [Beta(a, 3).pdf(0) for a in (0.5, 1, 2)] == [Gamma(a, 3).pdf(0) for a in (0.5, 1, 2)] == [math.inf, 3, 0]
    assert [Beta(2, 3).cdf(x) for x in (-1, 0, 1, 2)] == [0, 0, 1, 1]
    assert (Beta(2, 3).interval(1), Gamma(2, 3).interval(1)) == ((0, 1), (0, math.inf))
    assert (Gamma(2, 3).cdf(-1), Gamma(2, 3).sf(-1), Gamma(2, 3).predict(count=0, exposure=0)) == (0, 1, 1)


@given(parameters, parameters, counts, counts, chances)
def test_predictions_agree_with_scipy(a, b, h, t, exposure):
    chance = stats.betabinom.pmf(h, h + t, float(a), float(b))
    assert Beta(a, b).predict(heads=h, tails=t) == close(chance)
    assert Beta(a, b).evidence(heads=h, tails=t) == close(chance / math.comb(h + t, h))
    events = stats.nbinom.pmf(h, float(a), float(b / (b + exposure)))
    assert Gamma(a, b).predict(count=h, exposure=exposure) == close(events)


@pytest.mark.parametrize(
    ("prior", "likelihood", "posterior"),
    [
        (Gamma(3, 2), lambda x: x**7 * math.exp(-4 * x), Gamma(3, 2).update(total=7, exposure=4)),
        (
            Normal(10, 4),
            lambda x: math.exp(-sum((y - x) ** 2 for y in (15, 16, 20)) / 18),
            Normal(10, 4).update(sample_mean=17, n=3, noise_variance=9),
        ),
    ],
)
def test_an_update_is_bayes_rule(prior, likelihood, posterior):
    evidence, _ = integrate.quad(lambda x: prior.pdf(x) * likelihood(x), 0, 40)
    for x in 2, 12:
        assert posterior.pdf(x) == pytest.approx(prior.pdf(x) * likelihood(x) / evidence)


def test_the_next_measurement_adds_its_noise():
    assert (Normal(1, 4).predict(noise_variance=9), Normal(1, 4).precision) == (Normal(1, 13), F(1, 4))


@given(st.lists(st.tuples(counts, wholes), min_size=1, max_size=5).flatmap(st.permutations))
def test_updates_in_any_order_equal_one_update_with_all_the_data(batches):
    beta, gamma, normal, dirichlet = Beta(2, 3), Gamma(2, 3), Normal(2, 3), Dirichlet([2, 3])
    for k, n in batches:
        beta, gamma = beta.update(heads=k, tails=n), gamma.update(total=k, exposure=n)
        normal, dirichlet = normal.update(sample_mean=F(k, n), n=n, noise_variance=5), dirichlet.update([k, n])
    k, n = map(sum, zip(*batches, strict=True))
    assert (beta, gamma, dirichlet) == (Beta(2 + k, 3 + n), Gamma(2 + k, 3 + n), Dirichlet([2 + k, 3 + n]))
    assert normal == Normal(2, 3).update(sample_mean=F(k, n), n=n, noise_variance=5)


@given(*[st.fixed_dictionaries(dict.fromkeys("ABC", chances))] * 3)
def test_discrete_updates_commute_and_multiply_the_odds(weights, first, second):
    prior = Discrete(weights)
    assert prior.update(first, second) == prior.update(second).update(first)
    assert prior.evidence(first, second) == prior.predict(first) * prior.update(first).predict(second)
    assert prior.update(first).odds("A", "B") == weights["A"] / weights["B"] * bayes_factor(first["A"], first["B"])


def test_odds_and_probability():
    assert (odds(0.6), probability("3/2")) == (F(3, 2), F(3, 5))


def test_dirichlet_summaries():
    belief = Dirichlet([1, 1, 1]).update([3, 2, 1])
    assert belief.mean == (F(4, 9), F(3, 9), F(2, 9))
    assert belief.mode == (F(3, 6), F(2, 6), F(1, 6))
    assert [belief.marginal(i).variance for i in range(3)] == close(list(stats.dirichlet([4, 3, 2]).var()))


def test_the_reference_runs():
    page = (Path(__file__).parents[3] / "docs" / "distributions.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "distributions", None, 0))
    assert results.attempted > 0
    assert results.failed == 0
