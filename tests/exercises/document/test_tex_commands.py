"""Commands that would be set as something else."""

import pytest

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.writers.markdown import MarkdownWriter
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.exercises.writers.typst_maths import Formulas


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"x = 2 \tag{1}", "x = 2    (1)"),
        (r"\tag{A.1} x = 2", "x = 2    (A.1)"),
        (r"\begin{aligned} \tag{1} a &= b \\[2pt] c &= d \end{aligned}", "a = b    (1); c = d"),
        (r"a \not= b", "a ≠ b"),
        (r"a \not < b", "a ≮ b"),
        (r"a \not\perp b", "a ⟂\u0338 b"),
        (r"a\hspace*{1em}b", "a b"),
        (r"\overline{A \cup B}", "bar(A∪B)"),
        (r"\frac{\cancel{P(D)} x}{\cancel{y}}", "(cancelled(P(D))x)/(y\u0338)"),
        (r"A \perp\!\!\!\perp B", "A ⫫ B"),
        (r"a \bmod n", "a mod n"),
        (r"\Big\{ x \bigr\rangle", "{x⟩"),
        (r"p^k q", "p^k q"),
        (r"\binom{n}{k}^2", "(n choose k)²"),
        (r"\mathbb{1}", "\N{MATHEMATICAL DOUBLE-STRUCK DIGIT ONE}"),
    ],
)
def test_as_text(source, text):
    assert TextWriter().finished(Prose(f"${source}$").passage({})) == text


def test_tex_that_is_handed_on_needs_no_numbered_equation():
    written = MarkdownWriter().write(Prose(r"$a \not= b \tag{1}$").passage({}))
    assert written.strip() == r"$a \neq b \qquad \text{(1)}$"


@pytest.mark.parametrize("source", [r"\mathop{E} x", r"\vphantom{y} E"])
def test_a_pdf_neither_drops_nor_strikes_out_a_letter(source):
    typst = Formulas(str, str).write(tex.parse(source))
    assert r"\u{45}" in typst
    assert "cancel" not in typst
