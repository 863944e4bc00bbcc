"""Entries as students of other books write them: the grader's verdicts, and a self-check page's."""

import random

import pytest

import bayesquiz
from bayesquiz.grader.algebra import Scope, Variable
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.typed import Unreadable, readings
from support.algebra import outcome_of, target
from support.classes import grade_answers, keys, make_set
from support.manual import DOCS, whole_files
from support.marking import deal, exercise_from, mark
from support.pages import build, fence, visit

# A part's fields, and by verdict its entries, two spaces apart.
PARTS = {
    "kind: expression, variables: {N: [203, 1000, whole]}, proportional: yes, answer: 0.99^N/N": {
        "right": r"0.99^N/N for N≥203  0.99^N/N, N > 202  0.99^N/N, N \geq 1  0.99^N/N for N in [203, ∞)",
        "wrong": "0.988^N  0.99^N  0.99^N/N^2",
        "review": r"""0.99^N/N for N≤203  0.99^N/N (N < 203)  0.99^N/N, 203 >= N  0.99^N/N on [1, 203]
            0.99^N/N, N ∈ [0,203]  0.99^N/N where 0<N<500  0.99^N/N, N \ge 300  1/p(N) ∝ 0.99^N/N""",
    },
    "kind: expression, variables: {theta: [5, 9], x_max: [1, 5]}, answer: 1/theta^3": {
        "right": "θ^-3 for θ > x_max  θ^-3, x_max<θ  θ^-3 for θ > m",
        "review": "θ^-3 for θ < x_max",
    },
    "kind: expression, variables: {x: [0, 300]}, answer: '4 * 100^4 / (5 * max(x, 100)^5)'": {
        "right": "0.8*100^4/max(x,100)^5  min(0.008, 8e7/x^5)",
        "wrong": "8e7/x^5  0.008",
    },
    "kind: distribution, answer: 'Dirichlet([728, 681, 138])'": {
        "right": """Dirichlet(alpha=[728,681,138])  Dir(α=(728,681,138))  Dir(α = (728, 681, 138))  Dir(728,681,138)
            Dirichlet(c(728,681,138))  Dirichlet(alpha=c(728,681,138))  Dirichlet(np.array([728,681,138]))
            (θ1,θ2,θ3) | y ~ Dir(728, 681, 138)  θ_{n+1} ~ Dir(728, 681, 138)  p = Dir(1456/2, 681, 138)""",
        "wrong": "Dir(α=(727,680,137))",
        "review": "Dir(z=(728,681,138))",
    },
    "kind: distribution, answer: 'InverseGamma(5, 0.0775)'": {
        "right": r"σ² | y ~ IG(5, 0.0775)  \sigma^2 \sim IG(5, 0.0775)  wing-length variance ~ IG(5, 0.0775)",
        "wrong": "Gamma(5, 0.0775)  σ² ~ Gamma(5, 0.0775)  IG(5, 3)",
        "review": r"""1/σ² ~ Gamma(5, 0.0775)  1/σ² ~ InvGamma(5, 0.0775)  precision ~ Gamma(5, 0.0775)
            τ|y ~ Ga(5, 0.0775)  precision ~ InvGamma(5, 0.0775)  σ^-2 ~ IG(5, 0.0775)  \sigma^{-2} \sim IG(5, 0.0775)
            log σ ~ IG(5, 0.0775)  \frac{1}{\sigma^2} \sim IG(5, 0.0775)  IG(5, 12.9)  1/σ² = IG(5, 0.0775)
            precision = Gamma(5, 0.0775)  precision: Ga(5, 0.0775)  precision = IG(5, 0.0775)""",
    },
    "kind: distribution, answer: 'Normal(171, 36)'": {
        "right": """scipy.stats.norm(171, 6)  stats.norm(loc=171, scale=6)  stats.norm(171, scale=6)  dnorm(x, 171, 6)
            np.random.normal(171, 6)  N(μ_n=171, σ_n^2=36)  N(μ₁=171, σ₁=6)  The posterior is N(171, 36).
            Norm(171, 36)  norm(171, var=36)""",
        "mistake": "scipy.stats.norm(171, 36)  dnorm(x, 171, 36)  N(171, 6)  norm(171, var=6)",
        "review": """norm(171, 6)  μ ~ norm(171,6)  norm(171; 6)  norm(171,0; 6,0)  norm(mean=171, 6)
            norm(170 + 1, 6) = norm(171, 6)  norm(171 6)  norm[171, 6]  norm 171, 6""",
    },
    "kind: distribution, answer: 'Gamma(13, 10)'": {
        "right": """stats.gamma(13, scale=0.1)  stats.gamma(a=13, scale=1/10)  dgamma(x, 13, rate=10)
            Gamma(6+7, 5+5) = Gamma(13, 10)  Gamma(α'=13, β'=10)  Gamma(α_post=13, β_post=10)  It is a Gamma(13, 10)""",
        "wrong": "Gamma(6+7, 5+5) = Gamma(12, 10)",
        "review": "scipy.stats.gamma(13, 10)  Gamma(13, 10) or Gamma(12, 10)",
    },
    "kind: distribution, answer: 'Pareto(100, 4)'": {
        "right": "Pareto(4,100)  Pareto(100, 4)",
        "wrong": "Pareto(3, 100)",
        "mistake": "Pareto(shape=100, minimum=4)",
    },
    "kind: distribution, answer: 'StudentT(10, 1.81, sqrt(0.00155))'": {
        "right": """Student-t(10, 1.81, 0.03937^2)  t_10(1.81, 0.00155)  t_{10}(1.81, 0.0394)  t(1.81, 0.0394, 10)
            t(1.81, 0.00155, 10)""",
        "wrong": "t(10, 1.81, scale=0.00155)  t(9, 1.81, 0.00155)  t(10, 1.81, -2)",
        "review": "t(10, 1.81, 645)  (μ - 1.81)/0.0394 ~ t_10",
    },
    "kind: distribution, answer: 'NegativeBinomial(4, 0.3)'": {"right": "NB(0.3, 4)", "review": "NB(4, 0.7)"},
    "kind: list, answer: '[0, 40, 45, 40, 12] / 137'": {
        "right": "(0,40,45,40,12)/137  1/137 * [0, 40, 45, 40, 12]  (1/137)(0 40 45 40 12)",
        "wrong": "(0,40,45,40,12)/138",
    },
    "kind: list, answer: '[3/5, 2/5]'": {
        "right": """d4: 0.6, d6: 0.4  d8=0.6, d12=0.4  P(A) = 0.6, P(B) = 0.4
            H=0.6, F=0.4  fair: 0.6, bent: 0.4""",
        "wrong": "d6: 0.1, d4: 0.9",
        "review": """d6: 0.6, d4: 0.4  d6: 0.4, d4: 0.6  P(B) = 0.6, P(A) = 0.4  6-sided: 0.6, 4-sided: 0.4
            d12=0.6, d8=0.1""",
    },
    "kind: list, answer: '[7/11, 21/22]'": {
        "right": "(7/11, 21/22)^T  [0.636 0.955]ᵀ  (14, 21)/22  (3+4)/11, (20+1)/22  [0,636; 0,955]  [[7/11], [21/22]]",
    },
    "kind: list, answer: '[[3/11, -1/11], [1/2, 5/44]]'": {
        "right": """[[3/11,-1/11],[1/2,5/44]]  [3/11 -1/11; 1/2 5/44]  [0.273, -0.0909; 0.5, 0.114]
            3/11, -1/11, 1/2, 5/44
            1/44 [[12, -4], [22, 5]]  np.array([[0.273 -0.0909] [0.5 0.114]])  ((12,-4),(22,5))/44""",
        "wrong": "[[3/11, 1/2], [-1/11, 5/44]]",
        "review": "[[3/11, 1/2], [-1/11, 5/44]]^T  [3/11, 5/44]",
    },
    "kind: interval, answer: '[7.432, 10.56]'": {
        "right": """lower 7.43 upper 10.56  2.5%: 7.43, 97.5%: 10.56  Lower bound = 7,43; upper bound = 10,6
            upper 10.6, lower 7.43  95% CrI 7.43 to 10.56  approx (7.43, 10.6)""",
    },
    "kind: order, shuffle: no, options: {a: 8-sided, b: 12-sided, c: 20-sided}, answer: '{a: 3, b: 2, c: 1}'": {
        "right": "8-sided > 12-sided > 20-sided  20-sided < 12-sided < 8-sided  8-sided then 12-sided then 20-sided",
        "wrong": "12-sided > 8-sided > 20-sided",
        "review": "8-sided < 12-sided < 20-sided  8-sided > 12-sided",
    },
    "kind: order, shuffle: no, options: {a: p < 1, b: p < 2, c: p < 3}, answer: '{a: 3, b: 2, c: 1}'": {
        "right": "p < 1, p < 2, p < 3",
        "wrong": "p < 3, p < 2, p < 1",
    },
    "kind: estimate, answer: 0.995, tolerance: 0.004": {
        "right": "0.995 ± 0.002  99.4% +/- 0.2%",
        "wrong": "0.9 ± 0.1",
    },
    "kind: number, answer: 279": {"right": "279 cars  about 279 births.", "review": "279 ± 3  279 thousands"},
    "kind: symbolic_distribution, variables: {alpha: [1, 5], n: [1, 20, whole], y_sum: [1, 30, whole]}, "
    "answer: 'Gamma(y_sum + alpha - 1, n)', mistakes: {no_prior: {answer: 'Gamma(y_sum, n)', feedback: No.}}": {
        "right": r"""Gamma(Σy+α-1, n)  θ | y ~ Ga(alpha -1 + sum(y),n)  Gamma(shape=α+Σyᵢ-1, scale=1/n)
            \text{Gamma}(\alpha + \sum_{i=1}^n y_i - 1, n)  p(θ|y) = Gamma(θ | α-1+Σy, n)""",
        "mistake": "Gamma(Σy, n)",
        "wrong": "Gamma(Σy+α, n)  Gamma(n, Σy+α-1)  Beta(Σy+α-1, n)",
        "review": "Gamma(Σy+α-1, 1/n)  Gamma(Σx+α-1, n)  Gamma(n)  Exp(n)  Dir(n, n)  1/θ ~ Gamma(Σy+α-1, n)  n",
    },
    "kind: symbolic_distribution, variables: {s: [1, 5], n: [1, 20, whole]}, answer: 'Normal(0, s^2/n/3)'": {
        "right": "N(0, s²/(3n))  N(0,0.333s^2/n)  N(0, sd=s/sqrt(3n))  Normal(0, precision=3n/s^2)",
        "coarse": "N(0, 0.33s^2/n)",
        "review": "N(0, s/sqrt(3n))",
    },
    # Its greater component peaks at 9/28.
    "kind: sketch, prior: 'Beta(1, 1)', answer: 'Mixture([4, 1], [Beta(10, 20), Beta(20, 10)])'": {
        "right": "0.32 narrower",
        "wrong": "0.68 narrower",
    },
    "kind: expression, variables: {x: ['sum([20, 30])', inf]}, answer: abs(x - 50)": {
        "right": "x - 50  x - 50 for x > 50",
        "wrong": "50 - x",
        "review": "x - 50 for x > 60",
    },
    # The key's standard deviation is 0.124.
    "kind: sketch, prior: 'Beta(3, 3)', answer: 'Beta(9, 5)'": {
        "right": "peak 0.67, spread 0.02  0.67 narrower  peak at about 0.67, narrower than prior",
        "wrong": "peak 0.67, spread 0.001",
    },
}


