"""Templates with a few rival hypotheses."""

from fractions import Fraction
from functools import reduce

import numpy as np
from scipy import stats

from support.key_routes.registry import route
from support.probability import Outcomes, coin, column, tossed, two_clues


@route
def three_coins(d):
    world = tossed(d.counts, d.chances, 1, (d.side, "heads" if d.side == "tails" else "tails"))

    def data(_, side):
        return side == d.result

    priors = [world.chance(lambda kind, _, own=own: kind == own) for own in range(3)]
    return {**column("prior", priors), **world.table(range(3), data), "evidence": world.chance(data)}


@route
def update_again(d):
    world = tossed([d.of_a, d.coins - d.of_a], d.chances, 3)
    return {
        name: world.chance(lambda kind, *_: kind == 0, lambda _, *shown, n=n: list(shown[:n]) == d.tosses[:n])
        for n, name in enumerate(["prior", "first", "second", "third"])
    }


@route
def next_toss(d):
    world = tossed(d.counts, d.chances, 2)

    def data(_, one, __):
        return one == d.result

    return {
        **{name: key for name, key in world.table(range(3), data).items() if name.startswith("posterior")},
        "before": world.chance(lambda _, one, __: one == "heads"),
        "after": world.chance(lambda _, __, two: two == "heads", data),
    }


@route
def dice(d):
    box = [sides for sides, number in zip(d.sides, d.counts, strict=True) for _ in range(number)]
    world = Outcomes((Fraction(1, len(box) * sides), (sides, face + 1)) for sides in box for face in range(sides))

    def data(_, face):
        return face == d.roll

    return {**world.table(d.sides, data), "evidence": world.chance(data)}


@route
def three_doors(d):
    games = []
    for prize, weight in enumerate(d.weights, 1):
        allowed = sorted({1, 2, 3} - {prize, d.picked})
        for door, chance in zip(allowed, [d.bias, 1 - d.bias] if len(allowed) == 2 else [1], strict=True):
            games.append((Fraction(weight, sum(d.weights)) * chance, (prize, door)))
    world = Outcomes(games)

    def data(_, door):
        return door == d.opened

    table = world.table([1, 2, 3], data)
    lower, higher = (table[f"posterior[{door - 1}]"] for door in (1, 2, 3) if door != d.opened)
    return {**table, "evidence": world.chance(data), "best": "lower_door" if lower > higher else "higher_door"}


@route
def screening_test(d):
    rates = d.sensitivity, d.false_rate
    chance = two_clues(d.base_rate, rates, rates).chance
    return {
        "hits": 10_000 * chance(lambda ill, one, _: ill and one),
        "false_alarms": 10_000 * chance(lambda ill, one, _: one and not ill),
        "evidence": chance(lambda _, one, __: one),
        "posterior": chance(lambda ill, *_: ill, lambda _, one, __: one),
        "retest": chance(lambda ill, *_: ill, lambda _, one, two: one and two),
    }


@route
def odds(d):
    chance, shows = two_clues(d.prior, d.first_chances, d.second_chances).chance, d.second_clue == "present"
    seen = [lambda *_: True, lambda _, one, __: one, lambda _, one, two: one and two == shows]
    beliefs = [chance(lambda true, *_: true, given) for given in seen]
    before, between, after = (belief / (1 - belief) for belief in beliefs)
    return {
        "prior_odds": before,
        "factor": between / before,
        "posterior_odds": between,
        "posterior": beliefs[1],
        "second_factor": after / between,
        "final": beliefs[2],
    }


@route
def grid_prior(d):
    grid, prior = np.array(d.grid, float), np.array(d.weights) / sum(d.weights)
    likelihood = stats.binom.pmf(d.heads, d.tosses, grid)
    joint = prior * likelihood
    return {
        **column("likelihood", likelihood),
        **column("unnormalised", joint),
        **column("posterior", joint / joint.sum()),
        "mean": np.average(grid, weights=joint),
    }


@route
def fair_or_not(d):
    fair, biased = stats.binom.pmf(d.heads, d.tosses, 0.5), coin(d.shape, d.shape, d.heads, d.tosses - d.heads).area
    return {
        "orders": reduce(np.convolve, [[1, 1]] * d.tosses)[d.heads],
        "if_fair": fair,
        "if_biased": biased,
        "factor": fair / biased,
        "prior_odds": d.prior / (1 - d.prior),
        "posterior": d.prior * fair / (d.prior * fair + (1 - d.prior) * biased),
    }
