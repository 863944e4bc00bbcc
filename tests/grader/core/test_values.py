import copy
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

from bayesquiz.grader.core import Beta, Dirichlet, Discrete, Gamma, Normal, bayes_factor, exact, odds, probability
from bayesquiz.grader.core.rational import Q

AB = Discrete({"A": 1, "B": 1})


@pytest.mark.parametrize("value", [0.6, "0.6", " 3 / 5 ", "6e-1", Decimal("0.60"), np.float32(0.6), np.float64(0.6)])
def test_a_number_is_read_by_its_spelling(value):
    assert exact(value) == F(3, 5)
    assert type(exact(value)) is F


def test_numpy_integers_do_not_overflow():
    assert exact(np.int8(100)) ** 20 == 10**40


@pytest.mark.parametrize("kind", [F, Q])
def test_answers_come_in_the_type_given(kind):
    two, half = kind(2), kind(1, 2)
    assert exact(two) is two
    beta, coins = Beta(two, two).update(heads=3), Discrete({"A": two, "B": half})
    answers = [
        *(beta.alpha, beta.mean, beta.mode, beta.variance, beta.cdf(half), beta.pdf(half), beta.predict(heads=2)),
        *(Beta(half, two).mode, Gamma(half, two).mode, Gamma(two, two).predict(count=1), Normal(two, two * two).sd),
        Normal(two, two).update(sample_mean=two, n=3, noise_variance=two).mean,
        Dirichlet([two, half]).update([1, 2]).mean[0],
        coins.update({"A": half, "B": half})["A"],
    ]
    assert {type(answer) for answer in answers} == {kind}


@pytest.mark.parametrize(
    "make",
    [
        lambda x: Beta(x, 2),
        lambda x: Gamma(x, 2),
        lambda x: Normal(x, 2),
        lambda x: Dirichlet([x, 2]),
        lambda x: Discrete({"A": x, "B": 2}),
        lambda x: AB.table({"A": x, "B": 2}),
    ],
)
def test_values_are_frozen_hashable_and_equal_by_value(make):
    value = make(0.5)
    assert len({value, make("1/2"), make(Q(1, 2)), pickle.loads(pickle.dumps(value)), copy.deepcopy(value)}) == 1
    assert value != make(1)
    with pytest.raises(AttributeError):
        setattr(value, next(iter(value.__dataclass_fields__)), 1)


@pytest.mark.parametrize(
    "value", [Beta(0.5, 2), Gamma(3, 0.2), Normal(-0.5, 4), Dirichlet([1, 0.5]), Discrete({"A": 1, 6: 2})]
)
def test_a_repr_can_be_typed_back(value):
    assert eval(repr(value)) == value


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: exact(float("nan")), "not a finite number"),
        (lambda: exact("inf"), "not a finite number"),
        (lambda: exact("1e999999999"), "more than 1,000 digits"),
        (lambda: exact(Decimal("1e-999999999")), "more than 1,000 digits"),
        (lambda: exact("9/"), "not a number"),
        (lambda: exact("1/0"), "divides by zero"),
        (lambda: exact(None), "expected a number"),
        (lambda: Beta(0, 1), "alpha must be positive"),
        (lambda: Beta(1, 1).update(tails=-1), "tails must not be negative"),
        (lambda: Beta(1, 1).predict(heads=1.5), "heads must be a whole number"),
        (lambda: Beta(1, 1).predict(heads=10**9), "ask about fewer"),
        (lambda: Beta(1, 1).mode, "flat"),
        (lambda: Beta(0.5, 0.9).mode, "U-shaped"),
        (lambda: Beta(2, 2).interval(95), "0.95 for 95%"),
        (lambda: Beta(10**15, 10**15).pdf(0.5), "accurately"),
        (lambda: Beta(0.001, 1).cdf("1e-900"), "too extreme"),
        (lambda: Gamma(1, -2), "rate must be positive"),
        (lambda: Gamma(1, 1).update(total=3, exposure=0), "impossible"),
        (lambda: Gamma(1, 1).predict(count=10**9), "ask about fewer"),
        (lambda: Normal(0, 0), "variance must be positive"),
        (lambda: Dirichlet([1]), "at least two"),
        (lambda: Dirichlet("123"), "expected a list"),
        (lambda: Dirichlet([1, 1]).update({1: 5, 2: 6}), "expected a list"),
        (lambda: Dirichlet([1, 1]).update([1, 2, 3]), "expected 2 counts"),
        (lambda: Dirichlet([1, 1]).marginal(2), "no category 2"),
        (lambda: Dirichlet([1, 1, 1]).mode, "flat"),
        (lambda: Dirichlet([0.5, 2, 2]).mode, "no single mode"),
        (lambda: Discrete({}), "at least one"),
        (lambda: Discrete([1, 2]), "for each hypothesis"),
        (lambda: Discrete({"A": -1, "B": 2}), "must not be negative"),
        (lambda: AB.update({"A": 1}), "hypotheses are 'A', 'B'"),
        (lambda: AB.update({"A": 1, "B": 1, "C": 1}), "hypotheses are 'A', 'B'"),
        (lambda: AB.update({"A": 1, "B": 0}, {"A": 0, "B": 1}), "impossible"),
        (lambda: AB.predict({"A": 2, "B": 0}), "between 0 and 1"),
        (lambda: AB.odds("A", "Z"), "no hypothesis 'Z'"),
        (lambda: AB.mode, "equally probable"),
        (lambda: odds(1), "no finite odds"),
        (lambda: probability(-1), "must not be negative"),
        (lambda: bayes_factor(1, 0), "no finite Bayes factor"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_exact_work_loads_no_heavy_library():
    script = "import sys; from bayesquiz.grader.core import Beta; Beta(9, 5).cdf(0.3); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_jupyter_shows_maths_and_escaped_tables():
    assert Normal(-0.5, 4)._repr_latex_() == r"$\mathrm{Normal}\left(-\frac{1}{2},\ 4\right)$"
    prior = Discrete({"<b>": 1, "B": 3})
    assert "<tr><th>&lt;b&gt;</th><td>1/4</td></tr>" in prior._repr_html_()
    row = "<tr><th>&lt;b&gt;</th><td>1/4</td><td>1/2</td><td>1/8</td><td>1/7</td></tr>"
    assert row in prior.table({"<b>": 0.5, "B": 1})._repr_html_()
