"""The verdicts, on keys that are worked out by hand."""

from fractions import Fraction as F

import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.submissions.model import Entry
from support.marking import deal, exercise_from, mark, verdicts

COIN = """
title: Coin
draw: {alpha: 'integer(2, 9)', beta: 'integer(2, 9)', heads: 'integer(1, 9)', tails: 'integer(1, 9)'}
let:
  posterior: Beta(a, b)
parts:
  a: {ask: a, kind: exact, answer: alpha + heads}
  b: {ask: b, kind: exact, answer: beta + tails, mistakes: [tosses_for_tails]}
  mean:
    ask: mean
    kind: probability
    answer: posterior.mean
    mistakes:
      map_for_mean:
      odds: {answer: a / b, feedback: Odds., credit: 1/4}
  twice: {ask: twice, kind: probability, answer: mean * mean}
"""


@pytest.fixture
def coin(tmp_path):
    """Beta(9, 5): the mean is 9/14 and the MAP 2/3."""
    return deal(exercise_from(tmp_path, COIN, pinned={"alpha": "3", "beta": "3", "heads": "6", "tails": "2"}))[0]


def lone(tmp_path, kind, answer, extra=""):
    return deal(
        exercise_from(tmp_path, f"title: T\nparts:\n  x: {{ask: x, kind: {kind}, answer: '{answer}', {extra}}}")
    )[0]


@pytest.mark.parametrize(
    ("verdict", "points", "entries"),
    [
        ("blank", 0, ["", "  "]),
        ("review", 0, ["9/", "0.4 or 0.6", "64.3", "-0.1", "9:5"]),
        ("right", 1, ["9/14", "18/28", "0.643", "0.642", "64.3%", "0,643", "0.64385", "(3+6)/(6+8)"]),
        ("mistake", 0, ["2/3", "0.667", "0.666"]),
        ("mistake", F(1, 4), ["9/5", "1.80"]),
        ("coarse", F(1, 2), ["0.64", "64%"]),
        ("wrong", 0, ["0.7", "0.6", "0.65", "0.644", "0.641", "9/14 + 0.001", "0", "1"]),
    ],
)
def test_each_verdict(coin, verdict, points, entries):
    for typed in entries:
        got = mark(coin, {"a": "9", "b": "5", "mean": typed})["mean"]
        assert (typed, got.verdict, got.points) == (typed, verdict, points)


def test_one_slip_costs_once_even_through_a_let(coin):
    assert verdicts(coin, a="9", b="11", mean="9/20", twice="81/400") == ["right", "mistake", "carried", "carried"]


def test_the_key_is_right_whatever_came_before(coin):
    assert verdicts(coin, a="9", b="11", mean="9/14", twice="0.413") == ["right", "mistake", "right", "right"]


def test_a_blank_or_unreadable_step_is_stood_in_for(coin):
    assert verdicts(coin, a="9", b="11", twice="0.2025")[2:] == ["blank", "carried"]
    assert verdicts(coin, a="9", b="11", mean="9/", twice="0.2025")[2:] == ["review", "carried"]


def test_a_mistake_is_recognised_on_the_students_own_numbers(coin):
    got = mark(coin, {"a": "9", "b": "11", "mean": "4/9"})["mean"]
    assert (got.verdict, got.mistake) == ("mistake", "map_for_mean")


def test_a_named_mistake_carries_out_of_range(coin):
    assert verdicts(coin, a="9", b="5", mean="1.8", twice="3.24")[2:] == ["mistake", "carried"]
    assert verdicts(coin, a="9", b="5", mean="1.7", twice="2.89")[2:] == ["review", "review"]


def test_an_answer_is_right_only_near_what_some_way_of_rounding_gives(coin):
    # (9/14)² = 0.41327, 0.643² = 0.41345 and 0.642² = 0.41216.
    twice = [
        verdicts(coin, a="9", b="5", mean="9/14", twice=typed)[3] for typed in ("0.411", "0.412", "0.414", "0.415")
    ]
    assert twice == ["wrong", "right", "right", "wrong"]


def test_steps_that_need_no_rounding_do_not_widen_a_band(tmp_path):
    text = """
    title: T
    parts:
      prior: {ask: x, kind: probability, answer: 0.25}
      joint: {ask: x, kind: probability, answer: 0.6 * prior}
      posterior: {ask: x, kind: probability, answer: joint / 0.25}
    """
    [variant] = deal(exercise_from(tmp_path, text))
    assert verdicts(variant, prior="0.25", joint="0.15", posterior="0.602") == ["right", "right", "wrong"]
    assert verdicts(variant, prior="0.2509", joint="0.1505", posterior="0.602") == ["right", "right", "right"]


def test_credits_are_settings(coin):
    marks = mark(coin, {"a": "9", "b": "6", "mean": "0.6", "twice": "0.36"}, Credits(Q(3, 4), Q(1, 3)))
    assert [each.points for each in marks.values()] == [1, 0, F(3, 4), F(3, 4)]
    marks = mark(coin, {"a": "9", "b": "4", "mean": "0.69"}, Credits(Q(3, 4), Q(1, 3)))
    assert (marks["mean"].verdict, marks["mean"].points) == ("coarse", F(1, 4))


