"""A reader at work on a page's exercises."""

import re
from fractions import Fraction

import pytest

from support.pages import COIN, PINNED, build, fence, visit


@pytest.fixture
def coin(page, tmp_path):
    """Beta(9, 5): its mean is 9/14 and its MAP 2/3. The same exercise is on the page twice."""
    return visit(page, build(tmp_path, 2 * fence("exercise coin.yaml", f"{PINNED}\ndigits: 3"), variants=3))


def answer(page, label, entry):
    page.fill(f'[name="{label}"]', entry)
    page.keyboard.press("Enter")
    return note(page, label)


def note(page, label):
    return page.text_content(f"#note-{label}").strip()


def typesetter(page, name):
    page.get_by_role("button", name=name).first.click()


def test_each_verdict_is_given_in_words(coin):
    assert answer(coin, "1b", "0.643") == "✓ Right."
    assert answer(coin, "1b", "2/3") == "✗ Not right. That is the peak of Beta(9, b)."
    assert answer(coin, "1b", "0.64") == "≈ Nearly. Too few figures: give 3, or a fraction."
    assert answer(coin, "1b", "0.123") == "✗ Not right."
    assert "give 3 significant figures" in answer(coin, "1b", "0.6")
    assert "between 0 and 1" in answer(coin, "1b", "64.3")
    assert '"<i>9</i>"' in answer(coin, "1b", "<i>9</i>")
    assert answer(coin, "1b", "") == "– Empty."
    assert coin.get_attribute("#note-1b", "aria-live") == "polite"


def test_maths_in_feedback_stays_in_its_sentence(coin):
    answer(coin, "1b", "2/3")
    assert coin.locator("#note-1b math").evaluate("math => getComputedStyle(math).display") == "math"


def test_a_verdict_goes_when_its_entry_changes(coin):
    answer(coin, "1b", "9/14")
    coin.keyboard.type("0")
    assert note(coin, "1b") == ""


def test_the_keyboard_alone_solves_an_exercise(coin):
    for action in ("Tab", "9", "Enter", *"9/14", "Enter"):
        coin.keyboard.press(action)
    assert coin.inner_text("#Exercise-1 .tally").startswith("All right.")
    assert "1 of 2" in coin.inner_text("#Progress")


def test_the_button_checks_what_has_been_answered(coin):
    coin.fill('[name="1a"]', "8")
    typesetter(coin, "Check")
    assert coin.inner_text("#Exercise-1 .tally") == "0 of 2 right. Look again at 1a. 1 still to answer."


def test_new_numbers_have_their_own_keys_and_solution(coin):
    answer(coin, "1a", "9")
    coin.click("#Exercise-1 .solution summary")
    typesetter(coin, "New numbers")
    alpha, beta, heads, tails = drawn = [*map(int, re.findall(r"\d+", coin.inner_text("#Exercise-1 .asked p")))]
    assert drawn != [3, 3, 6, 2]
    assert (coin.input_value('[name="1a"]'), note(coin, "1a")) == ("", "")
    assert not coin.is_visible("#Exercise-1 .solution p")
    assert answer(coin, "1b", f"{alpha + heads}/{alpha + beta + heads + tails}") == "✓ Right."
    solution = coin.text_content("#Exercise-1 .solution p").removeprefix("The mean is ").removesuffix(".")
    assert Fraction(solution) == Fraction(alpha + heads, sum(drawn))


def test_progress_survives_a_reload_and_can_be_reset(coin):
    answer(coin, "2a", "9")
    answer(coin, "2b", "9/14")
    typesetter(coin, "New numbers")
    coin.fill('[name="1a"]', "12")
    question = coin.inner_text("#Exercise-1 .asked p")
    coin.reload()
    coin.wait_for_selector("#Progress")
    assert coin.inner_text("#Exercise-1 .asked p") == question
    assert [coin.input_value(f'[name="{label}"]') for label in ("1a", "1b", "2b")] == ["12", "", "9/14"]
    assert (note(coin, "1a"), note(coin, "2b")) == ("", "✓ Right.")
    coin.on("dialog", lambda dialog: dialog.accept())
    typesetter(coin, "Reset progress")
    coin.reload()
    coin.wait_for_selector("#Progress")
    assert "Beta(3, 3); 6 heads" in coin.inner_text("#Exercise-1 .asked p")
    assert (coin.input_value('[name="2b"]'), coin.inner_text("#Progress strong")) == ("", "Exercises solved: 0 of 2.")


def test_a_page_works_where_storage_is_refused(page, tmp_path):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})")
    assert answer(visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED))), "1b", "0.643") == "✓ Right."


def test_choices_are_checked_and_written_parts_unfold_a_model_answer(page, tmp_path):
    parts = """\
  side:
    ask: Which side?
    kind: choice
    options: {up: Heads, down: {text: Tails, feedback: Count again.}}
    answer: up
  why: {ask: 'Why?', kind: text, answer: There are << heads >> heads.}
solution:"""
    (tmp_path / "coin.yaml").write_text(COIN.replace("solution:", parts))
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED), variants=2))
    for option, verdict in (("Tails", "✗ Not right. Count again."), ("Heads", "✓ Right.")):
        page.get_by_role("radio", name=option).check()
        typesetter(page, "Check")
        assert note(page, "1c") == verdict
    page.get_by_text("Compare with a model answer").click()
    assert page.get_by_text("There are 6 heads.").is_visible()


def test_without_scripts_the_question_and_solution_can_be_read(browser, tmp_path):
    built = build(tmp_path, fence("exercise coin.yaml", PINNED) + fence("figure update"), variants=2)
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(built.path.as_uri())
        page.click(".solution summary")
        assert "The mean is 9/14." in page.inner_text("article")
        assert page.is_visible(".live svg")
        assert not page.is_visible("button")
