"""The kind `expression`, from a template to its marks."""

import re

import pytest
import sympy

import bayesquiz
from bayesquiz.grader.algebra import read_algebra, typed_text
from bayesquiz.grader.algebra.scope import probes
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.expressions import Expression
from support.algebra import KERNEL, SEVERAL, outcome_of, target
from support.manual import DOCS, whole_files
from support.marking import deal, exercise_from, mark, verdicts

PAGE = (DOCS / "algebra.md").read_text("utf-8")
TEMPLATE = dict(whole_files(PAGE))["kernel.yaml"]
PINS = {"alpha": "3", "beta": "3", "heads": "6", "tails": "2"}

NORMAL = """
    title: A mean
    draw: {x: [80]}
    parts:
      mean: {ask: Mean?, kind: number, answer: (9 * x + 400) / 13}
      density:
        ask: Density?
        kind: expression
        variables: {mu: [60, 110]}
        answer: e^(-(mu - mean)^2 / (18/13)) / sqrt(pi * 18/13)
"""


def one_part(folder, fields, draws="{n: [4]}"):
    return exercise_from(folder, f"title: T\ndraw: {draws}\nparts:\n  f: {{ask: What?, kind: expression, {fields}}}\n")


@pytest.fixture
def coin(tmp_path):
    return deal(exercise_from(tmp_path, TEMPLATE, pinned=PINS))[0]


def test_keys_are_written_as_a_teacher_would_write_them(coin):
    keys = [coin.printed(blank, coin.values[blank.name]) for blank in coin.graph.scheme.blanks]
    assert (keys[0].exact, keys[0].for_student) == ("theta^8 * (1 - theta)^4", "∝ θ⁸ · (1 − θ)⁴")
    assert keys[1].exact == "8/theta - 4/(1 - theta)"
    assert keys[2].exact == "2/3"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (("6435θ^8(1-θ)^4", "(8-12θ)/(θ(1-θ))", "0.667"), "right right right"),
        (("θ^6(1-θ)^2", "6/θ - 2/(1-θ)", "3/4"), "mistake carried carried"),
        (("c θ^9(1-θ)^5", "9/θ - 5/(1-θ)", "0.643"), "wrong carried carried"),
        (("θ^9(1-θ)^5", "8/θ - 4/(1-θ)", "0.7"), "wrong right wrong"),
        (("p^8(1-p)^4", "8/θ + 4/(1-θ)", "2/3"), "review wrong right"),
        (("1", "0", "1/2"), "wrong wrong wrong"),
        (("θ", "1/θ", "1"), "wrong carried wrong"),
        (("θ" * 100 + "(1-θ)", "", "100/101"), "wrong blank wrong"),
        (("θ!", "θ", "1/2"), "wrong wrong wrong"),
        (("log(θ-2)", "", "2/3"), "review blank right"),
    ],
)
def test_later_parts_follow_from_the_student_s_own_formula(coin, typed, expected):
    assert verdicts(coin, **dict(zip(("kernel", "slope", "map"), typed, strict=True))) == expected.split()


@pytest.mark.parametrize(
    ("mean", "density", "verdict", "points"),
    [
        ("1120/13", r"\sqrt{\frac{13}{18\pi}} e^{-13(\mu-1120/13)^2/18}", "right", 1),
        ("86.2", "0.479 exp(-(μ-86.2)^2/1.38)", "right", 1),
        ("86.2", "0.48 exp(-13(μ-1120/13)^2/18)", "coarse", Q(1, 2)),
        ("90", "0.479 exp(-(μ-90)^2/1.38)", "carried", 1),
        ("86.2", "0.479 exp(-(μ-90)^2/1.38)", "wrong", 0),
        ("86.2", "exp(-(μ-86.2)^2/1.38)", "wrong", 0),
        ("86.2", "0.959 exp(-(μ-86.2)^2/1.38)", "wrong", 0),
    ],
)
def test_a_formula_follows_from_earlier_numbers_and_may_have_rounded_ones(tmp_path, mean, density, verdict, points):
    given = mark(deal(exercise_from(tmp_path, NORMAL))[0], {"mean": mean, "density": density})["density"]
    assert (given.verdict, given.points) == (verdict, points)


