"""Typed algebra is read as it was meant, or refused with the reason."""

import random

import pytest
import sympy

from bayesquiz.grader.algebra import read_algebra, readable_text, typed_text
from bayesquiz.grader.algebra.evaluation import value_at
from bayesquiz.grader.algebra.scope import probes
from bayesquiz.grader.typed import Unreadable
from support.algebra import KERNEL, SEVERAL, notations, outcome_of, random_formula, target, worked_cases


@pytest.mark.parametrize(("scope", "key", "entry", "outcome"), list(worked_cases()))
def test_worked_entries(scope, key, entry, outcome):
    got = outcome_of(entry, target(key, scope))
    assert got == outcome or (got.startswith("I could not read") and outcome in got.rpartition('": ')[2])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("θ+" * 600, "longer than 1000"),
        ("θ+" * 150 + "θ", "more than 200"),
        ("(" * 40 + "θ" + ")" * 40, "30 deep"),
        ("θ^" * 40 + "θ", "30 deep"),
        ("9" * 201, "200 digits"),
        ("__import__('os')", "sign that is not part"),
    ],
)
def test_entries_past_a_limit_are_refused(entry, cause):
    with pytest.raises(Unreadable, match=cause):
        read_algebra(entry, KERNEL)


def formulas(count):
    chance = random.Random(7)
    return [random_formula(chance, chance.randint(1, 3)) for _ in range(count)]


def sympy_value(formula, point):
    return formula.subs({symbol: sympy.Rational(str(point[symbol.name])) for symbol in formula.free_symbols})


def test_values_are_sympy_s_in_every_notation():
    unread = []
    for formula in formulas(120):
        point = probes(SEVERAL)[3].point
        expected = sympy_value(formula, point)
        for text in notations(formula):
            try:
                term = read_algebra(text, SEVERAL)
            except Unreadable as refusal:
                unread.append((text, str(refusal)))
                continue
            for again in (term, read_algebra(typed_text(term), SEVERAL), read_algebra(readable_text(term), SEVERAL)):
                value = value_at(again, point)
                assert float(value) == pytest.approx(float(expected), rel=1e-10, abs=1e-20), text
            if expected.is_Rational and formula.is_rational_function():
                assert str(value) == str(expected)
    # sympy writes the square of a logarithm as log(x)**2, which students write for log(x**2); and Γ²(x).
    assert [(text, why) for text, why in unread if "logarithm reaches" not in why and "Gamma^" not in text] == []
    assert len(unread) < 20


def test_entries_are_the_same_just_when_sympy_says_so():
    theta, compared = sympy.Symbol("theta", positive=True), 0
    for formula in formulas(60):
        if formula.has(sympy.log) or formula.is_number:
            continue
        wanted = target(str(formula), SEVERAL)
        for rearranged in (sympy.expand(formula), sympy.together(formula)):
            assert outcome_of(str(rearranged), wanted) == "same", formula
        for changed in (formula * 2, formula + theta / 1000, formula.subs(theta, 1 - theta)):
            differs = sympy.expand(changed - formula) != 0
            assert outcome_of(str(changed), wanted) == ("different" if differs else "same"), changed
        compared += 1
    assert compared > 35


def test_a_key_with_no_values_is_the_author_s_fault():
    with pytest.raises(ValueError, match="no value"):
        target("ln(theta - 1)", KERNEL)
