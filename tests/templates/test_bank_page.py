"""docs/bank.md says what the bank holds, and its pins give the textbook's answers."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import bayesquiz
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import bundled
from bayesquiz.grader.keys.bands import mistake_spans
from support import classes
from support.bank import exercise, keys, plain, template
from support.marking import deal

PAGE = (Path(__file__).parents[2] / "docs" / "bank.md").read_text("utf-8")
CONTENTS, DRAWS, WORDS = (
    [[cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()[2:]]
    for table in re.findall(r"(?:^\|.*\n)+", PAGE, re.MULTILINE)
)
PINS = {name.strip("`"): pins.strip("`") for name, pins, _ in DRAWS}


def names(cell):
    return re.findall("`(.*?)`", cell)


def test_every_template_is_listed_with_its_blanks_and_points():
    schemes = {name: exercise(name).scheme for name in bundled()}
    assert sorted((name.strip("`"), int(blanks), Fraction(points)) for name, _, blanks, points in CONTENTS) == [
        (name, len(scheme.blanks), sum(blank.points for blank in scheme.blanks)) for name, scheme in schemes.items()
    ]
    assert f"{len(schemes)} templates" in PAGE


def test_every_part_is_listed():
    listed = {name.strip("`"): names(parts) for name, _, parts in DRAWS}
    assert listed == {name: list(template(name).spec.parts) for name in bundled()}


def test_every_story_and_wording_is_listed():
    listed = {(name, draw.strip("`")): set(names(values)) for used, draw, values in WORDS for name in names(used)}
    assert listed == {
        (name, draw): set(values)
        for name in bundled()
        for draw, values in template(name).spec.draw.items()
        if not isinstance(values, str) and all(value[0].isalpha() for value in values)
    }


@pytest.mark.parametrize("name", bundled())
def test_the_pins_cover_every_draw_and_make_a_fair_question(name):
    pinned = exercise(name, PINS[name])
    assert set(pinned.pinned) == set(pinned.graph.draws)
    assert Dealer(pinned).notices == []


def test_the_quiz_at_the_top_is_made(tmp_path):
    quiz = tmp_path / "quiz.yaml"
    quiz.write_text(re.search("```yaml\n(.*?)```", PAGE, re.DOTALL)[1], "utf-8")
    made = bayesquiz.make(quiz, roster=classes.write_roster(tmp_path, 2), out=tmp_path / "set")
    assert [len(answers) for answers in classes.keys(made.folder).values()] == [16, 16]


def written(text):
    """`a=1/2 b=3` as values by name."""
    return {name: Fraction(value) for name, value in (pair.split("=") for pair in text.split())}


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("screening-test", "evidence=7/20 posterior=8/35"),
        ("three-coins", "evidence=0.625 posterior[0]=0.4 posterior[1]=0.24 posterior[2]=0.36"),
        ("three-doors", "posterior[0]=1/3 posterior[1]=2/3 posterior[2]=0"),
        ("next-toss", "before=0.625 after=0.668"),
        ("odds", "factor=8/3 posterior_odds=8/27 posterior=8/35"),
        ("beta-posterior", "a=7 b=5"),
        ("agree-or-disagree", "a=12 b=10 more=3"),
        ("ghost-data", "ghosts_ben=400 mean_ana=12/14 mean_ben=210/410"),
        ("mean-and-map", "a=9 b=5 mean=9/14 map=8/12 ml=6/8"),
        ("little-data", "ml=1 a=5 b=2 mean=5/7 map=4/5"),
        ("posterior-spread", "a=8 b=4 variance=32/1872"),
        ("beta-prediction", "next=7/12 streak=14/39"),
        ("credible-interval", "a=5 tail=31/32 each_tail=0.025"),
        ("gamma-poisson", "mean=5/3"),
        ("normal-normal", "mean=4 variance=12/7"),
    ],
)
def test_textbook_answers(name, answers):
    [variant] = deal(exercise(name, PINS[name]))
    assert written(answers).items() <= keys(variant).items()


@pytest.mark.parametrize(
    ("name", "part", "mistakes"),
    [
        (
            "screening-test",
            "posterior",
            "likelihood_for_posterior=4/5 not_normalised=2/25 prior_unchanged=1/10 base_rate_ignored=8/11 "
            "likelihoods_subtracted=1/2 specificity_for_posterior=7/10 evidence_for_posterior=7/20 "
            "odds_for_probability=8/27",
        ),
        ("odds", "posterior_odds", "factor_for_odds=8/3"),
        ("beta-prediction", "streak", "mean_plugged_in=49/144"),
        ("posterior-spread", "variance", "no_plus_one=32/1728"),
        ("gamma-poisson", "mean", "rate_as_scale=60"),
        ("normal-normal", "variance", "precision_for_variance=7/12"),
        ("normal-normal", "mean", "weighted_by_variances=3"),
    ],
)
def test_textbook_mistakes(name, part, mistakes):
    [variant] = deal(exercise(name, PINS[name]))
    found = {mistake.name: plain(span.value) for mistake, span in mistake_spans(variant.graph.nodes[part], variant.key)}
    assert written(mistakes).items() <= found.items()
