"""Markdown in, one page out; and what is said about notes that cannot be built."""

import re
from base64 import b64encode
from pathlib import Path

import pytest
from click.testing import CliRunner

from bayesquiz import InputError, selfcheck
from bayesquiz.cli import main
from support.lectures import PNG, article
from support.pages import PINNED, build, fence, html, packed

ROOT = Path(__file__).parents[3]


def test_the_first_heading_is_the_title_and_the_rest_are_the_contents(tmp_path):
    page = html(build(tmp_path, "# Week 1\n\n## Bayes' rule\n\n#### Deep\n\n## Bayes' rule\n\n## 1a\n"))
    assert "<title>Week 1</title>" in page
    assert re.findall(r'<(h\d) id="([^"]+)"', page)[2:] == [
        ("h2", "bayes-rule"),
        ("h3", "deep"),
        ("h2", "bayes-rule-1"),
        ("h2", "1a-1"),
    ]
    assert re.findall(r'href="#([^"]+)"', page) == ["bayes-rule", "deep", "bayes-rule-1", "1a-1"]


def test_front_matter_gives_the_title_and_the_settings(tmp_path):
    front = "---\ntitle: Odds & ends\nauthor: [A, B]\nformat: {html: x}\ndigits: 4\nvariants: 3\n---\n"
    built = build(tmp_path, front + "# One\n\n" + fence("exercise coin.yaml"))
    assert "<h1>Odds &amp; ends</h1>" in html(built)
    assert "<span>A</span> <span>B</span>" in html(built)
    assert "4 significant figures" in html(built)
    assert len(packed(built)[0]["questions"]) == 3


def test_text_stays_text_and_comments_stay_private(tmp_path):
    text = "\\<script>x <a href='javascript:x' onclick='x'>b</a> [a](javascript:x) "
    text += "<!-- exam: $\\oops$\n\nsecret --> `<!-- kept -->`\n\n"
    body = article(build(tmp_path, text + fence("python", "x = '<b>$a$' # <!-- code -->")))
    assert "&lt;script&gt;x" in body
    assert "href" not in body
    assert "onclick" not in body
    assert "secret" not in body
    assert "<code>&lt;!-- kept --&gt;</code>" in body
    assert "<pre><code>x = &#x27;&lt;b&gt;$a$&#x27; # &lt;!-- code --&gt;" in body


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \n").replace("\n  \n", "\n\n").encode(),
        lambda text: text.replace("## ", "##\xa0").replace("é", "e\u0301").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_notes_give_the_same_page_however_they_were_saved(tmp_path, saved):
    text = (
        "---\ntitle: Café\n---\n\n## Sums\n\n$$a\n- b$$\n\n"
        + fence("question", "Why?\n---\nSo.")
        + fence("exercise", "coin.yaml")
    )
    assert html(build(tmp_path, saved(text), variants=2)) == html(build(tmp_path, text, variants=2))


def test_local_images_are_embedded(tmp_path):
    (tmp_path / "my plot.png").write_bytes(PNG)
    (tmp_path / "b.svg").write_text('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>')
    body = article(build(tmp_path, '![A "plot"](my%20plot.png)\n\n| ![b](b.svg) |\n|---|\n| 1 |'))
    assert f'<img src="data:image/png;base64,{b64encode(PNG).decode()}" alt="A &quot;plot&quot;">' in body
    assert "data:image/svg+xml;base64," in body


