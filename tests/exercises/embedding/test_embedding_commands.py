"""What `embed` prints and refuses, and what Quarto's filter is told."""

import json
import re

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz import InputError
from bayesquiz.cli import main
from support.pages import COIN, PINNED, build, fence

PINS = "alpha=3, beta=3, heads=6, tails=2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "coin.yaml").write_text(COIN, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def embed(*arguments, **options):
    return CliRunner().invoke(main, ["embed", *arguments], **options)


def test_the_command_prints_what_a_notebook_displays():
    shown = bayesquiz.exercise("coin.yaml", pins=PINS, number=4, variants=2)
    assert embed("coin.yaml", "--with", PINS, "--number", "4", "--variants", "2").stdout == f"{shown._repr_html_()}\n"
    assert "<script" not in embed("--figure", "beta", "--with", "alpha=1/2", "--no-scripts").stdout


def test_print_has_the_question_and_no_hint_or_key():
    assert bayesquiz.exercise("coin.yaml", pins=PINS, number=4, variants=1)._repr_markdown_().split("\n\n") == [
        "**Exercise 4. A coin**",
        "Prior Beta(3, 3); 6 heads and 2 tails.",
        "**4a)** What is $a$?",
        "**4b)** What is the mean?",
        "",
    ]


def test_a_title_stays_text():
    title = '"><img src=x onerror=alert(1)>'
    for shown in (bayesquiz.exercise("coin.yaml", title=title, variants=1), bayesquiz.figure("beta", title)):
        assert "<img src=x" not in shown.html + shown.markdown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one of"),
        (["mean-and-mop"], "did you mean 'mean-and-map'"),
        (["coin.yaml", "--number", "0"], "--number must be"),
        (["coin.yaml", "--with", "haeds=3"], "did you mean 'heads'"),
        (["--figure", "updat"], "did you mean 'update'"),
        (["--figure", "beta", "--with", "alpha=0"], "alpha"),
        (["--figure", "beta", "--title", "$\\nope$"], "in the caption"),
        (["--quarto", ".", "--avoid", "week1"], "--avoid is for a TEMPLATE"),
        (["--quarto", "coin.yaml"], "is not a folder"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    result = embed(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_pins_that_a_marked_sheet_has_are_refused(folder):
    (folder / "pinned.yaml").write_text(f"title: Test\nexercises: [{{template: coin.yaml, {PINNED}}}]")
    (folder / "drawn.yaml").write_text("title: Test\nexercises: [coin.yaml]")
    bayesquiz.make("drawn.yaml", copies=1, out="set", formats=["html"])
    [sheet] = (folder / "set" / "handout").glob("*.html")
    numbers = re.search(r"Beta\((\d+), (\d+)\); (\d+) heads and (\d+)", sheet.read_text("utf-8")).groups()
    dealt = dict(zip(("alpha", "beta", "heads", "tails"), numbers, strict=True))
    for pins, avoid in ((PINS, "pinned.yaml"), (dealt, "set")):
        with pytest.raises(InputError, match="would give away its keys"):
            bayesquiz.exercise("coin.yaml", pins=pins, avoid=avoid)
    with pytest.raises(InputError, match=r"notes.md:2: .* would give away its keys"):
        build(folder, fence("exercise coin.yaml", PINNED), avoid="pinned.yaml")
    assert "Beta(3, 3); 6" in bayesquiz.exercise("coin.yaml", pins=PINS, avoid="set", variants=1).markdown


def ask_as_quarto(folder, *blocks, **more):
    request = {"file": str(folder / "ch" / "one.qmd"), "project": str(folder), "extension": str(folder)}
    named = [dict(zip(("name", "rest", "text", "line"), block, strict=True)) for block in blocks]
    return embed("--from-quarto", input=json.dumps({**request, "is_live": True, "blocks": named, **more}))


def test_quarto_gets_numbered_exercises_and_the_scripts_apart(folder):
    blocks = [("exercise", "coin.yaml", PINNED, 3), ("figure", "beta A prior", "", 9), ("exercise", "", "dice", 12)]
    pieces = json.loads(ask_as_quarto(folder, *blocks, settings={"variants": "2"}).stdout)["pieces"]
    titles = [re.search('data-title="(.*?)"', piece)[1] for piece in pieces]
    assert titles == ["Exercise 1. A coin", "A prior", "Exercise 2. Which die was rolled?"]
    assert "<script" not in "".join(pieces)
    assert re.search(r"<(bayesquiz-\w+)", pieces[0])[1] in (folder / "bayesquiz.js").read_text("ascii")


def test_quarto_hears_of_every_faulty_block_with_its_line(folder):
    result = ask_as_quarto(folder, ("exercise", "coin.yaml", "wiht: {}", 3), ("figure", "bta", "", 9))
    assert result.exit_code == 2
    assert re.findall(r"one\.qmd:(\d+)", result.stderr) == ["4", "9"]
    assert "did you mean 'avoid'" in ask_as_quarto(folder, ("progress", "", "", 1), settings={"avod": "x"}).stderr


def test_a_book_s_pdf_numbers_each_chapter_as_its_page_does(folder):
    def printed(file, *chapters):
        blocks = [{"name": "exercise", "rest": "coin.yaml", "text": "", **each} for each in chapters]
        request = {"file": str(folder / file), "project": str(folder), "extension": "", "is_live": False}
        return json.loads(embed("--from-quarto", input=json.dumps(request | {"blocks": blocks})).stdout)["pieces"]

    book = printed(
        "index.qmd", {"chapter": "a.qmd"}, {"chapter": "b.qmd", "has_host_label": True}, {"chapter": "b.qmd"}
    )
    assert [piece.split("**")[1] for piece in book] == ["Exercise 1. A coin", "A coin", "Exercise 1. A coin"]
    assert book[1:] == printed("b.qmd", {"has_host_label": True}, {})


def test_print_has_a_title_s_maths_a_table_s_likelihoods_and_a_list_of_options():
    shown = bayesquiz.exercise("coin.yaml", title="On $\\theta$", choices="mean", pins=PINS, variants=1)
    assert shown.markdown.startswith("**Exercise. On $\\theta$**")
    assert 'data-title="Exercise. On &#952;"' in shown.html
    assert re.search(r"\n\(A\) .*\n\(B\) ", shown.markdown)
    table = bayesquiz.figure("table", prior={"A": 3, "B": 1}, likelihoods={"H": [0.5, 0.9], "T": [0.5, 0.1]})
    assert "| B | 1/4 | 0.9 | 0.1 |" in table.markdown