@pytest.mark.parametrize(
    ("fields", "entry"),
    [
        ("variables: {lambda: [0, inf]}, answer: 'product(lambda * exp(-lambda * [1, 2, n]))'", "λ³e^(-7λ)"),
        ("variables: {n: [1, 12, whole]}, answer: '(1/8)^n / sum([1/8, 1/12]^n)'", "3^n/(3^n + 2^n)"),
        ("variables: {k: [0, 4, whole]}, answer: 'choose(n, k) / 2^n'", "1.5/(k!(4-k)!)"),
        ("variables: {x: [1, inf]}, plus_constant: yes, answer: 'log(x, 2)'", "ln(3x)/ln(2) + C"),
        ("variables: {p: [0, 1], k: [1, 9]}, proportional: [p], answer: p^k", "(k+1) p^k"),
        ("variables: {x: [-inf, inf]}, answer: '(x^2 + n).at(x=x - 1)'", "x² - 2x + 5"),
    ],
)
def test_keys_in_the_template_language(tmp_path, fields, entry):
    variant = deal(one_part(tmp_path, fields))[0]
    key = variant.printed(variant.graph.scheme.blanks[0], variant.values["f"])
    assert [verdicts(variant, f=text) for text in (entry, key.exact, key.for_student)] == [["right"]] * 3


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("answer: theta", "needs from 1 to 8 `variables`"),
        ("variables: {theta: [1, 0]}, answer: theta", "from a smaller number"),
        ("variables: {theta: [0, top]}, answer: theta", "in the range of one of its `variables`"),
        ("variables: {theta: [0]}, answer: theta", "least and greatest"),
        ("variables: {e: [0, 1]}, answer: e", "cannot be called 'e'"),
        ("variables: {theta: [0, 1]}, answer: thta", "did you mean 'theta'"),
        ("variables: {theta: [0, 1]}, proportional: [thet], answer: theta", "did you mean 'theta'"),
        ("variables: {theta: [0, 1]}, answer: log(theta - 1)", "no value"),
        ("variables: {theta: [0, 1]}, answer: '[theta, 1]'", "not a list"),
        ("variables: {theta: [0, 1]}, answer: theta.peak", "no peak inside"),
        ("variables: {x: [0, 1]}, answer: 'sum(x^steps(1, 90))'", "could not type it"),
    ],
)
def test_an_author_is_told_what_is_wrong(tmp_path, fields, cause):
    with pytest.raises(InputError, match=cause):
        deal(one_part(tmp_path, fields))


def test_a_mistake_that_is_the_key_is_redrawn(tmp_path):
    mistake = "mistakes: {swapped: {answer: x^b * (1 - x)^a * 2, feedback: Swapped.}}"
    fields = f"variables: {{x: [0, 1]}}, proportional: yes, answer: x^a * (1 - x)^b, {mistake}"
    variants = deal(one_part(tmp_path, fields, "{a: [2, 3], b: [2, 3]}"), 20)
    assert {(variant.values["a"], variant.values["b"]) for variant in variants} == {(2, 3), (3, 2)}


@pytest.mark.parametrize(
    "text",
    ["theta**3*(1 - theta)**n", "exp(-x*theta**2)/sqrt(1 + theta)", "log(x*theta**k/n) - x**theta", "abs(theta-1)"],
)
def test_derivatives_are_sympy_s(text):
    ours = Expression(read_algebra(text, SEVERAL), SEVERAL.variables).derivative("theta")
    names = {name: sympy.Symbol(name, real=True) for name in SEVERAL.names}
    for point, _ in probes(SEVERAL)[:3]:
        expected = sympy.sympify(text, names).diff(names["theta"]).subs({names[k]: float(v) for k, v in point.items()})
        assert float(ours.at(**point)) == pytest.approx(float(expected)), typed_text(ours.term)


@pytest.mark.parametrize(
    ("text", "peak"), [("θ^800(1-θ)^3", Q(800, 803)), ("θ^0.5 exp(-3θ)", Q(1, 6)), ("θ - θ^3", pytest.approx(3**-0.5))]
)
def test_a_peak_is_exact_where_it_is_a_fraction(text, peak):
    assert Expression(read_algebra(text, KERNEL), KERNEL.variables).peak == peak


def test_the_manual_s_entries_are_marked_as_it_says(tmp_path):
    def outcomes(heading):
        table = PAGE.partition(f"| {heading} | Typed |\n")[2].partition("\n\n")[0]
        entries = [entry for row in table.splitlines() for entry in re.findall("`(.*?)`", row.rpartition(" | ")[2])]
        return [outcome_of(entry, target("theta^8 (1-theta)^4", KERNEL))[:16] for entry in entries]

    assert set(outcomes("Form")) == {"same"}
    assert set(outcomes("Cause")) == {"I could not read", "unclear"}
    (tmp_path / "kernel.yaml").write_text(TEMPLATE, "utf-8")
    assert bayesquiz.check(tmp_path / "kernel.yaml").faults == []


@pytest.mark.parametrize("order", [("float", "exact"), ("exact", "float")])
def test_a_key_does_not_depend_on_a_like_formula_worked_out_before(tmp_path, order):
    """2 * exp(0) is the float 2.0, which Python says is equal to the fraction 2."""
    factors = {"float": "2 * exp(-t)", "exact": "2"}
    slopes = {}
    for name in order:
        source = f"""
            title: A slope
            draw: {{t: [0]}}
            parts:
              f: {{ask: f?, kind: expression, variables: {{x: [1, 3]}}, answer: {factors[name]} * x^3 / 10}}
              slope: {{ask: Slope?, kind: number, answer: f.derivative().at(2)}}
        """
        slopes[name] = deal(exercise_from(tmp_path, source))[0].values["slope"]
    assert slopes["exact"] == Q(12, 5)
    assert isinstance(slopes["float"], float)
    assert slopes["float"] == pytest.approx(2.4)
