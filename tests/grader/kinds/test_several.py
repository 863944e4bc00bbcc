"""Distributions, intervals, lists, selections, rankings, estimates and free choices, from template to mark."""

import re

import pytest
from scipy import stats

import bayesquiz
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.simulation import simulated_answers
from support.classes import grade_answers, keys, make_set, read_csv
from support.kinds import ENTRIES, PINNED, RIGHT, TEMPLATE


@pytest.fixture(scope="module")
def variant():
    pinned = {"alpha": "3", "beta": "3", "heads": "6", "tails": "2"}
    return Dealer(Exercise.alone(load_template(TEMPLATE), pinned=pinned), "test").sample


def marked(variant, entries):
    marks = mark_exercise(variant, {label: Entry(typed) for label, typed in entries.items()}, Credits())
    return {mark.blank.label: mark for mark in marks}


def template(tmp_path, *parts, rest=""):
    path = tmp_path / "own.yaml"
    lines = "".join(f"  {name}: {{ask: Well, {part}}}\n" for name, part in zip("xyz", parts, strict=False))
    path.write_text(f"title: Own\n{rest}\nparts:\n{lines}", "utf-8")
    return path


def dealt(tmp_path, *parts, rest=""):
    return Dealer(Exercise.alone(load_template(template(tmp_path, *parts, rest=rest))), "test").sample


@pytest.mark.parametrize("label", ENTRIES)
def test_each_entry_gets_its_verdict_and_share(variant, label):
    wanted = {typed: outcome for outcome, entries in ENTRIES[label].items() for typed in entries}
    marks = {typed: marked(variant, RIGHT | {label: typed})[label] for typed in wanted}
    assert {typed: (mark.verdict, round(float(mark.points), 2)) for typed, mark in marks.items()} == wanted


@pytest.mark.parametrize(
    ("key", "typed", "outcome"),
    [
        ("Beta(1, 1)", "Uniform(0, 1)", ("right", 1, "")),
        ("Uniform(0, 1)", "Be(1,1)", ("right", 1, "")),
        ("Uniform(0, 2)", "Beta(1, 1)", ("wrong", Q(1, 2), "")),
        ("Gamma(1, 8)", "Exp(8)", ("right", 1, "")),
        ("Exponential(2.5)", "Exp(2,5)", ("right", 1, "")),
        ("Gamma(10, 6)", "Gamma(shape=10, scale=1/6)", ("right", 1, "")),
        ("Gamma(10, 6)", "Ga(10, scale=0.167)", ("right", 1, "")),
        ("Gamma(10, 6)", "Gamma(10, 0.167)", ("mistake", Q(1, 2), "scale_for_rate")),
        ("Gamma(10, 6)", "Gamma(10, scale=6)", ("mistake", Q(1, 2), "scale_for_rate")),
        ("Gamma(10, 6)", "Gamma(6, 10)", ("mistake", 0, "swapped_parameters")),
        ("Gamma(1234, 6)", "Gamma(1235, 6)", ("wrong", Q(1, 2), "")),
        ("Normal(3, 4)", "N(3, 2^2)", ("right", 1, "")),
        ("Normal(3, 2)", "N(μ=3, σ²=1.41²)", ("right", 1, "")),
        ("Normal(3, 4)", "norm(loc=3, scale=2)", ("right", 1, "")),
        ("Normal(3, 4)", "Gaussian(3, 2)", ("mistake", Q(1, 2), "sd_for_variance")),
        ("Normal(3, 4)", "N(3, 0.25)", ("mistake", Q(1, 2), "precision_for_variance")),
        ("Normal(3, 4)", "N(3, sd=-2)", ("wrong", Q(1, 2), "")),
        ("Normal(74/13, 36/13)", "N(5.69, 2.77)", ("right", 1, "")),
        ("Normal(74/13, 36/13)", "N(5.69, 2.8)", ("coarse", Q(3, 4), "")),
        ("Normal(0, sqrt(2))", "N(0, 1.41)", ("right", 1, "")),
        ("Binomial(1, 0.3)", "Bernoulli(0.3)", ("right", 1, "")),
        ("Binomial(10, 0.3)", "Bin(0.3, 10)", ("mistake", 0, "swapped_parameters")),
        ("Poisson(4)", "Po(1/4)", ("wrong", 0, "")),
        ("InverseGamma(3, 4)", "σ² ~ Inv-Gamma(shape=3, scale=4)", ("right", 1, "")),
        ("InverseGamma(3, 4)", "Gamma(3, 4)", ("wrong", 0, "")),
        ("BetaBinomial(9, 2, 3)", "Beta-Binomial(9, 2, 3)", ("right", 1, "")),
        ("NegativeBinomial(4, 0.3)", "negative binomial (4, 0.3)", ("right", 1, "")),
        ("Pareto(7, 3)", "Pa(α=3, m=7)", ("right", 1, "")),
        ("Poisson(4)", "P(4)", ("right", 1, "")),
        ("StudentT(5)", "Student's t(5)", ("right", 1, "")),
        ("Dirichlet([2, 3, 4])", "Dir(2, 3, 5)", ("wrong", Q(2, 3), "")),
    ],
)
def test_a_distribution_is_judged_in_the_form_that_it_is_written(tmp_path, key, typed, outcome):
    variant = dealt(tmp_path, f"kind: distribution, answer: '{key}'")
    mark = marked(variant, {"1a": typed})["1a"]
    assert (mark.verdict, mark.points, mark.mistake) == outcome
    printed = variant.printed(mark.blank, variant.values["x"]).exact
    assert marked(variant, {"1a": printed})["1a"].verdict == "right"