def template(*fields):
    return "title: T\nparts:\n" + "".join(f"  p{at}: {{ask: Well, {each}}}\n" for at, each in enumerate(fields))


def wanted(fields):
    lines = {verdict: entries.replace("\n", "  ").split("  ") for verdict, entries in PARTS[fields].items()}
    return {entry.strip(): verdict for verdict, entries in lines.items() for entry in entries if entry.strip()}


@pytest.mark.parametrize("fields", PARTS)
def test_the_grader_gives_each_its_verdict(tmp_path, fields):
    variant = deal(exercise_from(tmp_path, template(fields)))[0]
    assert {entry: mark(variant, {"p0": entry})["p0"].verdict for entry in wanted(fields)} == wanted(fields)


ENTER_EACH = """(cases) => cases.map(([label, entry]) => {
    const box = document.querySelector(`[name="${label}"]`);
    box.value = entry;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
    return document.querySelector(`#note-${label} b`).dataset.verdict;
})"""


def test_a_page_gives_the_same(tmp_path, page):
    (tmp_path / "own.yaml").write_text(template(*PARTS), "utf-8")
    visit(page, build(tmp_path, fence("exercise", f"template: {tmp_path}/own.yaml"), variants=1))
    cases = {
        (f"1{chr(ord('a') + at)}", entry): verdict
        for at, fields in enumerate(PARTS)
        for entry, verdict in wanted(fields).items()
    }
    assert dict(zip(cases, page.evaluate(ENTER_EACH, list(map(list, cases))), strict=True)) == cases


