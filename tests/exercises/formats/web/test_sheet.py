"""An HTML sheet in a real browser."""

import pytest

import bayesquiz
from support.accessibility import violations
from support.awkward import AWKWARD, awkward_template
from support.classes import FIRST_FIVE, grades, keys, make_set, read_csv
from support.sheets import copied, fill, open_sheet, overflows, saved


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("sheets"), FIRST_FIVE, 2, "instructions: Hand in by *Friday*.")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    place = tmp_path_factory.mktemp("awkward")
    return make_set(place, [awkward_template(place), "three-coins"], ["s0000"], "hints: true")


def test_saved_and_copied_answers_earn_full_marks(page, folder, tmp_path):
    fill(open_sheet(page, folder, "s0000"), keys(folder)["s0000"])
    file = saved(page, tmp_path)
    assert file.name == "answers-s0000.json"
    fill(open_sheet(page, folder, "s0001"), keys(folder)["s0001"])
    (pasted := tmp_path / "pasted.txt").write_text(f"Here are my answers:\n{copied(page)}\nThanks")
    bayesquiz.grade(folder, file, pasted)
    assert [(row["status"], row["score"] == row["out_of"]) for row in grades(folder).values()] == [("graded", True)] * 2


def test_answers_survive_a_reload_and_never_reach_another_student_or_set(page, folder, awkward):
    answers = {"1a": "4", "1d": "B", "1e": "Two\nlines"}
    fill(open_sheet(page, awkward, "s0000"), answers)
    fill(open_sheet(page, folder, "s0001"), {"1b": "7"})
    open_sheet(page, folder, "s0000")
    assert page.inner_text("#progress").startswith("0 of")
    open_sheet(page, awkward, "s0000").reload()
    assert [page.input_value(f"[name='{label}']") for label in ("1a", "1b", "1e")] == ["4", "", "Two\nlines"]
    assert page.input_value("[name='1d']:checked").startswith("B) ")


def test_a_second_tab_keeps_up(page, folder):
    other = open_sheet(page.context.new_page(), folder, "s0000")
    fill(open_sheet(page, folder, "s0000"), {"1a": "4"})
    other.wait_for_function("document.getElementById('1a').value === '4'")
    fill(other, {"1b": "5"})
    assert other.reload() and other.input_value("[name='1a']") == "4"


def test_remarks_say_only_what_is_not_plain(page, awkward):
    page.clock.install()
    open_sheet(page, awkward, "s0000")
    for label, typed, remark, is_warning in [
        ("1a", "9", "", False),
        ("1b", "9/14", "Read as 9/14 ≈ 0.642857.", False),
        ("1b", "0.643", "", False),
        ("1b", "64,3 %", "Read as 0.643.", False),
        ("1b", "0.64", "If you rounded, give 3 significant figures.", False),
        ("1b", "0.25", "", False),
        ("1b", "64.3", "A probability lies between 0 and 1.", True),
        ("1b", "9/", 'I could not read "9/"', True),
        ("1c", "3:8", "Read as 0.375.", False),
        ("2d", "3:8", 'I could not read "3:8"', True),
    ]:
        fill(page, {label: typed})
        page.clock.run_for(700)
        note = page.text_content(f"#note-{label}")
        assert note.startswith(remark) and bool(note) == bool(remark), typed
        assert page.get_attribute(f"[name='{label}']", "aria-invalid") == str(is_warning).lower()
    assert "Look again at 1b, 2d." in page.inner_text("#progress")
    assert page.locator("#note-2d").evaluate("note => note.scrollWidth <= note.clientWidth")


def test_the_keyboard_works_down_a_tables_columns_and_reaches_the_save_button(page, awkward):
    open_sheet(page, awkward, "s0000").focus("[name='2a']")
    page.keyboard.type("1/2\n1/3\n1/6\n0.5")
    assert [page.input_value(f"[name='2{letter}']") for letter in "abcd"] == ["1/2", "1/3", "1/6", "0.5"]
    page.focus("[name='2m']")
    for _ in range(3):
        if page.evaluate("document.activeElement.id") != "save":
            page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert '"2c":"1/6"' in download.value.path().read_text()


def test_a_change_after_saving_asks_for_another_save(page, folder, tmp_path):
    saved(open_sheet(page, folder, "s0000"), tmp_path)
    fill(page, {"1a": "4"})
    assert "Save or copy again" in page.inner_text("#status")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1000, "light")])
def test_it_fits_and_is_accessible(page, awkward, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    fill(open_sheet(page, awkward, "s0000"), {"1b": "9/", "2a": "0.4 or 0.6"})
    page.reload()
    assert page.inner_text("main").count(AWKWARD) == 3
    assert not overflows(page)
    assert violations(page) == []


def test_print_shows_all_of_each_answer_and_no_buttons(page, awkward):
    fill(open_sheet(page, awkward, "s0000"), {"1e": "line\n" * 12, "2a": "123/1000"})
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 720, "height": 1000})
    assert not page.is_visible("#save")
    for label in ("1e", "2a"):
        box = page.locator(f"[name='{label}']")
        assert box.evaluate("box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth")
    assert "secret" not in page.content()


def test_a_coded_copy_must_be_signed(page, tmp_path):
    folder = make_set(tmp_path, ["beta-posterior"], ["0042", "0057"], copies=2)
    code, key = next(iter(keys(folder).items()))
    fill(open_sheet(page, folder, code), key)
    page.click("#save")
    assert "Type your student id" in page.inner_text("#status")
    page.keyboard.type("57")
    bayesquiz.grade(folder, saved(page, tmp_path))
    rows = read_csv(folder / "results" / "answers.csv")
    assert {(row["student"], row["verdict"]) for row in rows} == {("0057", "right")}


def test_a_preview_without_scripts_says_so(browser, page, folder):
    with browser.new_context(java_script_enabled=False) as context:
        assert "open it in a web browser" in open_sheet(context.new_page(), folder, "s0000").inner_text("#caution")
    assert open_sheet(page, folder, "s0000").inner_text("#caution") == ""
