"""Markdown as lecturers write it for Quarto, R Markdown, MyST and GitHub."""

import pytest

from bayesquiz import InputError
from support.lectures import PNG, article, links, words
from support.pages import build, fence, html, visit


@pytest.mark.parametrize(
    ("defined", "used", "plain"),
    [
        (r"$\newcommand{\pp}{\mathrm{P}}$", r"\pp(H)", r"\mathrm{P}(H)"),
        (r"\newcommand{\E}[2][\theta]{E_{#1}(#2)}", r"\E{x} \E[y]{z^{2}}", r"E_{\theta}(x) E_{y}(z^{2})"),
        (r"$$\def\pair#1#2{(#1, #2)} \def\th{\theta}$$", r"\pair\th b \th x", r"(\theta, b) \theta x"),
        (r"\DeclareMathOperator*{\Var}{Var}", r"\Var X", r"\operatorname{Var} X"),
        (r"$\let\old\phi \renewcommand{\phi}{\old'}$", r"\phi", r"\phi'"),
        ("::: hidden\n$$\n% reals\n\\newcommand{\\R}{\\mathbb{R}}\n$$\n:::", r"\R", r"\mathbb{R}"),
        (r'<div style="display:none">$\def\R{\mathbb{R}}$</div>', r"\R", r"\mathbb{R}"),
        ("---\nmath:\n  '\\post': 'p(#1)'\n---", r"\post{x}", "p(x)"),
        ("---\nheader-includes:\n  - \\newcommand{\\N}{n}\n---", r"\N", "n"),
        ("", r"1 \text{ when $0 < p$}", r"1 {\text{ when }{0 < p}}"),
        ("", "H ", "H"),
    ],
)
def test_a_formula_is_set_as_if_written_out(tmp_path, defined, used, plain):
    written = article(build(tmp_path, f"{defined}\n\n" + fence("note", f"So ${used}$ is.")))
    assert written == article(build(tmp_path, fence("note", f"So ${plain}$ is.")))


def test_a_book_s_macros_are_read_from_its_settings(tmp_path):
    (tmp_path / "myst.yml").write_text("project:\n  math:\n    '\\ab': 'a+b'\n")
    (tmp_path / "_config.yml").write_text("sphinx: {config: {mathjax3_config: {tex: {macros: {sq: ['#1^2', 1]}}}}}")
    assert words(build(tmp_path, r"$\ab + \sq{c}$")) == "a+b+c2"