def test_blocks_nest_and_keep_their_maths(tmp_path):
    body = article(build(tmp_path, "````note On $x$\n" + fence("question Is $y$ odd?", "Yes.") + "````"))
    assert re.sub(r"<[^>]+>|\s+", " ", body).split() == ["On", "x", "Is", "y", "odd?", "Answer", "Yes."]
    assert body.count("<math>") == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("$$a\n+b$$\n\n$\\foo$", 4, "unknown command \\foo"),
        ("---\ntitle: T\n---\n\n$\\frac{1}{$", 5, "braces do not match"),
        ("---\ndigits: 1\n---\nx", 2, "from 2 to 10"),
        ("<!-- a\nb -->\n$\\foo$", 3, "unknown command"),
        ("a\n\n<!-- b", 3, "never closed"),
        ("x\n\n" + fence("note", "fine\n\n$\\foo$"), 6, "unknown command"),
        (fence("question", "Q\n---\n\n$\\foo$"), 5, "unknown command"),
        ("x\n" + fence("question", "No answer"), 2, "three dashes"),
        ("x\n" + fence("excercise", "coin.yaml"), 2, "did you mean 'exercise'"),
        ("x\n" + fence("exercise three-coin"), 2, "did you mean 'three-coins'"),
        (fence("exercise"), 1, "`template` is missing"),
        (fence("exercise coin.yaml", "title: T\nwith: {alpah: 3}"), 3, "did you mean 'alpha'"),
        (fence("exercise coin.yaml", "varients: 3"), 2, "did you mean 'variants'"),
        (fence("exercise coin.yaml", "template: dice"), 2, "already names"),
        (fence("figure updte"), 1, "did you mean 'update'"),
        (fence("figure"), 1, "choose from beta"),
        (fence("figure beta", "alpha: 2\nbeta: 0"), 3, "at least 0.1"),
        (fence("figure update", "scenarios:\n  A: {heads: 1.5}"), 3, "not a whole number"),
        (fence("figure table", "prior: {A: 1, B: 1}\nlikelihoods:\n  T: [0.5, 0.6]"), 3, "add up to 1/2"),
        (fence("figure table", "prior: {A: 1, B: 1}\nlikelihoods:\n  T: [1]"), 4, "give 2 probabilities"),
        (fence("figure plot", "description: d\ncurves:\n  A: Beta(0, 1)"), 4, "alpha"),
        (fence("figure plot", "description: d\ncurves: {A: 3}"), 1, "a curve is a distribution"),
        ("a\n\n![x](https://example.org/a.png)", 3, "not a local file"),
        ("a\n\n![x](gone.png)", 3, "is not there"),
        (fence("note", "\n![x](coin.yaml)"), 3, "not an image"),
        ("".join("`" * size + "note\n" for size in range(9, 3, -1)), 5, "nested more than"),
    ],
)
def test_a_fault_is_reported_with_its_line(tmp_path, text, line, cause):
    with pytest.raises(InputError) as raised:
        build(tmp_path, text)
    assert (raised.value.file, raised.value.line) == (tmp_path / "notes.md", line)
    assert cause in str(raised.value)
    assert not (tmp_path / "page.html").exists()


def test_a_page_past_its_limits_is_refused(tmp_path):
    with pytest.raises(InputError, match="more than 100 exercises"):
        build(tmp_path, fence("exercise coin.yaml") * 101)
    (tmp_path / "big.png").write_bytes(PNG + bytes(9_000_000))
    with pytest.raises(InputError, match="over 100 MB"):
        build(tmp_path, "![a](big.png)\n\n" * 1000)


def test_no_input_is_ever_overwritten(tmp_path):
    build(tmp_path, "Notes", name="notes.html")
    for out in ("notes.html", "coin.yaml"):
        before = (tmp_path / out).read_bytes()
        with pytest.raises(InputError):
            selfcheck(tmp_path / "notes.html", out=tmp_path / out)
        assert (tmp_path / out).read_bytes() == before


def test_the_command_says_what_it_built(tmp_path):
    build(tmp_path, fence("exercise coin.yaml", PINNED) + fence("figure beta"))
    arguments = ["selfcheck", str(tmp_path / "notes.md"), "--out", str(tmp_path / "new" / "a.html")]
    assert "a.html: 1 exercise, 1 live figure" in CliRunner().invoke(main, arguments).output
    assert CliRunner().invoke(main, [*arguments, "--variants", "0"]).exit_code == 2


def test_the_manual_s_examples_build(tmp_path):
    manual = (ROOT / "docs" / "selfcheck.md").read_text("utf-8")
    examples = re.findall(r"^````markdown\n(.*?)^````", manual, re.MULTILINE | re.DOTALL)
    built = [build(tmp_path, example, variants=2) for example in examples]
    assert [(each.exercises, each.live_figures, each.notices) for each in built] == [(1, 1, []), (0, 2, [])]
