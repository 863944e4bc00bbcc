"""Formulas as a browser sets them."""

import re
from html import escape

import pytest

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.writers.mathml import markup

LONG = r"P(\theta = 1 \mid D) \propto \theta^{a}(1 - \theta)^{b} \cdot \theta^{c} = \theta^{a + c}(1 - \theta)^{b}"


def written(formula, display=False):
    return markup(tex.parse(formula, display), None, escape)


def pieces(formula):
    return [re.sub("<.*?>", "", piece) for piece in written(formula).split("<wbr>")]


def test_a_long_formula_can_break_at_its_relations_but_not_inside_brackets():
    assert [piece[:3] for piece in pieces(LONG)] == ["P(θ", "∝θa", "=θa"]
    assert pieces("a = b") == ["a=b"]
    assert [piece[:2] for piece in pieces(rf"{LONG}, \qquad w = 1")] == ["P(", "∝θ", "=θ", "w="]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"x \sim y", "<mo>∼</mo>"),
        (r"\Gamma(a)", '<mi mathvariant="normal">Γ</mi>'),
        ("x = -1", '<mo form="prefix">−</mo>'),
        ("x - 1", "<mo>−</mo>"),
        (r"\lim_{n} x", "<munder>"),
        (r"\cancel{x}", "linear-gradient"),
        (r"a \xrightarrow[u]{o} b", "<mi>o</mi>"),
        (r"\text{<b>}", "&lt;b&gt;"),
    ],
)
def test_what_the_converter_sets_badly_is_mended(formula, expected):
    assert expected in written(formula, display=True)


def test_braces_and_arrows_span_their_contents_without_a_maths_font(page):
    formula = written(r"\underbrace{\text{a long stretch}}_{x} \xrightarrow{\text{another long one}} y", display=True)
    page.set_content(f"<style>math {{ font-family: monospace }}</style>{formula}")
    drawn = page.locator('mrow[style*="gradient"]')
    for at, words in enumerate(["stretch", "another"]):
        assert drawn.nth(at).bounding_box()["width"] >= page.get_by_text(words).bounding_box()["width"] > 50
