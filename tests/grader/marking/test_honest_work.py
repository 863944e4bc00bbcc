"""Honest work that is easily marked down, and copied work that is easily marked up. All figures are worked by hand."""

import pytest

from bayesquiz.grader.keys.bands import blank_bands, first_match
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.typed import readings
from support import bank
from support.marking import deal, exercise_from, mark, verdicts

TWO_STEPS = """
    title: Two steps
    let: {top: 1 / 9.6, bottom: 1 / 9.57}
    parts:
      times: {ask: x, kind: exact, answer: 9}
      ratio: {ask: x, kind: number, answer: times * top / bottom}
"""


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("8.97", "right"),  # 9 × 0.104167 / 0.104493
        ("9.00", "right"),  # 9 × 0.104 / 0.104
        ("9.01", "right"),  # 9 × 0.104167 / 0.104
        ("8.96", "right"),  # 9 × 0.104 / 0.104493
        ("9.03", "wrong"),
        ("8.94", "wrong"),
    ],
)
def test_some_steps_may_be_rounded_and_others_not(tmp_path, entry, verdict):
    (variant,) = deal(exercise_from(tmp_path, TWO_STEPS))
    assert verdicts(variant, times="9", ratio=entry) == ["right", verdict]
    for_pages = blank_bands(variant.graph.nodes["ratio"], variant.key, Credits())
    assert first_match(for_pages, *readings(entry)[0]).verdict == verdict


@pytest.mark.parametrize(("entry", "verdict"), [("8.02", "carried"), ("7.96", "carried"), ("8.04", "wrong")])
def test_and_so_after_a_slip(tmp_path, entry, verdict):
    (variant,) = deal(exercise_from(tmp_path, TWO_STEPS))
    assert verdicts(variant, times="8", ratio=entry) == ["wrong", verdict]


def test_a_named_mistake_keeps_a_value_that_rounding_some_steps_gives_too(tmp_path):
    template = TWO_STEPS.replace("/ bottom}", "/ bottom, mistakes: {other: {answer: 9.02, feedback: x}}}")
    (variant,) = deal(exercise_from(tmp_path, template))
    assert verdicts(variant, times="9", ratio="9.02") == ["right", "mistake"]


def test_a_decimal_that_is_read_a_little_out_costs_one_blank():
    (variant,) = deal(bank.exercise("prior-from-moments", "{mean: 0.61, sd: 0.17, count_mean: 16, count_sd: 7.5}"))
    marks = mark(variant, {"strength": "7.37", "alpha": "4.35", "beta": "3.02"})  # from a mean of 0.59
    assert [marks[name].verdict for name in ("strength", "alpha", "beta")] == ["mistake", "carried", "carried"]


def test_a_count_that_is_read_three_out_costs_one_blank():
    pins = "{prior: 0.15, chances: [0.8, 0.1], cost: 27, remaining: 51, damage: 120}"
    (variant,) = deal(bank.exercise("expected-loss", pins))
    marks = mark(variant, {"posterior": "24/41", "loss_acting": "1611/41", "threshold": "3/11"})
    assert (marks["loss_acting"].misreading, marks["threshold"].verdict) == ((51, 48), "carried")


@pytest.mark.parametrize(("sd_more", "later"), [("0.0301", "carried"), ("0.09", "review")])
def test_two_slips_of_the_usual_size_need_no_person(sd_more, later):
    (variant,) = deal(bank.exercise("posterior-spread", "{alpha: 3, beta: 3, heads: 12, tails: 12, factor: 8}"))
    found = verdicts(variant, a="15", b="25", variance="0.00572", sd="0.0756", sd_more=sd_more)
    assert found == ["right", "wrong", later, later, "wrong"]


def test_a_carried_entry_that_takes_only_a_small_count_from_the_sheet_says_little(tmp_path):
    template = """
        title: Times
        draw: {n: 'integer(3, 6)', first: 'integer(1000, 9000)', second: 'integer(1000, 9000)'}
        parts:
          total: {ask: x, kind: number, answer: (first + second) / 7}
          rate: {ask: x, kind: number, answer: n / total}
          least: {ask: x, kind: number, answer: 'min(first, second) / 7'}
    """
    (variant,) = deal(exercise_from(tmp_path, template))
    key = variant.values
    total = key["total"] * 2
    typed = {"total": str(total), "rate": str(key["n"] / total)}
    assert verdicts(variant, **typed, least=str(key["least"] * 11 / 10)) == ["wrong", "review", "wrong"]
