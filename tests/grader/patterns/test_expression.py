import random
from fractions import Fraction as F

import pytest

from bayesquiz.exercises.document import tex as tex_reader
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import compile_formula
from bayesquiz.grader.patterns.expression import Expression, apply, parse, tidied
from bayesquiz.reports.patterns import tex

NUMBERS = {"a": F(7, 3), "b": F(5), "c": F(2, 11), "1": F(1), "2": F(2)}


def random_formula(chance, depth):
    """A tree, and its value worked out as it is built."""
    if not depth or chance.random() < 0.2:
        name = chance.choice(list(NUMBERS))
        return Expression(name), NUMBERS[name]
    (left, x), (right, y) = random_formula(chance, depth - 1), random_formula(chance, depth - 1)
    options = {"+": x + y, "-": x - y, "*": x * y} | ({"/": x / y} if y else {})
    if (operation := chance.choice([*options, "**"])) == "**":
        return apply("**", left, Expression("2")), x * x
    return apply(operation, left, right), options[operation]


def test_a_formula_means_the_same_written_out_tidied_and_read_back():
    chance = random.Random(1)
    for _ in range(300):
        formula, value = random_formula(chance, 3)
        for form in (formula, tidied(formula), parse(str(formula))):
            assert compile_formula(str(form), "abc").run({name: Q(NUMBERS[name]) for name in "abc"}) == value


@pytest.mark.parametrize(
    ("source", "tidy"),
    [("(a + 1 - 1) / (a + 1 + b - 2)", "a / (a + b - 1)"), ("a * a", "a ** 2"), ("a ^ 2 × b", "a ** 2 * b")],
)
def test_tidying(source, tidy):
    assert str(tidied(parse(source))) == tidy


@pytest.mark.parametrize(
    ("source", "typeset"),
    [
        ("alpha / (a + b + 1)", r"\frac{\alpha}{a + b + 1}"),
        ("(1 - base_rate) * 2", r"\left(1 - \mathrm{base\ rate}\right) \times 2"),
        ("(a / b) ** (n - 1)", r"{\left(\frac{a}{b}\right)}^{n - 1}"),
        ("ceil(sqrt(a))", r"\left\lceil \sqrt{a}\right\rceil"),
        ("a if side == '$}%' else b", r"(a\ \mathrm{if}\ \mathrm{side}\ ==\ \mathrm{else}\ b)"),
        ("sum(prior) - chances[0]", r"\mathrm{sum}(\mathrm{prior}) - \mathrm{chances}[0]"),
    ],
)
def test_typesetting(source, typeset):
    assert tex(parse(source)) == typeset
    tex_reader.parse(typeset, False)
