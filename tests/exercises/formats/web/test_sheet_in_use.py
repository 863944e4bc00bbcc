"""A sheet on a phone, and on a computer that students share."""

import pytest

from support.awkward import awkward_template
from support.classes import keys, make_set
from support.sheets import copied, fill, open_sheet, overflows, saved

PLACES = """[...document.querySelectorAll('input, textarea[name], #save, #copy')]
    .map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x + scrollX, Math.round(y + scrollY)])"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("shared")
    return make_set(place, [awkward_template(place), "three-coins"], ["0042"], copies=1, formats="class,html")


@pytest.fixture(scope="module")
def code(folder):
    return next(iter(keys(folder)))


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("named"), ["three-coins"], ["0042"], formats="class")


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def sign(page, student):
    page.fill("#who", student)
    page.press("#who", "Enter")


def shown(page):
    return [page.input_value(f"[name='{name}']") for name in ("who", "1a", "1b")]


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


def enter(page, identifier):
    page.fill("#identifier", identifier)
    page.click("#open")
    page.wait_for_selector(".byline")


@pytest.mark.parametrize("width", [360, 1000])
def test_no_remark_moves_a_box_or_a_button(page, folder, code, width):
    page.set_viewport_size({"width": width, "height": 640})
    page.clock.install()
    before = open_sheet(page, folder, code).evaluate(PLACES)
    for label, typed in [("1b", "9/"), ("2a", "1/3"), ("2d", "0.4 or 0.6"), ("2m", "64.3"), ("1b", "")]:
        fill(page, {label: typed})
        page.clock.run_for(700)
        assert bool(page.inner_text(f"#note-{label}")) == bool(typed)
        assert page.evaluate(PLACES) == before
        assert not overflows(page)


def test_enter_stops_at_a_choice_and_at_a_written_answer(page, folder, code):
    open_sheet(page, folder, code).focus("#who")
    page.keyboard.type("42\n1\n2\n3\n \nBecause")
    assert shown(page) == ["42", "1", "2"]
    assert page.input_value("[name='1d']:checked").startswith("A) ")
    assert page.input_value("[name='1e']") == "Because"


def test_a_refusal_to_save_is_in_view(phone, folder, code):
    open_sheet(phone, folder, code).click("#save")
    assert phone.inner_text("#signing").startswith("Not saved")
    assert is_in_view(phone, "#signing") and is_in_view(phone, "#who")


def test_storage_that_fills_up_is_reported_in_view_and_moves_nothing(phone, folder, code):
    before = open_sheet(phone, folder, code).evaluate(PLACES)
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    fill(phone, {"2m": "1"})
    assert "will be lost" in phone.inner_text("#caution") and is_in_view(phone, "#caution")
    assert phone.evaluate(PLACES) == before


def test_a_coded_copy_gives_answers_back_only_to_their_id(page, folder, code):
    sign(open_sheet(page, folder, code), "0042")
    fill(page, {"1a": "4", "1b": "0.5"})
    page.reload()
    assert shown(page) == ["0042", "4", "0.5"]

    second = open_sheet(page.context.new_page(), folder, code)
    assert shown(second) == ["", "", ""] and not second.is_visible("#unsigned")
    second.type("#who", "421\n7")
    assert shown(second) == ["421", "7", ""]

    second.click("#switch")
    assert shown(second) == ["", "", ""]
    fill(second, {"1b": "0.6"})
    sign(second, "42")
    assert shown(second) == ["42", "4", "0.6"]


def test_answers_left_without_an_id_are_offered_but_not_shown(page, folder, code):
    fill(open_sheet(page, folder, code), {"1a": "4"})
    later = open_sheet(page.context.new_page(), folder, code)
    assert shown(later) == ["", "", ""]
    later.click("#unsigned button")
    sign(later, "42")
    assert shown(later) == ["42", "4", ""]
    assert not open_sheet(page.context.new_page(), folder, code).is_visible("#unsigned")


def test_the_class_link_asks_again_in_the_same_tab(page, named):
    enter(open_sheet(page, named, "class"), "42")
    fill(page, {"1a": "4"})
    page.goto("about:blank")
    open_sheet(page, named, "class")
    enter(page, "42")
    assert page.input_value("[name='1a']") == "4"


def test_switching_on_the_class_page_empties_a_coded_copy(page, folder, code):
    enter(open_sheet(page, folder, "class"), code)
    sign(page, "42")
    fill(page, {"1a": "4"})
    copied(page)
    page.click("#switch")
    enter(page, code)
    assert shown(page) == ["", "", ""] and page.input_value("#copied") == ""
    sign(page, "42")
    assert shown(page) == ["42", "4", ""]


def test_answers_can_be_removed_only_once_they_are_saved(page, named, tmp_path):
    enter(open_sheet(page, named, "class"), "42")
    fill(page, {"1a": "31415"})
    assert not page.is_visible("#forget")
    saved(page, tmp_path)
    page.click("#forget")
    assert "31415" not in page.evaluate("JSON.stringify(localStorage)")
    enter(page, "42")
    assert page.input_value("[name='1a']") == ""
