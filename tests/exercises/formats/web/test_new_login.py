"""Moodle empties localStorage at every login. A sheet's answers outlast that."""

import pytest

from support.classes import keys, make_set
from support.sheets import fill, open_sheet, saved

COPIES = "browserDatabase().startingWith('').then((copies) => JSON.stringify(copies))"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("login"), ["three-coins"], ["0042", "0057"], formats="class,html")


def log_in_again(page):
    """Reading the database waits for what is being written to it."""
    page.evaluate(COPIES)
    page.evaluate("localStorage.clear()")


def enter(page, identifier):
    page.fill("#identifier", identifier)
    page.click("#open")
    page.wait_for_selector(".byline")


def wait_for(page, label, text):
    page.wait_for_function(f"document.getElementById('{label}').value === '{text}'", timeout=5000)


def test_the_class_page_has_them_for_their_student_alone(page, folder):
    enter(open_sheet(page, folder, "class"), "42")
    fill(page, {"1a": "1/3"})
    log_in_again(page)
    later = open_sheet(page.context.new_page(), folder, "class")
    enter(later, "57")
    later.evaluate(COPIES)
    assert later.input_value("[name='1a']") == ""
    later.click("#switch")
    enter(later, "42")
    wait_for(later, "1a", "1/3")


def test_a_keystroke_before_they_are_back_loses_neither(page, folder):
    fill(open_sheet(page, folder, "0042"), {"1a": "1/3", "1b": "1/4"})
    log_in_again(page)
    page.add_init_script("""addEventListener('DOMContentLoaded', () => {
        const box = Object.assign(document.getElementById('1b'), {value: '1/5'});
        box.dispatchEvent(new Event('input', {bubbles: true}));
    })""")
    page.reload()
    wait_for(page, "1a", "1/3")
    assert page.input_value("[name='1b']") == "1/5"


def test_a_coded_copy_gives_them_back_to_their_id(page, tmp_path):
    folder = make_set(tmp_path, ["three-coins"], ["0042"], copies=1)
    (code,) = keys(folder)
    fill(open_sheet(page, folder, code), {"who": "42", "1a": "1/3"})
    log_in_again(page)
    later = open_sheet(page.context.new_page(), folder, code)
    later.evaluate(COPIES)
    assert later.input_value("[name='1a']") == ""
    later.type("#who", "0042\n")
    assert later.input_value("[name='1a']") == "1/3"


def test_removing_them_removes_the_copy_too(page, folder, tmp_path):
    fill(open_sheet(page, folder, "0042"), {"1a": "31415"})
    saved(page, tmp_path)
    assert "31415" in page.evaluate(COPIES)
    page.click("#forget")
    assert "31415" not in page.evaluate(COPIES)
