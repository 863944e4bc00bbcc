import re
from pathlib import Path

import pytest
from latex2mathml.symbols_parser import SYMBOLS_FILE

from bayesquiz.exercises.document import tex, tree as t
from bayesquiz.exercises.formats.pdf.fonts import Fonts
from bayesquiz.exercises.formats.pdf.typesetter import Typesetter
from bayesquiz.exercises.writers.typst import TypstWriter
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.shown_values import show_value
from support.pdfs import boxes, pages, squashed

VALUE = tex.placeholder(0)


def code_of(*formulas, value=0, display=False):
    nodes = tuple(t.Paragraph((t.Maths(formula, display),)) for formula in formulas)
    return TypstWriter().write(t.Passage(t.Document(nodes), (show_value(value),)))


@pytest.fixture
def typeset(tmp_path):
    def typeset(*formulas, **options):
        code = code_of(*formulas, **options)
        (path := tmp_path / "maths.pdf").write_bytes(*Typesetter("Maths", "a4").typeset([code], "Typesetting"))
        return path

    return typeset


@pytest.mark.parametrize("display", [False, True])
@pytest.mark.parametrize(
    ("formula", "value", "characters"),
    [
        (r"\frac{1,000}{a+b}", 0, "1,000a+b"),
        (r"\text{\#(1+1)} \# \$ \& 5\% \_", 0, "#(1+1)#$&5%_"),
        (r'"a" @ b ; c // d', 0, '"a"@b;c//d'),
        (r"pi + sin + ab", 0, "pi+sin+ab"),
        (r"X \sim \operatorname{Beta}(a, b)", 0, "X∼Beta(a,b)"),
        (r"a \not= b", 0, "a≠b"),
        (r"{\frac{9}{14}}^2", 0, "(914)2"),
        (f"{VALUE}^2", Q(1, 3), "(13)2"),
        (f"2 {VALUE}", -4, "2(−4)"),
        (f"x^{VALUE}", 12, "x12"),
        (VALUE, [Q(9), "heads"], "9,heads"),
        (r"\binom{n}{k}", 0, "(nk)"),
        (r"\underbrace{a}_{\text{prior}}", 0, "a⏟prior"),
        (r"\boxed{x} \phantom{y} \color{red}{z}", 0, "xz"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", 0, "a=b=c"),
        (r"\begin{pmatrix} 1 & 2 \\ & 3 \end{pmatrix}", 0, "(123)"),
        (r"\left. x \right|_0^1 \sqrt[3]{y}", 0, "x|01√3y"),
    ],
)
def test_a_formula_shows_its_own_characters_and_no_others(typeset, formula, value, characters, display):
    assert set(squashed(*pages(typeset(formula, value=value, display=display)))) == set(characters)


def test_fractions_and_scripts_are_the_right_way_up(typeset):
    at = boxes(typeset(r"\frac{11}{22} \quad 33 \quad {}^{44} \quad {}_{55} \quad \binom{66}{77}", display=True))
    tops = {word.strip("()"): top + height / 2 for word, (_, top, height) in at.items()}
    assert max(tops["11"], tops["44"], tops["66"]) < tops["33"] < min(tops["22"], tops["55"], tops["77"])


def test_rows_that_end_and_start_with_words_stay_apart(typeset):
    at = boxes(
        typeset(r"\begin{array}{cc} \text{Coin} & \text{Heads} \\ \text{Fair} & \\ & 22 \end{array}", display=True)
    )
    assert at["Coin"][1] + 8 < at["Fair"][1] < at["22"][1] - 8


def test_lines_of_working_meet_at_their_relations(typeset):
    at = boxes(typeset(r"\begin{aligned} 11111111 &= 22 \\ 3 &= 44 + 5555 \end{aligned}", display=True))
    assert at["22"][0] == pytest.approx(at["44"][0], abs=0.1)


def test_no_symbol_that_a_template_may_hold_is_taken_for_syntax(typeset, monkeypatch):
    monkeypatch.setattr(Fonts, "_choose", lambda *_: [])
    commands = sorted(set(re.findall(r"\^(\\[a-zA-Z]+)(?=\^)", Path(SYMBOLS_FILE).read_text("utf-8"))))
    formulas = [formula for command in commands if is_valid(formula := rf"\frac{{{command}}}{{\text{{end}}}}")]
    assert len(formulas) > 500
    assert "".join(pages(typeset(*formulas))).count("end") == len(formulas)


def is_valid(formula):
    try:
        tex.parse(formula)
    except t.ProseError:
        return False
    return True
