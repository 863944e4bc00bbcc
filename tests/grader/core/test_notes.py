"""Every figure in the course's notes on Bayesian estimation and on discrete updating."""

from fractions import Fraction as F

import pytest

from bayesquiz.grader.core import Beta, Discrete

COINS = Discrete({"A": 2, "B": 1, "C": 1})
TAILS = {"A": 0.5, "B": 0.6, "C": 0.9}


def test_six_heads_in_eight_tosses():
    posterior = Beta(3, 3).update(heads=6, tails=2)
    assert (posterior, posterior.mean, posterior.mode) == (Beta(9, 5), F(9, 14), F(2, 3))


def test_a_flat_prior_makes_the_map_the_ml_estimate():
    assert Beta(1, 1).update(heads=6, tails=2).mode == F(3, 4)


def test_data_that_disagree_with_a_confident_prior():
    posterior = Beta(10, 2).update(heads=2, tails=8)
    assert (Beta(10, 2).mode, posterior, posterior.mode) == (F("0.9"), Beta(12, 10), F("0.55"))


def test_data_that_agree_sharpen_the_prior():
    posterior = Beta(10, 2).update(heads=9, tails=1)
    assert posterior.mode == F("0.9")
    assert posterior.sd < Beta(10, 2).sd


def test_three_heads_do_not_make_tails_impossible():
    posterior = Beta(2, 2).update(heads=3)
    assert (posterior, posterior.mean, posterior.mode) == (Beta(5, 2), F(5, 7), F(4, 5))


def test_the_mean_is_a_weighted_average():
    weight = F(12, 22)
    assert Beta(10, 2).update(heads=3, tails=7).mean == weight * F(10, 12) + (1 - weight) * F(3, 10)


def test_more_data_narrow_the_posterior():
    few, many = Beta(1, 1).update(heads=7, tails=3), Beta(1, 1).update(heads=70, tails=30)
    assert (few, round(few.sd, 2), many, round(many.sd, 3)) == (Beta(8, 4), 0.13, Beta(71, 31), 0.045)


@pytest.mark.parametrize(("ghosts", "posterior", "mean"), [(2, Beta(12, 2), "0.86"), (200, Beta(210, 200), "0.51")])
def test_ghost_tosses_hold_a_belief_in_place(ghosts, posterior, mean):
    assert Beta(ghosts, ghosts).update(heads=10) == posterior
    assert round(posterior.mean, 2) == F(mean)


def test_the_three_coins_table():
    table = COINS.table(TAILS)
    assert list(table.prior.values()) == [F("0.5"), F("0.25"), F("0.25")]
    assert list(table.likelihood.values()) == [F("0.5"), F("0.6"), F("0.9")]
    assert list(table.unnormalised.values()) == [F("0.25"), F("0.15"), F("0.225")]
    assert list(table.posterior.values()) == [F("0.4"), F("0.24"), F("0.36")]
    assert table.evidence == COINS.evidence(TAILS) == F("0.625")
    assert table.posterior.mode == "A"
