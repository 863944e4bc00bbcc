"""Prose and maths, from a template's text to HTML, plain text and TeX."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.document.tex import MathsError
from bayesquiz.exercises.document.tree import Fence, ProseError
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core import Beta
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Vector

VALUES = {
    "n": Q(12),
    "one": Q(1),
    "p": Q(3, 5),
    "third": Q(1, 3),
    "mean": Q(9, 14),
    "minus": Q(-2),
    "root": 2**0.5,
    "row": Vector(("H", "T", "H")),
    "prior": Beta(Q(9), Q(5)),
    "odd": "<b>*$x$ & 5% #{1}",
}


def text(source):
    return TextWriter().finished(Prose(source).passage(VALUES))


def html(source):
    return HtmlWriter().write(Prose(source).passage(VALUES))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<< p >>, << third >>, << minus >>, << root >>", "0.6, 1/3, −2, 1.41"),
        ("<< p | fraction >> << p | percent >> << mean | decimal >> << p | decimal(4) >>", "3/5 60% 0.643 0.6000"),
        (
            "$m << mean | equals >>$, $p << p | equals >>$, $r << root | equals >>$",
            "m = 9/14 ≈ 0.643, p = 0.6, r ≈ 1.41",
        ),
        ("<< one | count('toss', 'tosses') >>, << n | count('head') >>", "1 toss, 12 heads"),
        (
            "<< row | join(', ', ' and ') >>; << prior >> has mean << prior.mean >>",
            "H, T and H; Beta(9, 5) has mean 9/14",
        ),
        ("<% if p >= 0.6 %>exact<% endif %>", "exact"),
        ("<% for side in row %><< loop.index >><< side >><% endfor %>", "1H2T3H"),
        (r"$\frac{a-1}{a+b-2} = \frac{<< third >>}{<< n >>}$", "(a − 1)/(a + b − 2) = (1/3)/12"),
        (r"$<< mean >>^2 - << minus >>$", "(9/14)² − (−2)"),
        (r"$\begin{matrix} a & b \\ c & \end{matrix}$", "a b; c"),
        (r"$\frac{1}{2} x$", "(1/2)x"),
        ("It costs $5, or $10 with \\$ signs", "It costs $5, or $10 with $ signs"),
        ("<< odd >>", VALUES["odd"]),
    ],
)
def test_plain_text(source, expected):
    assert text(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\theta^<< n >>", r"\theta^{12}"),
        (r"<< mean >>^2", r"{\left(\frac{9}{14}\right)}^2"),
        (r"{<< mean >>}^2", r"{{\left(\frac{9}{14}\right)}}^2"),
        (r"x = << minus >> - << minus >>", r"x = {-2} - {\left(-2\right)}"),
        (r"<< p | percent >>", r"{60\%}"),
        (r"\text{a << odd >>}", r"\text{a <b>*\$x\$ \& 5\% \#\{1\}}"),
    ],
)
def test_values_in_tex(source, expected):
    document, values = Prose(f"${source}$", inline=True).passage(VALUES)
    assert tex.fill(document.children[0].tex, values) == expected


def test_a_loops_own_name_is_not_one_of_the_templates():
    assert Prose("<% for n in row %><< n >><< loop.index >><< p >><% endfor %>").names == {"row", "p"}
    assert Prose("<% for n in n %><% endfor %>").names == Prose("<% for n in [] %><% endfor %><< n >>").names == {"n"}


def test_a_power_takes_the_whole_value():
    power = ElementTree.fromstring(html(r"$\theta^<< n >>$")).find(".//msup")
    assert ["".join(part.itertext()) for part in power] == ["θ", "12"]


@pytest.mark.parametrize(
    "source", ["<< odd >>", "$<< odd >>$", r"$\text{<< odd >>}$", r"$\text{<b>*\$x\$ & 5\% \#\{1\}}$"]
)
def test_text_stays_text(source):
    tree = ElementTree.fromstring(html(source))
    assert "".join(tree.itertext()).replace("\xa0", " ") == VALUES["odd"]


def test_html_and_script_links_in_prose_are_only_words():
    written = html("<script>x</script> [a](javascript:x)")
    assert "<script" not in written
    assert "href" not in written


def test_markdown_does_not_cut_into_maths():
    table = ElementTree.fromstring(html("| $P(A|B)$ | $a*b*c$ |\n|---|---|\n| 1 | 2 |"))
    assert ["".join(cell.itertext()).replace("∗", "*") for cell in table.iter("th")] == ["P(A|B)", "a*b*c"]
    assert "<ul>" not in html("$$a\n- b$$")


def test_lines_are_counted_past_maths_of_several_lines():
    *_, fence = parse("$$a\n+ b\n+ c$$\n\n```exercise\n$x\n```").children
    assert fence == Fence("exercise", "$x\n", 4)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"$\foo$", r"unknown command \\foo"),
        (r"$5% more$", "write \\\\%"),
        (r"$\frac{a}$", "lacks one of its parts"),
        (r"$\frac{a}{b$", "braces"),
        (r"$x^$", "missing"),
        (r"$\left( x$", "cannot typeset"),
        (r"$a & b$", "aligned"),
        (r"$\begin{tabular}a\end{tabular}$", "not supported"),
        (r"$\href{x}{y}$", "not supported"),
        (r"$\text{\alpha}$", "cannot be inside"),
        (r"$\theta is open", "never closed"),
        (r"\frac{1}{2}", "outside maths"),
        ("<< n + 1 >>", "under `let`"),
        ("<< prior.cdf(1) >>", "under `let`"),
        ("<% include 'x' %>", "under `let`"),
        ("<< n | nice >>", "unknown filter"),
        ("<< n", "written << name >>"),
        ("![a](x.png)", "an image"),
    ],
)
def test_faults_are_refused_with_their_line(source, cause):
    with pytest.raises(ProseError, match=cause) as raised:
        html(f"First.\n\n{source}")
    assert raised.value.offset == 2


@pytest.mark.parametrize(
    "source", ["<< n.__class__ >>", "<< odd.format >>", "<< prior['__dict__'] >>", "<< self >>", "<< prior.cdf >>"]
)
def test_prose_cannot_reach_into_python(source):
    with pytest.raises(ProseError):
        html(source)


_PIECES = [
    *"$${}^_&\\*`|[]()<>%#\n ",
    "<< n >>",
    "<< odd >>",
    "<%",
    "%>",
    r"\frac",
    r"\text{",
    r"\left(",
    r"\sqrt",
    "x",
    "- ",
    "```",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_prose_is_well_formed_or_refused(source):
    try:
        written = html(source)
    except ProseError:
        return
    ElementTree.fromstring(f"<div>{written.replace('<br>', '').replace('<hr>', '')}</div>")
    assert not tex.RESERVED.search(written + text(source))


@pytest.mark.parametrize(
    ("fault", "quoted"),
    [(r"$\nosuch << 1 >>$", r"\nosuch …"), ("$$ x", ""), (r"\frac{1}{2}", "")],
)
def test_a_fault_in_maths_has_its_own_type_and_keeps_its_line(fault, quoted):
    with pytest.raises(MathsError) as caught:
        Prose(f"<< 1 >>\n\n{fault}").passage({})
    assert (caught.value.tex, caught.value.offset) == (quoted, 2)


def test_a_list_is_not_written_as_another_that_has_the_same_characters():
    assert [text("<< row | join >>"), text("<< row | join(',') >>")] == ["H, T, H", "H,T,H"]
    assert "<mo>,</mo>" in html("$<< row | join >>$")
    assert "<mtext>,</mtext>" in html("$<< row | join(',') >>$")