def test_two_wrong_starts_send_follow_through_to_review(coin):
    assert verdicts(coin, a="4", b="6", mean="0.4", twice="0.16") == ["wrong", "wrong", "review", "review"]
    assert verdicts(coin, a="4", b="11", mean="4/15")[:3] == ["wrong", "mistake", "carried"]


def test_nothing_is_carried_from_or_to_certainty(coin):
    assert verdicts(coin, a="9", b="5", mean="1", twice="1")[2:] == ["wrong", "wrong"]
    assert verdicts(coin, a="9", b="5", mean="0", twice="0")[2:] == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("kind", "key", "expected"),
    [
        ("exact", "125", {"125": "right", "125.0": "right", "250/2": "right", "125.1": "wrong", "130": "wrong"}),
        ("probability", "0", {"0": "right", "0.0001": "wrong"}),
        ("probability", "1", {"1": "right", "100%": "right", "0.999": "wrong", "1.001": "review"}),
        ("probability", "0.1003", {"0.100": "right", "0.101": "right", "0.0995": "wrong"}),
        ("probability", "0.09996", {"0.100": "right", "0.0999": "right", "0.1005": "wrong", "0.0998": "wrong"}),
        ("probability", "0.625", {"0.62": "coarse", "0.63": "coarse", "0.6": "wrong", "0.626": "wrong"}),
        ("probability", "0.6032", {"0.6": "coarse", "0.60": "coarse"}),
        ("number", "-1234.5", {"-1230": "right", "-1240": "right", "-1200": "coarse", "1234.5": "wrong"}),
        ("number", "1234", {"1,234": "right"}),
        ("number", "1.234", {"1,234": "right"}),
        ("number", "sqrt(2)", {"1.41": "right", "1.4": "coarse", "1.43": "wrong"}),
        ("odds", "3/8", {"3:8": "right", "0.375": "right", "8:3": "wrong", "-1": "review"}),
        ("text", "A model answer", {"Anything": "review", "": "blank"}),
    ],
)
def test_bands_of_each_kind(tmp_path, kind, key, expected):
    variant = lone(tmp_path, kind, key)
    assert {typed: verdicts(variant, x=typed)[0] for typed in expected} == expected


def test_a_mistake_too_close_to_the_key_counts_only_as_its_exact_fraction(tmp_path):
    close = "mistakes: {near: {answer: 1/2, feedback: Near.}}"
    variant = lone(tmp_path, "probability", "0.5004", close)
    assert [verdicts(variant, x=typed)[0] for typed in ("1/2", "0.500", "0.5004")] == ["mistake", "right", "right"]


def test_of_two_close_mistakes_the_nearer_is_named(tmp_path):
    two = "mistakes: {low: {answer: 0.3001, feedback: L.}, high: {answer: 0.3008, feedback: H.}}"
    variant = lone(tmp_path, "probability", "0.5", two)
    assert [mark(variant, {"x": typed})["x"].mistake for typed in ("0.300", "0.3008", "0.301")] == [
        "low",
        "high",
        "high",
    ]


def test_a_choice_is_answered_by_letter_or_text(tmp_path):
    variant = lone(tmp_path, "choice", "Urn B", "options: [Urn A, Urn B, Ana's]")
    expected = {
        **dict.fromkeys(["B", "b", "(b)", "B.", "B) Urn B", "urn  b", "Urn B."], "right"),
        **dict.fromkeys(["A", "Ana’s"], "wrong"),
        **dict.fromkeys(["D", "A or B", "A) Urn B", "2"], "review"),
    }
    assert {typed: verdicts(variant, x=typed)[0] for typed in expected} == expected


def test_a_letter_that_is_another_options_text_goes_to_review(tmp_path):
    variant = lone(tmp_path, "choice", "A", "options: [B, A], shuffle: false")
    assert [verdicts(variant, x=typed)[0] for typed in ("A", "B) A")] == ["review", "right"]


def test_a_date_is_marked_only_when_one_fraction_suits(coin):
    date = Entry("2027-09-14", ("9/14", "14/9"))
    marks = mark(coin, {"a": date, "mean": date})
    assert (marks["mean"].verdict, marks["a"].verdict) == ("right", "review")
    assert "read as 9/14" in marks["mean"].note
    assert "9/14 or 14/9" in marks["a"].note


def test_a_choice_that_follows_from_right_but_rounded_entries_is_right(tmp_path):
    text = """
    title: T
    parts:
      first: {ask: x, kind: number, answer: 0.5004}
      second: {ask: x, kind: number, answer: 0.5006}
      larger: {ask: x, kind: choice, options: [former, latter], answer: former if first > second else latter}
    """
    [variant] = deal(exercise_from(tmp_path, text))
    assert verdicts(variant, first="0.501", second="0.500", larger="former") == ["right"] * 3
    assert verdicts(variant, first="0.500", second="0.501", larger="former") == ["right", "right", "wrong"]
