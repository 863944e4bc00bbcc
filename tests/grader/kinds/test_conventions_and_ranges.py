"""Another course's convention, an estimate's range, and what feedback says of a choice that fails."""

import pytest
from scipy import stats

import bayesquiz
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry
from support.classes import grade_answers, make_set, read_csv
from support.kinds import PINNED, RIGHT
from support.pages import build, fence

GAMMA = (
    "kind: distribution, answer: 'Gamma(n, 8)'",
    "kind: number, answer: w.variance",
    "kind: number, answer: w.mean",
    "kind: estimate, answer: w.sf(3), tolerance: 0.03",
)
NORMAL = (
    "kind: distribution, answer: 'Normal(n, 4)'",
    "kind: distribution, answer: 'Normal(5, 1)', accept: x.variance < 5",
    "kind: number, answer: n * x.variance",
    "kind: distribution, answer: 'Normal(n, 9)'",
)


def template(tmp_path, *parts):
    path = tmp_path / "own.yaml"
    lines = "".join(f"  {name}: {{ask: Well, {part}}}\n" for name, part in zip("wxyz", parts, strict=False))
    path.write_text(f"title: Own\ndraw: {{n: [33]}}\ntext: Take << n >>.\nparts:\n{lines}", "utf-8")
    return path


def verdicts(tmp_path, parts, *entries):
    variant = Dealer(Exercise.alone(load_template(template(tmp_path, *parts))), "test").sample
    typed = {f"1{letter}": Entry(each) for letter, each in zip("abcd", entries, strict=False)}
    marks = mark_exercise(variant, typed, Credits())[: len(entries)]
    assert [mark.typed for mark in marks] == list(entries)
    return " ".join(mark.verdict for mark in marks)


@pytest.mark.parametrize(
    ("later", "wanted"),
    [
        (("33/64", "33/8", "1"), "right right wrong"),
        (("2112", "33/8", "0.95"), "wrong right right"),
        (("2112", "264", "1"), "carried carried wrong"),
    ],
)
def test_a_right_answer_shows_what_a_scale_for_a_rate_meant(tmp_path, later, wanted):
    assert verdicts(tmp_path, GAMMA, "Gamma(33, 0.125)", *later) == f"mistake {wanted}"


def test_a_probability_that_rounds_to_one_is_not_carried(tmp_path):
    parts = GAMMA[0], "kind: probability, answer: w.sf(3)"
    theirs = stats.gamma(33, scale=1 / 5.5).sf(3)
    assert 0.9995 < theirs < 1
    assert verdicts(tmp_path, parts, "Gamma(33, 5.5)", "1.00") == "wrong wrong"
    assert verdicts(tmp_path, parts, "Gamma(33, 5.5)", f"{theirs:.5f}") == "wrong carried"


@pytest.mark.parametrize(
    ("entries", "wanted"),
    [
        (("N(33, 2)", "N(5, 2)", "132", "N(33, 3)"), "mistake right carried carried"),
        (("N(33, 2)", "N(5, 2)", "66", "N(33, 9)"), "mistake right right right"),
        (("N(33, 2)", "N(5, sd=2)", "528", "N(33, 5)"), "mistake right wrong wrong"),
        (("N(33, 4)", "N(5, 2)", "132", "N(33, 9)"), "right right wrong right"),
        (("N(33, 4)", "N(5, 2)", "132", "N(33, 3)"), "right right carried mistake"),
    ],
)
def test_a_convention_is_paid_for_once(tmp_path, entries, wanted):
    assert verdicts(tmp_path, NORMAL, *entries) == wanted


@pytest.mark.parametrize(
    ("typed", "verdict"), [("N(33, τ=0.25)", "right"), ("N(33, τ=2)", "right"), ("N(33, τ=3)", "wrong")]
)
def test_tau_is_a_precision_or_an_sd(tmp_path, page, typed, verdict):
    assert verdicts(tmp_path, NORMAL[:1], typed) == verdict
    page.goto(build(tmp_path, "# Notes\n\n" + fence("exercise", f"template: {tmp_path}/own.yaml")).path.as_uri())
    page.wait_for_selector(".check:visible")
    page.fill("[name='1a']", typed)
    page.press("[name='1a']", "Enter")
    assert page.get_attribute("#note-1a b", "data-verdict") == verdict


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ("answer: 0.0088, standard_error: sqrt(w * (1 - w) / 1000)", "review"),
        ("answer: '1 - Normal(0, 1).cdf(2.4)', tolerance: 0.02", "review"),
        ("answer: 0.0088, tolerance: 0.02, range: [0, inf]", "review"),
        ("answer: 0.0088, tolerance: 0.02", "right"),
        ("answer: 'Normal(0, 1).sf(2) - Normal(0, 1).sf(2.2)', tolerance: 0.02", "right"),
        ("answer: 'Normal(0, 1).sf(2.4)', tolerance: 0.02, range: [-inf, inf]", "right"),
    ],
)
def test_an_estimate_keeps_to_its_range(tmp_path, fields, verdict):
    folder = make_set(tmp_path, [template(tmp_path, f"kind: estimate, {fields}")], ["ana"], formats=["moodle"])
    assert [row["verdict"] for row in grade_answers(folder, {"ana": {"1a": "-0.002"}}).values()] == [verdict]


