"""The bank draws varied, fair questions quickly, and copes with a teacher's own values."""

from collections import Counter
from functools import cache
from statistics import mean

import pytest

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.draws.fairness import Rejection, Standard
from bayesquiz.exercises.loading.bank import bundled
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from support.bank import exercise, keys
from support.marking import deal

DRAWS = 200
NUMERIC = [name for name in bundled() if name != "concepts"]
MAY_BE_TINY = {("posterior-spread", "variance")}
"""Too few Beta distributions have a variance over 0.01 to go round a class."""


@cache
def kept(name, digits):
    dealer, chance = Dealer(exercise(name, digits=digits)), Chance("test")
    draws = (dealer.draw(chance) for _ in range(DRAWS))
    return [
        variant
        for variant, drawn in draws
        if not isinstance(drawn, Rejection) and not dealer.fairness.rejection(variant, Standard.PREFERRED)
    ]


@pytest.mark.parametrize("name", bundled())
# At two digits, rounding a step often brings the key too near to a mistake.
@pytest.mark.parametrize(("digits", "share"), [(2, 1 / 8), (3, 1 / 2)])
def test_draws_are_seldom_wasted(name, digits, share):
    if digits == 2 and name in ("beta-prediction", "kernel-and-posterior", "derive-the-map"):
        # Two figures tell these keys from their chief mistakes only while the counts are small.
        share = 1 / 25
    assert len(kept(name, digits)) > share * DRAWS


@pytest.mark.parametrize("name", NUMERIC)
def test_keys_are_hard_to_guess_and_seldom_tiny(name):
    class_ = [keys(variant) for variant in kept(name, 3)]
    for blank in class_[0]:
        values = Counter(str(key) if isinstance(key := each[blank], list | dict) else key for each in class_)
        # A blank with two possible answers has each about half the time.
        assert max(values.values()) < (0.65 if len(values) == 2 else 0.5) * len(class_), blank
        tiny = [value for value in values.elements() if not isinstance(value, str) and 0 < abs(value) < 0.01]
        assert len(tiny) < 0.05 * len(class_) or (name, blank) in MAY_BE_TINY, blank


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("agree-or-disagree", "prior_mean", "mean"),
        ("normal-normal", "prior_mean", "mean"),
        ("odds", "prior", "posterior"),
    ],
)
def test_beliefs_move_both_ways(name, before, after):
    assert 0.3 < mean(variant.values[after] > variant.values[before] for variant in kept(name, 3)) < 0.7


def test_some_screened_conditions_are_rare_and_all_counts_are_whole():
    class_ = [variant.values for variant in kept("screening-test", 3)]
    assert mean(each["base_rate"] < 0.01 for each in class_) > 0.2
    assert {each[name].denominator for each in class_ for name in ("hits", "false_alarms")} == {1}


def test_counts_are_such_as_the_gamma_prior_expects():
    for each in (variant.values for variant in kept("gamma-poisson", 3)):
        assert abs(each["observed"] - each["prior_mean"]) <= 2.5


@pytest.mark.parametrize("name", NUMERIC)
def test_each_has_mistakes_hints_and_a_plot(name):
    made = exercise(name)
    spec = made.template.spec
    assert len({mistake.name for blank in made.scheme.blanks for mistake in blank.mistakes}) >= 3
    assert all(part.hint or any(column.hint for column in part.columns.values()) for part in spec.parts.values())
    assert any(f"<< {figure} >>" in spec.solution for figure in spec.figures)


@pytest.mark.parametrize(
    ("name", "pins", "words"),
    [
        ("agree-or-disagree", "{alpha: 10, beta: 2, heads: 9, tails: 1}", "the data roughly agree"),
        ("agree-or-disagree", "{alpha: 2, beta: 10, heads: 8, tails: 2, target: 0.5}", "number is 3."),
        ("odds", "{story: spam, first_chances: [0.9, 0.2]}", "1. It has a link"),
        ("odds", "{story: spam, first_chances: [0.2, 0.9]}", "1. It greets you by name"),
        ("agree-or-disagree", "{alpha: 2, beta: 10, heads: 1, tails: 11}", "the two have equal weight"),
        (
            "little-data",
            "{alpha: 1, beta: 1, tosses: 1, side: successes, story: coin}",
            "just 1 time, and that toss lands heads",
        ),
        ("little-data", "{alpha: 0.5, beta: 0.5, side: failures}", "is at the edge, 0"),
        ("weighted-average", "{alpha: 1.25, tosses: 1, heads: 1, story: drug}", "1 patient, of whom 1 is cured."),
        ("three-doors", "{weights: [1, 1, 1], picked: 1, opened: 2, bias: 1}", "it makes no difference"),
        ("three-doors", "{weights: [8, 1, 1], picked: 1, bias: 0.5}", "you should keep your door"),
        (
            "dice",
            "{sides: [4, 6, 8], counts: [1, 1, 2], roll: 3}",
            "1 with 4 sides, 1 with 6 sides and 2 with 8 sides.",
        ),
        ("dice", "{sides: [4, 6, 8, 12, 20], counts: [1, 1, 1, 1, 1], roll: 7}", "P(D) = 31/600"),
        ("dice", "{roll: 1}", "probability 1/s. Multiply"),
        ("screening-test", "{base_rate: 0.005, sensitivity: 0.99, false_rate: 0.02}", "99/497"),
        ("gamma-poisson", "{counts: [1], form: list, story: goals}", "In 1 match you count 1 goal in all"),
        ("normal-normal", "{prior_variance: 2, n: 1, story: train}", "one recorded delay, which is"),
        ("credible-interval", "{alpha: 0.5, heads: 1, story: coin}", "1 time, and that toss lands heads"),
        ("fair-or-not", "{prior: 0.5, tosses: 5, heads: 0, story: coin}", "k = 0 heads"),
    ],
)
def test_unusual_pins_are_worded_properly(name, pins, words):
    made = exercise(name, pins)
    [variant] = deal(made)
    text = " ".join(TextWriter().finished(each(variant)) for each in (made.wording.question, made.wording.solution))
    assert words in " ".join(text.split())


@pytest.mark.parametrize(
    ("name", "pins"),
    [
        ("beta-posterior", "{heads: 0.6}"),
        ("beta-posterior", "{form: sequence, story: coin, heads: 3, tails: 1, data: [H, T, T, T]}"),
        ("choose-a-prior", "{hunch: flat, plots: [low, high, middle, ends]}"),
        ("weighted-average", "{tosses: 5, heads: 6}"),
        ("three-coins", "{chances: [0.5, 0.6]}"),
        ("dice", "{roll: 21}"),
        ("three-doors", "{picked: 2, opened: 2}"),
        ("screening-test", "{base_rate: 5}"),
        ("credible-interval", "{level: 95}"),
        ("credible-interval", "{later_a: 30, later_b: 2}"),
        ("normal-normal", "{form: sd, prior_variance: 2}"),
    ],
)
def test_pins_that_make_no_sense_are_refused(name, pins):
    with pytest.raises(InputError, match="these values cannot be used"):
        Dealer(exercise(name, pins))
