"""Matrices and the special functions, against numpy and scipy."""

import numpy as np
import pytest
from scipy import special

from bayesquiz.grader.formulas import compile_formula
from support.marking import deal, exercise_from, verdicts


def value_of(formula):
    return np.array(compile_formula(formula).run({}), dtype=float)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_matrices_match_numpy(size):
    generator = np.random.default_rng(size)
    a, b = generator.integers(1, 9, (size, size)), generator.integers(-5, 9, (size, 2))
    a[0, 0] *= size == 1
    one, other, row = a.tolist(), b.tolist(), a[-1].tolist()
    assert value_of(f"inverse({one})") == pytest.approx(np.linalg.inv(a))
    assert value_of(f"determinant({one})") == pytest.approx(np.linalg.det(a))
    assert value_of(f"dot({one}, {other})").tolist() == (a @ b).tolist()
    assert value_of(f"dot({one}, {row})").tolist() == (a @ a[-1]).tolist()
    assert value_of(f"covariance({row}, {b[:, 0].tolist()})") == pytest.approx(np.cov(a[-1], b[:, 0], bias=True)[0, 1])


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("inverse([[1, 2], [2, 4]])", "no inverse"),
        ("inverse([[1, 2]])", "square"),
        ("dot([1, 2], [1, 2, 3])", "2 and 3"),
        ("gamma_function(0)", "not above 0"),
    ],
)
def test_what_has_no_value_is_refused(formula, cause):
    with pytest.raises(ValueError, match=cause):
        value_of(formula)


def test_the_gamma_and_beta_functions_match_scipy():
    assert value_of("gamma_function([0.5, 7, 13.5])") == pytest.approx(special.gamma([0.5, 7, 13.5]))
    assert value_of("beta_function([1, 9, 2.5], 5)") == pytest.approx(special.beta([1, 9, 2.5], 5))


def test_they_take_an_expression_s_variables(tmp_path):
    template = """
        title: Evidence
        parts:
          f: {ask: x, kind: expression, variables: {a: [1, 5]}, answer: 'beta_function(a, 2) * gamma_function(a + 2)'}
    """
    (variant,) = deal(exercise_from(tmp_path, template))
    assert verdicts(variant, f="Γ(a)") == ["right"] and verdicts(variant, f="Γ(a + 1)") == ["wrong"]
