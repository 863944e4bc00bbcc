"""The live figures, against the core."""

import math
import re
from fractions import Fraction

import pytest

from bayesquiz import Beta, Discrete
from bayesquiz.exercises.writers.layouts import scripts
from support.pages import build, fence, visit

SHAPES = [(0.5, 0.5), (0.1, 3), (1, 1), (1, 4), (2, 5), (7, 0.7), (200, 200), (110, 902), (1002, 2), (100_000, 30_000)]
DRAWER = "prior: {A: 2, B: 1, C: 1}\nlikelihoods: {Tails: [0.5, 0.6, 0.9], Heads: [0.5, 0.4, 0.1]}"


def facts(page):
    return dict(zip(page.locator("dt").all_inner_texts(), page.locator("dd").all_inner_texts(), strict=True))


def typesetter(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def points(page, series):
    numbers = [*map(float, re.findall(r"[\d.]+", page.get_attribute(f'[data-series="{series}"]', "d")))]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def test_the_script_s_densities_are_the_core_s(page):
    page.set_content(f"<script>{scripts('figures/densities')}</script>")
    for a, b in SHAPES:
        curve, beta = page.evaluate(f"betaCurve({a}, {b})"), Beta(a, b)
        places, heights = zip(*curve["points"], strict=True)
        assert heights == pytest.approx([*map(beta.float_pdf(), places)], rel=1e-8, abs=1e-200)
        if min(a, b) >= 1:
            # Straight lines between the points enclose the whole area, so no hump has been missed.
            steps = zip(places, places[1:], heights, heights[1:], strict=False)
            assert sum((x2 - x1) * (y1 + y2) / 2 for x1, x2, y1, y2 in steps) == pytest.approx(1, abs=0.005)
        assert math.isfinite(curve["height"])
        mode = None if a == b <= 1 else pytest.approx(float(beta.mode))
        assert page.evaluate(f"betaMode({a}, {b})") == mode


def test_the_script_s_table_is_the_core_s_after_a_thousand_tosses(page):
    page.set_content(f"<script>{scripts('figures/densities')}</script>")
    tails = {"A": Fraction(1, 2), "B": Fraction(3, 5), "C": Fraction(9, 10)}
    exact = Discrete({"A": 2, "B": 1, "C": 1}).update({name: p**550 * (1 - p) ** 450 for name, p in tails.items()})
    logs = page.evaluate("logPosterior([0.5, 0.25, 0.25], [[0.5, 0.6, 0.9], [0.5, 0.4, 0.1]], [550, 450])")
    assert logs == pytest.approx([math.log(exact[n].numerator) - math.log(exact[n].denominator) for n in tails])


def test_sliders_and_boxes_reshape_the_beta(page, tmp_path):
    visit(page, build(tmp_path, fence("figure beta", "alpha: 2\nbeta: 5")))
    page.get_by_role("slider", name="α").press("ArrowRight")
    assert facts(page) == {
        "Distribution": "Beta(3, 5)",
        "Mean": "0.375",
        "Mode": "0.333",
        "Standard deviation": "0.161",
    }
    drawn = points(page, "Beta(3, 5)")
    left, right, peak = drawn[0][0], drawn[-1][0], min(drawn, key=lambda point: point[1])[0]
    assert (peak - left) / (right - left) == pytest.approx(1 / 3, abs=0.005)
    for name in "αβ":
        page.get_by_role("textbox", name=name).fill("0.5")
    assert facts(page)["Mode"] == "none: U-shaped"
    assert page.locator('[data-mark="mode"]').count() == 0
    page.get_by_role("textbox", name="α").fill("-3")
    page.keyboard.press("Tab")
    assert facts(page)["Distribution"] == "Beta(0.1, 0.5)"


def test_tosses_and_scenarios_update_the_posterior(page, tmp_path):
    visit(page, build(tmp_path, fence("figure update", "scenarios:\n  A: {alpha: 10, beta: 2, heads: 2, tails: 8}")))
    assert facts(page)["ML"] == "no data"
    typesetter(page, "A")
    assert [facts(page)[name] for name in ("Posterior", "Mean", "MAP", "ML")] == [
        "Beta(12, 10)",
        "0.545",
        "0.55",
        "0.2",
    ]
    typesetter(page, "+1 head")
    assert facts(page)["Posterior"] == "Beta(13, 10)"
    typesetter(page, "100 at random")
    assert sum(map(int, re.findall(r"\d+", facts(page)["Data"]))) == 111
    typesetter(page, "Clear tosses")
    assert points(page, "Posterior") == points(page, "Prior")


def test_the_posterior_mean_approaches_maximum_likelihood(page, tmp_path):
    visit(page, build(tmp_path, fence("figure convergence")))
    page.get_by_role("slider", name="Tosses").press("End")
    heads = int(facts(page)["Data"].split()[0])
    assert float(facts(page)["Posterior mean"]) == pytest.approx((10 + heads) / 1012, abs=5e-4)
    assert (float(facts(page)["ML"]), facts(page)["Prior's weight"]) == (heads / 1000, "0.0119")
    page.get_by_role("slider", name="Tosses").press("Home")
    assert (facts(page)["Posterior mean"], facts(page)["ML"]) == ("0.833", "no data")


def test_the_table_updates_toss_by_toss(page, tmp_path):
    visit(page, build(tmp_path, fence("figure table", DRAWER)))
    typesetter(page, "Tails")
    cells = "0.5 0.5 0.25 0.4  0.25 0.6 0.15 0.24  0.25 0.9 0.225 0.36  1 0.625 1"
    assert page.inner_text("tbody").translate(dict.fromkeys(map(ord, "ABCTotal"))).split() == cells.split()
    typesetter(page, "Heads")
    assert page.locator("tbody td:nth-of-type(1)").all_inner_texts() == ["0.4", "0.24", "0.36", "1"]
    typesetter(page, "Undo")
    assert facts(page)["Belief now"] == "A: 0.4, B: 0.24, C: 0.36"
    typesetter(page, "Start again")
    page.get_by_role("button", name="Heads").evaluate("button => { for (let n = 0; n < 100; n++) button.click(); }")
    # Half of 0.8 and of 0.2 to the power 100.
    assert facts(page)["Belief now"] == "A: > 0.999, B: 1.0×10⁻¹⁰, C: 6.3×10⁻⁷¹"


def test_an_impossible_result_is_refused(page, tmp_path):
    visit(page, build(tmp_path, fence("figure table", "prior: {A: 1, B: 1}\nlikelihoods: {X: [1, 0], Y: [0, 1]}")))
    typesetter(page, "X")
    typesetter(page, "Y")
    assert "impossible" in facts(page)["Latest"]
    assert facts(page)["Belief now"] == "A: 1, B: 0"
