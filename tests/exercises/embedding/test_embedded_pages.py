"""Embedded pieces in a host's page, in Chromium."""

import pytest
from playwright.sync_api import expect

import bayesquiz
from support.pages import COIN

PINS = {"alpha": 3, "beta": 3, "heads": 6, "tails": 2}
HOSTILE = """<style>
* { font: italic 31px/4 monospace !important; letter-spacing: 5px !important; box-sizing: content-box !important; }
html { font-size: 10px; } iframe, input, button, section, math { display: none !important; }
[data-role] { width: 50px !important; height: 20px !important; overflow: hidden !important; }
body.dark { background: #111; color: #eee; }
</style><script>const judge = "the host's"; let keys = 0; addEventListener("keydown", () => keys++, true);</script>"""


@pytest.fixture(scope="module")
def pieces(tmp_path_factory):
    """The scripts come with the second, and again with the last."""
    template = tmp_path_factory.mktemp("templates") / "coin.yaml"
    template.write_text(COIN, encoding="utf-8")
    return [
        bayesquiz.exercise(template, pins=PINS, variants=3, scripts=False),
        bayesquiz.exercise("mean-and-map", pins=PINS, variants=3),
        bayesquiz.figure("update", "Toss the coin", alpha=3, scenarios={"Flat": {"alpha": 1}}, scripts=False),
        bayesquiz.progress(),
    ]


@pytest.fixture
def host(page, tmp_path, pieces):
    path = tmp_path / "host.html"
    path.write_text(f"<!doctype html>{HOSTILE}<p id='a'>Notes</p>{''.join(map(str, pieces))}", encoding="ascii")
    page.goto(path.as_uri())
    return page


def frame(page, at):
    found = page.locator("iframe").nth(at).element_handle().content_frame()
    found.wait_for_selector("button >> visible=true")
    return found


def answer(inside, label, entry):
    inside.fill(f'[name="{label}"]', entry)
    inside.press(f'[name="{label}"]', "Enter")
    return inside.text_content(f"#note-{label}").strip()


def test_pieces_and_a_hostile_host_leave_each_other_alone(host):
    coin, other, figure = (frame(host, at) for at in range(3))
    assert answer(coin, "b", "9/14") == "✓ Right."
    assert other.input_value('[name="b"]') == ""
    figure.get_by_role("button", name="+1 head").click()
    assert "Beta(4, 2)" in figure.inner_text(".readout")
    assert coin.evaluate("getComputedStyle(document.querySelector('.asked p')).fontSize") == "16px"
    assert coin.evaluate("innerWidth") > 1000
    assert host.evaluate("[keys, judge, document.styleSheets.length, document.querySelectorAll('#a').length]") == [
        0,
        "the host's",
        1,
        1,
    ]


def test_a_frame_grows_and_shrinks_with_its_content(host):
    coin = frame(host, 0)
    is_fitted = "innerHeight === Math.ceil(document.body.getBoundingClientRect().height)"
    coin.wait_for_function(is_fitted)
    folded = coin.evaluate("innerHeight")
    coin.click(".solution summary")
    coin.wait_for_function(f"innerHeight > {folded} && {is_fitted}")
    coin.click(".solution summary")
    coin.wait_for_function(f"innerHeight === {folded}")


def test_the_theme_is_the_host_s_and_not_the_system_s(host):
    host.emulate_media(color_scheme="dark")
    paper = frame(host, 0).locator(".practice")
    expect(paper).to_have_css("background-color", "rgb(253, 252, 250)")
    host.emulate_media(color_scheme="light")
    host.evaluate("document.body.className = 'dark'")
    expect(paper).to_have_css("background-color", "rgb(22, 24, 29)")


def test_progress_is_kept_and_reviewed_across_frames(host):
    assert answer(frame(host, 0), "b", "2/3").startswith("✗")
    host.reload()
    coin, review = frame(host, 0), frame(host, 3)
    assert coin.input_value('[name="b"]') == "2/3"
    review.get_by_role("button", name="Start a mixed round").click()
    review.wait_for_selector(".round .buttons .check")
    numbers = "document.querySelector('.asked p').textContent.match(/\\d+/g).map(Number)"
    alpha, beta, heads, tails = drawn = review.evaluate(numbers)
    assert drawn != list(PINS.values())
    answer(review, "a", str(alpha + heads))
    answer(review, "b", f"{alpha + heads}/{alpha + beta + heads + tails}")
    coin.wait_for_selector(".practice.solved")
    review.get_by_role("button", name="Next question").click()
    expect(review.locator(".round .asked")).to_contain_text("MAP estimate")
    assert review.inner_text("#Progress strong") == "Exercises solved: 1 of 2."


def test_without_scripts_there_is_the_question_and_no_key(browser, pieces):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(pieces[0].html)
        text = page.inner_text("body")
    assert "Prior Beta(3, 3); 6 heads and 2 tails." in text
    assert "What is the mean?" in text
    assert "9" not in text
