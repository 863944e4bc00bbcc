"""An `expression` part wherever students meet it."""

import json

import pytest

import bayesquiz
from support import moodle, pdfs
from support.canvas import Package
from support.classes import grade_answers, grades, keys, make_set
from support.lms_quizzes import made, notice
from support.manual import DOCS, whole_files
from support.pages import PINNED, build, fence, visit
from support.sheets import fill, open_sheet, saved

TEMPLATE = dict(whole_files((DOCS / "algebra.md").read_text("utf-8")))["kernel.yaml"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("algebra")
    (home / "kernel.yaml").write_text(TEMPLATE, "utf-8")
    exercises = [f"{{template: kernel.yaml, {PINNED}}}", "kernel.yaml"]
    return make_set(home, exercises, formats=["html", "pdf", "ipynb"])


def test_the_key_table_earns_full_marks(folder):
    assert {row["verdict"] for row in grade_answers(folder, keys(folder)).values()} == {"right"}


def test_no_handout_holds_the_key(folder):
    sheet, notebook = ((folder / "handout" / f"s0000.{end}").read_text("utf-8") for end in ("html", "ipynb"))
    for text in (sheet, notebook, pdfs.words(folder / "handout" / "s0000.pdf")):
        assert "a formula in θ, up to a constant" in text
        assert [key for key in ("theta^8", "θ⁸", "θ8", "8/θ", "8/theta") if key in text] == []


def test_a_sheet_says_how_it_reads_an_entry_and_hands_it_in(folder, page, tmp_path):
    fill(open_sheet(page, folder, "s0001"), {"1a": r"c\,\theta^{8}(1-\theta)^4", "1b": "8/2θ"})
    path = saved(page, tmp_path)
    assert page.wait_for_selector("#note-1a:not(:empty)").inner_text() == "Read as const · θ⁸ · (1 − θ)⁴"
    page.wait_for_selector("#note-1b:has-text('under the fraction line')")
    bayesquiz.grade(folder, path, replace=True)
    assert grades(folder)["s0001"]["score"] == "1"


def test_a_notebook_s_string_is_marked(folder, tmp_path):
    notebook = json.loads((folder / "handout" / "s0002.ipynb").read_text("utf-8"))
    (cell,) = (cell for cell in notebook["cells"] if cell["id"] == "answer-1a")
    cell["source"] = "".join(cell["source"]).replace('r""', r'r"\theta^8 (1-\theta)^4"')
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook), "utf-8")
    bayesquiz.grade(folder, tmp_path / "mine.ipynb", replace=True)
    assert grades(folder)["s0002"]["score"] == "1"


def test_a_self_check_page_judges_it(page, tmp_path):
    (tmp_path / "coin.yaml").write_text(TEMPLATE, "utf-8")
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED)))
    for entry, said in [
        ("∝ 495θ⁸(θ-1)⁴", "Right"),
        ("θ^6(1-θ)^2", "likelihood alone"),
        ("θ^9(1-θ)^5", "Read as θ⁹ · (1 − θ)⁵"),
        ("p^8(1-p)^4", "written with θ"),
        ("log(θ-2)", "cannot tell"),
    ]:
        page.fill("[name='1a']", entry)
        page.press("[name='1a']", "Enter")
        assert said in page.inner_text("#note-1a")


def test_course_systems_take_text_and_make_says_so(tmp_path):
    result, _ = made(tmp_path, [TEMPLATE], ["moodle", "canvas"])
    assert notice(result, "Moodle: it cannot mark 1a, 1b")
    assert [each for each in result.notices if each.startswith("Canvas") and "1a, 1b" in each]
    assert [group[0].kind for group in Package(result.folder).groups][:2] == ["essay_question"] * 2
    question = next(questions for questions in moodle.imported(result.folder).values() if questions)[0]
    assert [box.kind for box in question.boxes] == ["SHORTANSWER", "SHORTANSWER", "NUMERICAL"]
