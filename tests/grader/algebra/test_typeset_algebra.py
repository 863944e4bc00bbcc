"""An expression in prose is typeset, in every format."""

import random
import re

import pytest

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.exercises.writers.typst import TypstWriter
from bayesquiz.grader.algebra import read_algebra
from bayesquiz.grader.algebra.tex_printing import tex_of
from support.algebra import INDEXED, SEVERAL, outcome_of, random_formula, target
from support.marking import deal, exercise_from


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("theta^8 (1-theta)^4", r"\theta^{8}\,(1 - \theta)^{4}"),
        ("x^22 exp(-9x)", r"x^{22}\,e^{-9\,x}"),
        ("x - (n - k)", "x - (n - k)"),
        ("2 * (1/3) * 4", r"2 \cdot \frac{1}{3} \cdot 4"),
        ("(x/2)^n (-k)", r"\left(\frac{x}{2}\right)^{n}\,(-k)"),
        ("(n-k)! (x^2)^3", r"(n - k)!\,(x^{2})^{3}"),
    ],
)
def test_it_is_set_as_on_paper(typed, wanted):
    assert tex_of(read_algebra(typed, SEVERAL)) == wanted


def test_names_have_their_subscripts_and_bars():
    assert tex_of(read_algebra("mu_0 + xbar", INDEXED)) == r"\mu_{0} + \bar{x}"


def test_what_is_typeset_is_the_same_function():
    chance = random.Random(4)
    formulas = [str(random_formula(chance, 3)) for _ in range(80)]
    # The reader refuses log(x)**3 as unclear.
    for formula in (each for each in formulas if not re.search(r"log.*\)\*\*", each)):
        source = tex_of(read_algebra(formula, SEVERAL))
        tex.parse(source)
        assert outcome_of(source, target(formula, SEVERAL)) == "same", source


def solution(folder, words, writer):
    part = "{ask: K?, kind: expression, variables: {x: [0, 1]}, answer: 1 - x^3}"
    exercise = exercise_from(folder, f"title: T\nparts:\n  k: {part}\nsolution: '{words}'\n")
    return writer.write(exercise.wording.solution(deal(exercise)[0]))


@pytest.mark.parametrize("words", ["It is << k >>.", "$y = << k >>$"])
def test_prose_typesets_it_inside_maths_or_not(tmp_path, words):
    assert "<msup><mi>x</mi><mn>3</mn></msup>" in solution(tmp_path, words, HtmlWriter())
    assert "attach(" in solution(tmp_path, words, TypstWriter())
    assert "1 − x³" in solution(tmp_path, words, TextWriter())


def test_a_sum_gets_brackets_as_a_factor_and_code_stays_text(tmp_path):
    assert "(1−x3)" in re.sub("<.*?>", "", solution(tmp_path, "$2 << k >>$", HtmlWriter()))
    assert "<code>1 − x³</code>" in solution(tmp_path, "`<< k >>`", HtmlWriter())