def test_a_later_part_works_from_the_student_s_own_matrix(tmp_path):
    parts = "kind: list, answer: 'inverse([[2, 1], [1, 3]])'", "kind: list, answer: 'dot(p0, [5, 10])'"
    variant = deal(exercise_from(tmp_path, template(*parts)))[0]
    marks = mark(variant, {"p0": "[0.6 0.2; 0.2 0.4]", "p1": "5, 5"})
    assert [(each.verdict, each.points) for each in marks.values()] == [("wrong", Q(1, 2)), ("carried", 1)]
    assert variant.printed(marks["p0"].blank, variant.values["p0"]).exact == "[[0.6, -0.2], [-0.2, 0.4]]"


@pytest.mark.parametrize(
    "shape",
    [
        "({0}) exp(-(x - {1})^2/({2}))",
        "{0} + ({1}) x + ({2}) x^2 + ({3}) x^3 + ({4}) x^4",
        "x^({0}) exp(-({1}) x) ({2}) ({3})",
        "({0})/(x + {1}) - ({2}) ln(x + {3})",
        "(({0})/(1 + {0}))^(40x)/(({1}) x + {2})^({3})",
    ],
)
@pytest.mark.parametrize("up_to", ["", "factor"])
def test_honest_rounding_is_never_marked_down(shape, up_to):
    chance, scope = random.Random(shape), Scope((Variable("x", Q(0), Q(5)),), up_to)
    for _ in range(12):
        numbers = [Q(chance.randint(8, 60), chance.choice([7, 11, 13])) for _ in range(5)]
        key = target(shape.format(*numbers), scope)
        entry = shape.format(*(f"{float(each):#.3g}" for each in numbers))
        assert outcome_of(entry, key) == "same", entry


