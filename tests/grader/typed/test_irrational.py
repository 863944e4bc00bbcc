"""Roots, powers, logarithms and constants, checked against Python's floats."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import bayesquiz
from bayesquiz.grader.typed import readings
from support.classes import make_set, read_csv, write_rows
from support.typed_inputs import IRRATIONAL

POSITIVE = st.fractions(Fraction(1, 9999), 99, max_denominator=9999)


def twelve_figures(number):
    return Fraction(f"{number:.12g}"), 12


@pytest.mark.parametrize(("entry", "number"), [(entry, key) for key, each in IRRATIONAL.items() for entry in each])
def test_an_irrational_value_is_a_decimal_of_twelve_figures(entry, number):
    assert readings(entry) == (twelve_figures(number),)


@given(POSITIVE, st.integers(2, 4))
def test_a_root_that_is_a_fraction_is_exact(root, degree):
    assert readings(f"({root**degree})^(1/{degree})") == readings(f"sqrt({root})^2") == ((root, None),)


@given(POSITIVE)
def test_functions_agree_with_floats(number):
    for name, function in [("sqrt", math.sqrt), ("exp", math.exp), ("ln", math.log)]:
        assert float(bayesquiz.read_number(f"{name}({number})")) == pytest.approx(function(number), rel=1e-11)


def test_a_small_difference_keeps_its_figures():
    assert readings("1 - exp(-3e-10)") == (twelve_figures(-math.expm1(-3e-10)),)


def test_a_function_before_a_colon_is_odds_and_not_a_label():
    for entry in ("sqrt(2):1", "√2 : 1", "2 to √2"):
        assert readings(entry, odds=True) == (twelve_figures(math.sqrt(2)),)


def test_a_root_is_marked_as_a_number_near_the_key(tmp_path):
    (tmp_path / "spread.yaml").write_text(
        "title: Spread\ntext: Find it.\nparts:\n  sd: {ask: How wide, kind: number, answer: sqrt(1/45)}\n"
    )
    typed = {"a": "√(1/45)", "b": "sqrt(0.0222)", "c": "sqrt(1/44)"}
    folder = make_set(tmp_path, ["spread.yaml"], list(typed))
    bayesquiz.grade(folder, write_rows(tmp_path / "sent.csv", [{"student": s, "1a": t} for s, t in typed.items()]))
    assert [row["verdict"] for row in read_csv(folder / "results" / "answers.csv")] == ["right", "right", "wrong"]