def test_equations_are_numbered_as_latex_would(tmp_path):
    text = r"""See \eqref{last}, @eq-q, {eq}`m`, \@ref(eq:b) and $\ref{star}$.

\begin{equation} a \label{first} \end{equation}
\begin{align} b &= 1 (\#eq:b) \\ &= 2 \nonumber \\ c &= 3 \tag{A} \label{star} \end{align}
\begin{gather*} d \\ e \end{gather*}

::: callout-tip
$$f \text{ by \eqref{first}}$$ {#eq-q}
:::

```{math}
:label: m
g
```

$$h$$ (myst)

\begin{eqnarray} i &=& 4 \\ j &=& 5 \label{last} \end{eqnarray}
\begin{multline} k \\ + l \end{multline}
"""
    built = build(tmp_path, text)
    assert words(built).replace(" ", "") == (
        "See(7),Equation3,(4),(2)andA.a(1)b=1(2)=2c=3(A)deTipfby(1)(3)g(4)h(5)i=4(6)j=5(7)k+l(8)"
    )
    assert all(f'id="{address[1:]}"' in html(built) for address in links(built))
    assert len(links(built)) == 5


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A[^x] B^[Short.] C[^x]\n\n[^x]: Long\n\n    and $y$.", "A1 B2 C1 Long and y. ↑ Short. ↑"),
        (fence("note", "In[^n]") + "\n[^n]: Out.", "Note In1 Out. ↑"),
        ("## Up {#sec-up .unnumbered}\n\nSee @sec-up and [](#sec-up).", "Up See Up and Up."),
        ("(up)=\n## Going up\n\nSee {ref}`up`.", "Going up See Going up."),
        (
            "::: {.callout-warning}\n## Mind\nOne.\n\n::: {.callout-note title='In'}\nTwo.\n:::\n:::",
            "Mind One. In Two.",
        ),
        (":::{admonition} Why $x$?\n:class: dropdown\nSo.\n:::", "Why x? So."),
        ("> [!TIP]\n> Add them.", "Tip Add them."),
        ("::: {#thm-b}\n## Bayes\nTrue.\n:::\n\nBy @thm-b.", "Theorem 1: Bayes True. By Theorem 1."),
        (fence("{exercise}", ":label: e\n\nFind it."), "Problem 1 Find it."),
        ("| a |\n|---|\n| 1 |\n\n: Counts {#tbl-c}\n\nIn @tbl-c.", "a 1 Table 1: Counts In Table 1."),
        ("![A *prior*](my plot.png){#fig-p width=50%}\n\n[@fig-p]", "Figure 1: A prior Figure 1"),
        (fence("{figure} my plot.png", ":name: p\nA prior") + "{numref}`p`", "Figure 1: A prior Figure 1"),
        ("<center><b>Note:</b> H<sub>2</sub> <img src='my plot.png'></center>", "Note: H2"),
        ("**Note:**<br>a <b and c> d, <your name>", "Note:a <b and c> d, <your name>"),
        ("<details><summary>Why?</summary>\n\nSo.\n</details>\nOn.", "Why? So. On."),
        ("Prior\n: A [belief]{.smallcaps}, ~~not~~ data.\n\n\\newpage", "Prior A belief, not data."),
        ("1. Do\n\n    ```r\nx <- a$b\n\n    ```\n\n1. Is $p$?", "Do x <- a$b Is p?"),
        ("> ```r\n> x\n> ```\n> on", "x on"),
        ("Run:\n\n    # all\n    x = y*2*z", "Run: # all x = y*2*z"),
        ("a\n[//]: # (a remark)\n\n‹$b$› x^[", "a ‹b› x^["),
        (r"$$\begin{aligned} a \tag{7} \\ b \end{aligned}$$", "a(7)b"),
        ("It is $5 or $6, as @kai said of {n=5}", "It is $5 or $6, as @kai said of {n=5}"),
    ],
)
def test_markup_is_set_and_none_of_it_shows(tmp_path, text, shown):
    (tmp_path / "my plot.png").write_bytes(PNG)
    assert words(build(tmp_path, text)) == shown


def test_authors_may_be_a_list_of_fields(tmp_path):
    front = "author:\n  - name: Kai Lund\n    affiliation: X\n  - name: {given: Ana, family: Paz}\n  - Bo\ndate: today"
    page = html(build(tmp_path, f"---\n{front}\n---\nText"))
    assert '"byline"><span>Kai Lund</span> <span>Ana Paz</span> <span>Bo</span> </p>' in page


FAULTS = [
    (r"$\foo + \baz$ and $\foo$", [r"unknown command \foo", r"unknown command \baz"]),
    (fence("exercise three-coin"), ["did you mean 'three-coins'"]),
    ("$$a\n+b$$", []),
    (fence("figure updte"), ["did you mean 'update'"]),
    (fence("{r plot}", "x$y"), ["code to run"]),
    (r"See \@ref(fig:plot) and @fig-none.", ["nothing has the label 'fig-none'"]),
    ("As [see @jaynes2003, p. 3] shows.", ["is a citation"]),
    ("{{< include _a.qmd >}}", ["shortcode"]),
    (r"\section{Old}", [r"\section is LaTeX"]),
    (r"So \theta it is.", ["outside maths"]),
    ("Let $np $ be.", ["space before its closing"]),
    ("![a](gone.png)", ["is not there"]),
    ("A[^none]", ["has no text"]),
    ("<table><tr><td>1</td></tr></table>", ["<table> is HTML"]),
    (fence("{list-table}", "* - a"), ["only its own tool"]),
    (r"$\def\loop{\loop x} \loop$", ["never stops growing"]),
    (":::", ["closes no block"]),
    ("::: callout-note\nOpen", ["never closed"]),
]


