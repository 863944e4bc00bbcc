import webbrowser
from fractions import Fraction
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import main
from bayesquiz.exercises.loading.bank import DATA, bundled
from support.accessibility import violations

STARTER = DATA / "starter" / "my-template.yaml"
PINS = {"plant": "basil", "alpha": 3, "beta": 3, "sown": 8, "sprouted": 6}


def command(*args):
    return CliRunner().invoke(main, list(map(str, args)))


def test_a_variant_has_its_question_keys_mistakes_and_solution():
    showing = bayesquiz.show(STARTER, pins=PINS)
    assert showing.keys == {"1a": "9", "1b": "5", "1c": "9/14 ≈ 0.643"}
    for words in ("You sow 8 seeds", "Hint: How many", "map_for_mean: 2/3 ≈ 0.667. This looks", "a = 3 + 6 = 9"):
        assert words in showing.text


@pytest.mark.parametrize(
    "pins",
    [
        ["plant=basil", "alpha=3", "beta = 3", "sown=8", "sprouted=6"],
        ["plant=basil,alpha=3, beta=3", "sown: 8, sprouted:6"],
        ["with: {plant: basil, alpha: 3, beta: 3, sown: 8, sprouted: 6}"],
    ],
)
def test_pins_can_be_typed_in_several_ways(pins):
    result = command("show", STARTER, *(f"--with={each}" for each in pins))
    assert result.output == bayesquiz.show(STARTER, pins=PINS).text + "\n"


def test_python_pins_are_exact():
    pins = {"counts": [2, 1, 1], "chances": (0.5, Fraction(3, 5), "0.9"), "side": "tails", "result": "tails"}
    text = bayesquiz.show("three-coins", pins=pins).text
    assert "1l. posterior, B: 0.24" in text
    assert (text.count("not_normalised: "), text.count("not_normalised: 0.15\n")) == (3, 1)


@pytest.mark.parametrize("name", bundled())
def test_a_copy_runs_as_it_stands_and_the_printed_values_give_the_same_variant(name, tmp_path):
    showing = bayesquiz.show(name, copy=tmp_path)
    assert bayesquiz.show(tmp_path / f"{name}.yaml").text == showing.text
    other = bayesquiz.show(name, seed=1, pins=showing.values)
    assert other.values == showing.values
    assert other.text.partition("\nSolution\n")[2] == showing.text.partition("\nSolution\n")[2]


def test_the_seed_decides_the_variant():
    first, again, other = (bayesquiz.show(STARTER, seed=seed).values for seed in (1, "1", 2))
    assert first == again != other


def test_parts_choices_and_digits_work_as_in_a_quiz():
    [key] = bayesquiz.show(STARTER, pins=PINS, parts="mean", choices=["mean"], digits=4).keys.values()
    assert key[1:] == ") 0.6429"


def test_no_template_is_ever_overwritten(tmp_path):
    mine = tmp_path / "mine.yaml"
    mine.write_text("my work")
    for option, message in [("--copy", "already exists"), ("--page", "ends in .html")]:
        result = command("show", "three-coins", option, mine)
        assert result.exit_code == 2 and message in result.output
    assert mine.read_text() == "my work"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["three-coin"], "did you mean 'three-coins'"),
        ([STARTER, "--with", "alpah=3"], "did you mean 'alpha'"),
        ([STARTER, "--with", "alpha"], "has no value"),
        ([STARTER, "--with", "{alpha: 3"], "the pinned values"),
        ([STARTER, "--with", "sown=4, sprouted=9"], "does not hold"),
        ([STARTER, "--digits", "1"], "from 2 to 10"),
        ([DATA / "starter" / "quiz.yaml"], "is a quiz"),
    ],
)
def test_bad_input_is_explained(args, message):
    result = command("show", *args)
    assert result.exit_code == 2 and message in result.output


def test_open_writes_a_page_and_opens_it(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert command("show", STARTER, "--open").exit_code == 0
    assert "Germinating seeds" in Path(url2pathname(urlparse(opened[0]).path)).read_text("utf-8")


def test_the_page_is_accessible_and_keeps_text_as_text(page, tmp_path):
    template = tmp_path / "mine.yaml"
    template.write_text(STARTER.read_text("utf-8").replace("Germinating", "<i>Germinating</i>"), "utf-8")
    page.goto(bayesquiz.show(template, pins={**PINS, "plant": "<b>basil"}, page=tmp_path).page.as_uri())
    assert page.inner_text("h1") == "<i>Germinating</i> seeds"
    assert "<b>basil seed" in page.inner_text("main")
    assert page.locator(".key strong").all_inner_texts() == ["9", "5", "9/14 ≈ 0.643"]
    assert page.locator("figure svg").count() == 1
    assert violations(page) == []


def test_the_list_has_every_template_with_its_blanks_and_points():
    listed = {each.name: each for each in bayesquiz.list_templates()}
    assert sorted(listed) == bundled()
    # Three rows of four columns and a total; only the last column has whole points.
    assert (listed["three-coins"].blanks, listed["three-coins"].points) == (13, Fraction(10, 2) + 3)
    [line] = (line for line in command("list").output.splitlines() if line.startswith("three-coins"))
    assert line.split()[1:4] == [listed["three-coins"].topic, "13", "8"]