@pytest.mark.parametrize("ends", ["[1]", "[1, 0]", "[low, 1]"])
def test_a_range_that_is_none_is_refused(tmp_path, ends):
    with pytest.raises(InputError, match="the least and the greatest"):
        make_set(tmp_path, [template(tmp_path, f"kind: estimate, answer: 0.5, tolerance: 0.1, range: {ends}")])


@pytest.mark.parametrize(("key", "ends"), [(0.0088, ["0"]), (0.995, ["1"]), (0.5, [])])
def test_check_says_when_a_certainty_passes(tmp_path, key, ends):
    path = template(tmp_path, f"kind: estimate, answer: {key}, standard_error: sqrt(w * (1 - w) / 1000)")
    said = " ".join(map(str, bayesquiz.check(path).faults))
    assert [end for end in "01" if f"{end} is within the margin" in said] == ends


def test_feedback_gives_the_failed_condition_and_says_whose_key_follows(tmp_path):
    folder = make_set(tmp_path, [PINNED], ["ana"])
    grade_answers(folder, {"ana": RIGHT | {"1d": "A", "1h": "Beta(1, 1)", "1i": "0.7"}})
    feedback = read_csv(folder / "results" / "mail-merge.csv")[0]["feedback"]
    assert "own.cdf(0.6) - own.cdf(0.35) > 1/2" in feedback
    assert "the left side is 0.25" in feedback
    assert "Answer: for the example in 1h, 25/48" in feedback
    assert "above 1/2; B)" in feedback
    assert "It must meet the condition" in (folder / "results" / "feedback" / "ana.html").read_text("utf-8")


# By scipy, these intervals hold 0.945, 0.821, 0.890 and 0.898 of Normal(177.1, 9.76).
@pytest.mark.parametrize(
    ("part", "wanted"),
    [
        (
            "kind: interval, answer: 'Normal(177.1, 9.76).interval(0.9)', "
            "accept: '0.88 < Normal(177.1, 9.76).cdf(w[1]) - Normal(177.1, 9.76).cdf(w[0]) < 0.91'",
            {"(171, 183)": "wrong", "(172.9, 181.3)": "wrong", "(172, 182)": "right", "(172.6, 183.1)": "right"},
        ),
        ("kind: probability, answer: 0.95, accept: w >= 0.95", {"0.9495": "wrong", "0.95": "right", "0.96": "right"}),
        ("kind: number, answer: 385, accept: w > 384.2", {"384.1": "wrong", "384.3": "right"}),
        (
            "kind: number, answer: 2/3, accept: 3 * w == 2",
            {"0.667": "right", "0.66667": "right", "0.666": "review", "0.66": "wrong"},
        ),
        (
            "kind: distribution, answer: 'Normal(0, 25)', accept: 20 < w.variance < 40",
            {"N(1, 36)": "right", "N(1, τ=6)": "right", "N(1, 6)": "review", "N(1, 9)": "wrong"},
        ),
    ],
)
def test_the_condition_decides_and_not_nearness_to_the_example(tmp_path, part, wanted):
    assert {entry: verdicts(tmp_path, [part], entry) for entry in wanted} == wanted


def test_select_takes_no_letter_from_r_or_from_a_label(tmp_path):
    part = "kind: select, shuffle: no, options: {p: P, q: Q, r: R, s: S}, answer: '[p, q]'"
    wanted = {'c("B","A")': "right", "a) b)": "right", "(A), (B)": "right", "d) A, B": "review", "C, A, B": "wrong"}
    assert {entry: verdicts(tmp_path, [part], entry) for entry in wanted} == wanted


def test_check_does_not_call_a_general_formula_guessable(tmp_path):
    general = "kind: symbolic_distribution, variables: {m: [1, 20, whole]}, answer: 'Gamma(m + 1, 2)'"
    faults = bayesquiz.check(template(tmp_path, general, "kind: distribution, answer: 'Gamma(3, 2)'")).faults
    assert [fault.line for fault in faults if fault.kind == "guessable"] == [6]