def test_one_wrong_parameter_costs_once(variant):
    theirs = stats.beta(5, 5)
    entries = {"1a": "Beta(5, 5)", "1b": "{:.3f} to {:.3f}".format(*theirs.interval(0.95)), "1d": "B", "1f": "0.55"}
    marks = marked(variant, entries | {"1c": f"0.5, 0.5, {theirs.var():.3g}", "1g": "0.45"})
    assert [marks[label].verdict for label in ("1b", "1c", "1d", "1f", "1g")] == ["carried"] * 5
    assert marks["1a"].points == Q(1, 2)


def test_a_distribution_follows_from_earlier_numbers_and_by_another_name_feeds_later_ones(tmp_path):
    parts = "kind: exact, answer: n", "kind: distribution, answer: 'Beta(x, 1)'", "kind: exact, answer: y.alpha + n"
    marks = marked(dealt(tmp_path, *parts, rest="draw: {n: [4]}"), {"1a": "1", "1b": "U(0, 1)", "1c": "5"})
    assert [mark.verdict for mark in marks.values()] == ["wrong", "carried", "carried"]


def test_work_from_an_invented_distribution_waits_for_a_person(variant):
    marks = marked(variant, {"1a": "Beta(50, 50)", "1c": "0.5, 0.5, 0.00248"})
    assert marks["1c"].is_held


@pytest.mark.parametrize(
    ("choice", "mean", "verdicts"),
    [
        ("Beta(10, 10)", "16/28", ["right", "right"]),
        ("Beta(19, 21)", "25/48", ["right", "right"]),
        ("Beta(10, 10)", "25/48", ["right", "wrong"]),
        ("Beta(19, 2)", "25/29", ["wrong", "carried"]),
        ("Uniform(0, 1)", "0.7", ["wrong", "carried"]),
        ("Normal(0.5, 0.001)", "", ["wrong", "blank"]),
    ],
)
def test_later_parts_work_from_a_free_choice(variant, choice, mean, verdicts):
    marks = marked(variant, RIGHT | {"1h": choice, "1i": mean})
    assert [marks["1h"].verdict, marks["1i"].verdict] == verdicts
    assert marks["1h"].points == (verdicts[0] == "right")


def test_a_choice_that_leaves_no_key_goes_to_a_person(tmp_path):
    variant = dealt(tmp_path, "kind: number, answer: 3, accept: x > 1", "kind: number, answer: 1 / (x - 2)")
    assert [mark.verdict for mark in marked(variant, {"1a": "2", "1b": "1"}).values()] == ["right", "review"]


def test_a_ranking_by_signs_that_is_backwards_goes_to_a_person(variant):
    assert marked(variant, RIGHT | {"1e": "C < B < A < D"})["1e"].verdict == "review"


@pytest.mark.parametrize("chance", [0.005, 0.02, 0.5, 0.9])
def test_an_honest_run_fails_less_than_once_in_a_thousand(tmp_path, chance):
    variant = dealt(tmp_path, f"kind: estimate, answer: {chance}, standard_error: sqrt(x * (1 - x) / 1000)")
    failing = [count for count in range(1001) if marked(variant, {"1a": f"{count / 1000}"})["1a"].verdict != "right"]
    assert 0 < stats.binom(1000, chance).pmf(failing).sum() < 1 / 1000


def test_an_estimate_of_zero_has_its_tolerance_in_every_format(tmp_path):
    path = template(tmp_path, "kind: estimate, answer: 0, tolerance: 0.1")
    folder = make_set(tmp_path, [path], ["ana", "ben"], formats=["moodle", "canvas"])
    rows = grade_answers(folder, {"ana": {"1a": "-0.09"}, "ben": {"1a": "0.11"}})
    assert [row["verdict"] for row in rows.values()] == ["right", "wrong"]


