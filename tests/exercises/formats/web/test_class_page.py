"""The one page for a whole class, and the mail-merge table."""

import re
from html import escape

import pytest

import bayesquiz
from bayesquiz.exercises.loading.bank import bundled
from support.accessibility import violations
from support.awkward import awkward_template
from support.classes import FIRST_FIVE, grades, keys, make_set, read_csv, write_quiz, write_rows
from support.sheets import copied, fill, open_sheet, overflows, saved

LONG_LOGIN = "a-login-longer-than-one-block-of-the-hash-" * 2
STUDENTS = [
    {"id": "0042", "name": "Zoë Müller-Ríos", "email": "zmuller@uni.example", "login": "Straße"},
    {"id": "0057", "name": "Tomás </script> O'Neill", "email": "shared@uni.example", "login": "x77"},
    {"id": "X77", "name": "Mei Ling", "email": "shared@uni.example", "login": LONG_LOGIN},
]
PINNED = "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("class")
    quiz, roster = write_quiz(place, [PINNED, "three-coins"]), write_rows(place / "roster.csv", STUDENTS)
    return bayesquiz.make(quiz, roster=roster, out=place / "set", formats="class,html,ipynb").folder


def enter(page, identifier):
    """The name or code on the sheet that opens, or None."""
    page.fill("#identifier", identifier)
    page.press("#identifier", "Enter")
    page.wait_for_selector(f".byline, #refusal:has-text({identifier.strip()!r})")
    return page.inner_text(".byline strong") if page.is_visible(".byline") else None


def test_every_template_reads_the_same_as_on_the_students_own_sheet(page, tmp_path):
    folder = make_set(tmp_path, [*bundled(), awkward_template(tmp_path)], 2, "hints: true", formats="class,html")
    questions = "[...document.querySelectorAll('.exercise')].map((exercise) => exercise.outerHTML)"
    page.set_viewport_size({"width": 360, "height": 700})
    own = open_sheet(page, folder, "s0001").evaluate(questions)
    enter(open_sheet(page, folder, "class"), "s0001")
    assert len(own) == len(bundled()) + 1
    assert page.evaluate(questions) == own
    assert not overflows(page)


def test_an_identifier_opens_a_sheet_only_when_it_means_one_student(page, folder):
    zoe, tomas, mei = (student["name"] for student in STUDENTS)
    open_sheet(page, folder, "class")
    for typed, name in [
        (" 42 ", zoe),
        ("００ ４２", zoe),
        ("ZMuller@uni.example", zoe),
        ("zmuller", zoe),
        ("straße", zoe),
        ("57", tomas),
        ("X77", mei),
        (LONG_LOGIN, mei),
        ("x77", None),
        ("shared@uni.example", None),
        ("43", None),
        ("Mei Ling", None),
    ]:
        assert enter(page, typed) == name, typed
        if name:
            page.click("#switch")


def test_students_take_turns_and_are_marked_as_themselves(page, folder, tmp_path):
    enter(open_sheet(page, folder, "class"), "0042")
    fill(page, keys(folder)["0042"])
    page.click("#switch")
    enter(page, "0057")
    assert page.inner_text("#progress").startswith("0 of")
    mean = next(label for label, key in keys(folder)["0057"].items() if key == "9/14")
    fill(page, {mean: "2/3"})
    page.reload()
    files = [saved(page, tmp_path)]
    page.click("#switch")
    page.reload()
    enter(page, "zmuller")
    bayesquiz.grade(folder, *files, saved(page, tmp_path))
    marks = grades(folder)
    assert (marks["0042"]["score"], marks["0057"]["score"]) == (marks["0042"]["out_of"], "0")
    assert "map_for_mean" in [row["mistake"] for row in read_csv(folder / "results" / "answers.csv")]


def test_copying_works_in_a_sandboxed_frame_on_plain_http(browser, folder):
    """The browser's requests are answered here: nothing goes to a network."""
    with browser.new_context() as context:
        framed = '<iframe sandbox="allow-scripts" src="class.html" width="900" height="700"></iframe>'
        pages = {"": framed, "class.html": (folder / "handout" / "class.html").read_text("utf-8")}
        context.route(
            "**/*", lambda route: route.fulfill(body=pages[route.request.url.split("/")[-1]], content_type="text/html")
        )
        page = context.new_page()
        page.goto("http://course.invalid/")
        frame = page.frames[1]
        assert frame.evaluate("crypto.subtle") is None
        enter(frame, "0042")
        assert "will be lost" in frame.inner_text("#caution")
        fill(frame, {"1a": "9/14"})
        frame.click("#switch")
        enter(frame, "42")
        assert '"1a":"9/14"' in copied(frame)


def test_it_is_accessible_at_the_door_and_inside(page, folder):
    enter(open_sheet(page, folder, "class"), "nobody")
    assert violations(page) == []
    enter(page, "0042")
    assert violations(page) == []


def test_a_coded_copy_opens_by_its_code(page, tmp_path):
    folder = make_set(tmp_path, ["beta-posterior"], ["0042"], copies=2, formats="class")
    code = next(iter(keys(folder)))
    assert open_sheet(page, folder, "class").inner_text("label") == "Your sheet code"
    assert enter(page, code.lower()) == f"Sheet {code}"
    assert page.is_visible("#who")


def test_it_holds_no_name_id_or_key(folder):
    html = (folder / "handout" / "class.html").read_text("utf-8")
    html = re.sub(r'"[\w+/]{12}":"[\w+/=]{20,}"', "", html)
    texts = {text for student in STUDENTS for text in student.values()}
    assert [text for text in (*texts, *map(escape, texts), "map_for_mean", "Müller") if text in html] == []


def test_three_hundred_students_fit_and_a_rerun_changes_nothing(tmp_path):
    folder = make_set(tmp_path, FIRST_FIVE, 300, formats="class")
    assert (folder / "handout" / "class.html").stat().st_size < 1_500_000
    assert bayesquiz.make(tmp_path / "quiz.yaml", out=folder).changed_files == []
    assert not (folder / "private" / "mail-merge.csv").exists()


def test_the_mail_merge_table_names_each_students_files(folder):
    rows = read_csv(folder / "private" / "mail-merge.csv")
    assert [(row["student"], row["email"]) for row in rows] == [(each["id"], each["email"]) for each in STUDENTS]
    assert (rows[0]["file"], rows[0]["ipynb_file"]) == ("0042.html", "0042.ipynb")
    assert all((folder / "handout" / row["file"]).is_file() for row in rows)