@pytest.mark.parametrize(
    "words", ["millions", "hundreds", "tenths", "dozens", "pairs", "minutes", "months", "kilometres", "less", "points"]
)
def test_a_word_that_may_change_a_number_is_not_dropped(words):
    with pytest.raises(Unreadable):
        readings(f"3 {words}")


@pytest.mark.parametrize(
    ("fields", "entry", "said"),
    [
        ("kind: distribution, answer: 'Beta(35, 15)'", "a=35, b=15", "Give the distribution's name"),
        ("kind: expression, variables: {y_sum: [1, 9]}, answer: y_sum", "Σz", "Write it with Σyᵢ and numbers"),
    ],
)
def test_a_refusal_quotes_only_what_was_typed(tmp_path, fields, entry, said):
    kind = deal(exercise_from(tmp_path, template(fields)))[0].graph.scheme.blanks[0].kind
    with pytest.raises(Unreadable, match=said):
        kind.read(entry)


def test_a_distribution_in_letters_goes_through_a_whole_set(tmp_path):
    path = tmp_path / "poisson.yaml"
    path.write_text(dict(whole_files((DOCS / "algebra.md").read_text("utf-8")))["poisson.yaml"], "utf-8")
    folder = make_set(tmp_path, [path], ["ana", "ben", "cy"], formats=["html", "pdf", "moodle", "canvas", "ipynb"])
    answers = keys(folder) | {"ben": {"1a": "Gamma(a+Σy, n)", "1b": "(a+Σy)/n"}, "cy": {"1a": "N(a, b)", "1b": "a"}}
    rows = grade_answers(folder, answers).values()
    assert [row["verdict"] for row in rows] == ["right", "right", "wrong", "carried", "wrong", "wrong"]
    assert [float(row["points"]) for row in rows] == [1, 1, 0.5, 1, 0, 0]


def test_a_range_follows_each_student_s_numbers(tmp_path):
    parts = (
        "kind: expression, variables: {x: [n, n + 10]}, answer: sqrt(x - n) * (n + 9 - x)",
        "kind: number, answer: p0.peak",
    )
    for n in (100, 300):
        variant = deal(exercise_from(tmp_path, template(*parts) + f"draw: {{n: [{n}]}}"))[0]
        assert variant.values["p1"] == n + 3
        marks = mark(variant, {"p0": f"sqrt(x - {n})({n + 6} - x)", "p1": f"{n + 2}"})
        assert [each.verdict for each in marks.values()] == ["wrong", "carried"]


def test_a_mixture_with_two_high_peaks_cannot_be_sketched(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(
        template("kind: sketch, prior: 'Beta(1, 1)', answer: 'Mixture([1, 1], [Beta(9, 30), Beta(30, 9)])'")
    )
    with pytest.raises(InputError, match="a second peak"):
        make_set(tmp_path, [path])


def test_check_accepts_a_template_with_a_matrix_and_a_greater_of_two(tmp_path):
    parts = "kind: list, answer: '[[1, n], [n, 2]]'", "kind: expression, variables: {x: [0, 99]}, answer: 'max(x, n)'"
    path = tmp_path / "own.yaml"
    path.write_text(
        template(*parts) + "draw:\n  n: integer(20, 80)\ntext: Take << n >>.\nsolution: << p0 >>, << p1 >>\n"
    )
    assert list(map(str, bayesquiz.check(path).faults)) == []