@pytest.mark.parametrize(("typed", "points"), [("0.48 to 0.81", 1), ("0.46 to 0.81", Q(1, 2)), ("0.63 ± 0.13", 1)])
def test_an_interval_from_a_simulation_has_a_tolerance_at_each_end(tmp_path, typed, points):
    variant = dealt(tmp_path, "kind: interval, answer: '[0.5, 0.8]', tolerance: 0.03", "kind: number, answer: 'x[1]'")
    assert marked(variant, {"1a": typed})["1a"].points == points


@pytest.mark.parametrize("size", ["1e9", "1e300", "1e-300", "123456789/1000"])
def test_absurd_parameters_are_marked_like_any_others(variant, size):
    for family in ("Beta({0}, {0})", "Gamma({0}, 1)", "N({0}, {0})", "Bin({0}, 0.3)", "Po({0})", "Geo({0})", "t({0})"):
        marks = marked(variant, RIGHT | {"1a": family.format(size), "1b": "0.1 to 0.2", "1h": family.format(size)})
        assert (marks["1a"].points, marks["1c"].points) == (0, 1)


def test_a_draw_on_which_a_mistake_gives_the_key_is_redrawn(tmp_path):
    part = "kind: list, answer: '[1, n]', mistakes: {same: {answer: '[1, 2]', feedback: No.}}"
    dealer = Dealer(Exercise.alone(load_template(template(tmp_path, part, rest="draw: {n: [2, 3]}"))), "test")
    assert {dealer.deal(str(student)).values["n"] for student in range(12)} == {3}


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("kind: distribution, answer: 3", "must be one of Beta"),
        ("kind: interval, answer: '[2, 1]'", "the lower first"),
        ("kind: list, answer: 1", "must be a list"),
        ("kind: select, options: [a, b], answer: '[a, b]'", "but not all"),
        ("kind: order, options: [a, b, c], answer: '[a, b]'", "each of its options once"),
        ("kind: order, options: [a, b], answer: '{a: 1, b: 1}'", "tie"),
        ("kind: estimate, answer: 1", "needs either"),
        ("kind: estimate, answer: 1, tolerance: '[1, 2]'", "one number"),
        ("kind: estimate, answer: 1, tolerance: wide", "unknown name 'wide'"),
        ("kind: number, answer: 1, tolerance: 1", "only a part of kind estimate"),
        ("kind: number, answer: 1, accept: x > 2", "does not hold"),
        ("kind: choice, options: [a, b], answer: a, accept: x == 2", "only a number"),
    ],
)
def test_an_author_is_told_what_is_wrong(tmp_path, part, cause):
    with pytest.raises(InputError, match=cause):
        make_set(tmp_path, [template(tmp_path, part)])


def test_the_keys_earn_full_marks_after_the_record_is_read_back(tmp_path):
    folder = make_set(tmp_path, [TEMPLATE], 12)
    assert {row["verdict"] for row in grade_answers(folder, keys(folder)).values()} == {"right"}


def test_feedback_gives_the_diagnosis_and_the_key_for_the_students_own_choice(tmp_path):
    folder = make_set(tmp_path, [PINNED], ["ana"])
    grade_answers(folder, {"ana": RIGHT | {"1a": "Beta(5, 9)", "1i": "0.1"}})
    feedback = read_csv(folder / "results" / "mail-merge.csv")[0]["feedback"]
    assert "the right numbers in the wrong order" in feedback
    assert "Answer: 4/7" in feedback


def test_check_finds_the_parts_that_one_answer_mostly_gets_right():
    faults = [str(fault) for fault in bayesquiz.check(TEMPLATE).faults]
    assert [re.search(r"parts\.(\w+)", fault)[1] for fault in faults if "is right in" in fault] == ["claims", "ranking"]
    assert len(faults) == 2, "ties are drawn again, and are no fault"


def test_simulated_students_can_be_read():
    exercise = Exercise.alone(load_template(TEMPLATE))
    dealer = Dealer(exercise, "test")
    for student in map(str, range(30)):
        variant = dealer.deal(student)
        careful = marked(variant, simulated_answers(exercise, variant, Chance(student), 1))
        assert {mark.verdict for mark in careful.values()} == {"right"}
        careless = marked(variant, simulated_answers(exercise, variant, Chance(student), 0.5))
        assert all(mark.value is not None or not mark.typed for mark in careless.values())
