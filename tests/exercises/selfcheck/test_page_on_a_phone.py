"""Where a page's feedback appears, and that nothing moves under the reader's finger."""

import pytest

from support.pages import PINNED, build, fence, visit
from support.sheets import overflows

DRAWER = fence(
    "exercise three-coins", "with: {counts: [2, 1, 1], chances: [0.5, 0.6, 0.9], side: tails, result: tails}"
)
PROSE = "Some notes.\n\n" * 30


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def top(page, selector):
    return page.locator(selector).bounding_box()["y"]


def answer(page, label, entry):
    page.fill(f'[name="{label}"]', entry)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("width", [360, 1000])
def test_a_cell_s_feedback_is_just_under_the_cell(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 640})
    answer(visit(page, build(tmp_path, DRAWER, variants=2)), "1a", "2")
    feedback = page.get_by_text("This looks like the number of coins").locator("visible=true")
    assert 0 < feedback.bounding_box()["y"] - top(page, '[name="1a"]') < 80
    assert not overflows(page)
    answer(page, "1a", "1/2")
    assert feedback.count() == 0


def test_a_short_verdict_or_a_correction_moves_nothing(phone, tmp_path):
    visit(phone, build(tmp_path, fence("exercise coin.yaml", PINNED), variants=2))
    before = top(phone, ".check")
    answer(phone, "1a", "9")
    assert top(phone, ".check") == pytest.approx(before, abs=0.5)
    answer(phone, "1b", "9/")
    before = top(phone, ".check")
    phone.keyboard.type("14")
    assert top(phone, ".check") == pytest.approx(before, abs=0.5)


def test_the_check_button_stays_under_the_finger(phone, tmp_path):
    visit(phone, build(tmp_path, PROSE + fence("exercise coin.yaml", PINNED) + PROSE, variants=2))
    phone.fill('[name="1b"]', "9/")
    phone.locator(".check").evaluate("button => button.scrollIntoView({block: 'end'})")
    before = top(phone, ".check")
    phone.click(".check")
    assert "could not read" in phone.inner_text("#note-1b")
    assert top(phone, ".check") == pytest.approx(before, abs=1)


def test_a_figure_s_buttons_stay_under_the_finger(phone, tmp_path):
    visit(phone, build(tmp_path, PROSE + fence("figure update") + PROSE))
    button = "button:text-is('100 at random')"
    phone.locator(button).evaluate("button => button.scrollIntoView({block: 'end'})")
    before = top(phone, button)
    for _ in range(12):
        phone.click(button)
        assert top(phone, button) == pytest.approx(before, abs=2)


@pytest.mark.parametrize(("typed", "alpha"), [("2,5", "2.5"), ("1/2", "0.5"), ("sqrt(9)", "3"), ("1 1/2", "1.5")])
def test_a_figure_reads_numbers_as_a_blank_does(page, tmp_path, typed, alpha):
    box = visit(page, build(tmp_path, fence("figure beta"))).get_by_role("textbox", name="α")
    box.clear()
    box.press_sequentially(typed)
    assert (page.inner_text("dd"), box.input_value()) == (f"Beta({alpha}, 2)", typed)


@pytest.mark.parametrize(("typed", "said"), [("lots", "could not read"), ("1,234", "1234 or 1.234")])
def test_a_figure_says_why_it_ignores_an_entry(page, tmp_path, typed, said):
    box = visit(page, build(tmp_path, fence("figure beta"))).get_by_role("textbox", name="α")
    box.fill(typed)
    box.press("Enter")
    assert said in page.inner_text(".refusal")
    assert page.inner_text("dd") == "Beta(2, 2)"


def test_reset_closes_hints_solutions_and_answers(page, tmp_path):
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED) + fence("question", "Why?\n---\nSo."), variants=2))
    for summary in page.locator("summary").all():
        summary.click()
    assert page.locator("details[open]").count() == 3
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#Progress button")
    assert page.locator("details[open]").count() == 0


def test_a_sketch_s_hint_is_clear_of_its_instruction_and_its_axis_is_legible(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 800})
    visit(page, build(tmp_path, fence("exercise sketch-the-posterior"), variants=1))
    part = page.locator(".part:has([data-sketch])")
    words, hint = part.get_by_text("Drag the top").bounding_box(), part.locator(".hint > summary").bounding_box()
    assert words["x"] + words["width"] <= hint["x"]
    assert part.locator("svg text").first.bounding_box()["height"] >= 12