def test_one_run_lists_every_problem_with_its_line(tmp_path):
    text, expected = "", []
    for written, causes in FAULTS:
        expected += [(text.count("\n") + 1, cause) for cause in causes]
        text += f"{written}\n\n"
    with pytest.raises(InputError) as raised:
        build(tmp_path, text)
    assert [error.line for error in raised.value.errors] == [line for line, _ in expected]
    for error, (_, cause) in zip(raised.value.errors, expected, strict=True):
        assert cause in error.cause


def test_a_latex_document_is_one_problem(tmp_path):
    with pytest.raises(InputError, match=r"is a LaTeX document.*bayesquiz embed") as raised:
        build(tmp_path, "% Week 1\n\\documentclass{article}\n\\begin{document}\n\\section{A}\n\\end{document}")
    assert len(raised.value.errors) == 1


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"$$x \label{m}$$ Eq.~\ref{m}, Figure~2, y~x and ~50", "x(1) Eq. 1, Figure 2, y~x and ~50"),
        ("- [ ] read\n- [x] do\n- [y] stay", "☐ read ☑ do [y] stay"),
        ("Use {{name}}.", "Use {{name}}."),
    ],
)
def test_habits_from_latex_and_github_are_understood(tmp_path, written, shown):
    assert words(build(tmp_path, written)) == shown


def test_a_name_in_braces_is_a_problem_where_it_stands_for_something(tmp_path):
    with pytest.raises(InputError, match="a shortcode"):
        build(tmp_path, "---\nsubstitutions: {name: Bayes}\n---\nUse {{name}}.")


def test_a_bare_address_is_linked_once_and_without_its_stop(tmp_path):
    text = "See https://a.org/x_y_z. (Or www.b.org/B_(c)), [https://c.org](https://d.org) and `https://e.org`."
    assert links(build(tmp_path, text)) == ["https://a.org/x_y_z", "https://www.b.org/B_(c)", "https://d.org"]


def test_a_call_out_with_a_minus_is_folded(tmp_path):
    assert '<details class="call-out is-note"><summary>Why' in article(build(tmp_path, "> [!tip]- Why\n> So."))


@pytest.mark.parametrize("pins", ["with: {alpha:3, beta:4, heads: 6,tails:2}", "with:{alpha:3,beta:4,heads:6,tails:2}"])
def test_a_colon_needs_no_space_after_it(tmp_path, pins):
    assert "Beta(3, 4); 6 heads and 2 tails" in words(build(tmp_path, fence("exercise coin.yaml", pins), variants=1))


def test_a_title_s_maths_is_set_and_the_rest_is_as_typed(tmp_path):
    built = build(tmp_path, fence("exercise coin.yaml", r"title: $\theta$ *at* $5 or $6 <b>"), variants=1)
    assert '<span class="title"><math><mi>θ</mi></math> *at* $5 or $6 &lt;b&gt;</span>' in article(built)


@pytest.mark.parametrize("width", [360, 1100])
def test_every_equation_s_number_is_at_the_margin(tmp_path, page, width):
    rows = (
        r"\begin{equation}a\end{equation}",
        r"\begin{align}a&=b\\c&=d\end{align}",
        r"\begin{gather}a\\b\end{gather}",
    )
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, build(tmp_path, "\n\n".join(rows)))
    edges = [page.locator(f"mn:text-is('{number}')").bounding_box()["x"] for number in range(1, 6)]
    assert max(edges) - min(edges) < 4
