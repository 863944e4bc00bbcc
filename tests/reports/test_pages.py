import re
import subprocess
import sys

import numpy as np
import openpyxl
import pytest

import bayesquiz
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.simulation import simulated_class
from support.accessibility import violations
from support.classes import FIRST_FIVE, grade_answers, make_set
from support.marked import COIN, RIGHT, Course


def words(html):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


def test_feedback_says_it_all_on_the_page_and_in_the_letter(tmp_path):
    course = Course(tmp_path)
    course.decide(("0042", "1d", "Heads won", "", "1", "Name the prior."))
    course.grade({"0042": ("9", "5", "2/3", "Heads won"), "0057": ("20", "31", "20/51")})
    letter = course.rows("mail-merge.csv")[0]
    assert (letter["email"], letter["score"], letter["page"]) == ("ana@uni.example", "3", "feedback/0042.html")
    for text in (words(course.page("0042")), letter["feedback"]):
        said = ("3 of 6", "6 heads and 2 tails", "2/3", "Not right", "9/14 ≈ 0.643", "looks like the MAP", "Heads won")
        assert [each for each in said if each not in text] == []
        assert all(each in text for each in ("Partly right", "Name the prior.", "of the 6 heads", "Beta(9, 5)"))
        assert not any(each in text for each in ("Ben", "0057", "20/51"))
    assert "Waiting for a marker" in course.page("0057")
    assert "own work" not in course.page("0057")


def test_prose_that_fails_for_one_student_stops_nobody(tmp_path):
    roster = "id\n" + "".join(f"s{number}\n" for number in range(12))
    course = Course(tmp_path, roster, ["coin.yaml"])
    drawn = {sheet.owner: sheet.variants[0].values["heads"] for sheet in load_record(SetFolder(course.set)).sheets}
    fragile = COIN.replace("solution: ", f"solution: <% if heads == {drawn['s0']} %><< heads.x >><% endif %>")
    course.make(fragile, keep_numbers=True)
    graded = course.grade(dict.fromkeys(drawn, RIGHT))
    assert {each for each in drawn if "could not be written" in course.page(each)} == {
        each for each in drawn if drawn[each] == drawn["s0"]
    }
    assert sum("missing from the feedback for s0" in notice for notice in graded.notices) == 1
    assert "missing from the feedback for s0" in (graded.folder / "report.html").read_text("utf-8")


def test_the_report_s_figures_are_the_class_s(tmp_path):
    course = Course(tmp_path, "id\n" + "".join(f"s{number}\n" for number in range(10)))
    typed = [RIGHT] * 5 + [("9", "5", "2/3")] * 3 + [("9", "", ""), ("", "", "9/14")]
    course.grade({f"s{number}": each for number, each in enumerate(typed)})
    report = words((course.results / "report.html").read_text("utf-8"))
    assert "Mean 2.9 of 6 Median 3 of 6" in report
    assert "30% Confused the mean and the MAP in 1c This looks like the MAP" in report
    expected = np.corrcoef([2] * 5 + [0] * 4 + [2], [2] * 8 + [1, 0])[0, 1]
    book = openpyxl.load_workbook(course.results / "results.xlsx")
    assert list(book["Blanks"].values)[3] == ("1c", "mean", 2, 10, 0.6, round(expected, 3), "map_for_mean (3)")
    assert list(book["Answers"].values)[3][:6] == ("s0", "1c", "9/14", "right", None, 2)


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = make_set(tmp_path_factory.mktemp("class"), FIRST_FIVE, 12)
    answers = dict(simulated_class(ProblemSet.restored(load_record(SetFolder(folder)))))
    answers["s0000"] = answers["s0001"] | {"1a": "x" * 300, "1b": ""}
    grade_answers(folder, answers)
    return folder


@pytest.mark.parametrize("name", ["report.html", "feedback/s0000.html"])
@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (360, "dark")])
def test_pages_are_accessible_and_fit_the_screen(simulated, page, name, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto((simulated / "results" / name).as_uri())
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert ("s0001" in page.content()) == (name == "report.html")


def test_marking_a_table_imports_no_heavy_library(simulated):
    script = "import sys, bayesquiz; bayesquiz.grade(*sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, simulated, simulated.parent / "answers.csv"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"scipy", "openpyxl", "typst"} & set(loaded) == set()


def test_a_class_shared_between_cores_gets_every_page_and_letter(tmp_path):
    students = [f"s{number}" for number in range(210)]
    course = Course(tmp_path, "id\n" + "\n".join(students))
    bayesquiz.grade(course.set, course.table(dict.fromkeys(students, RIGHT)))
    letters = course.rows("mail-merge.csv")
    assert [row["feedback"].splitlines()[0].split()[-1] for row in letters] == students
    assert all(f"<strong>{each}</strong>" in course.page(each) for each in students)


def test_a_mistake_is_counted_by_student_across_the_quiz(tmp_path):
    pinned = "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}, parts: [a, b, mean]}"
    folder = make_set(tmp_path, [pinned] * 3, students=20)
    right = {f"{at}{letter}": key for at in "123" for letter, key in zip("abc", ("9", "5", "9/14"), strict=True)}
    # Three of twenty give the MAP for the mean, each in another exercise.
    answers = {f"s{at:04}": right | ({f"{at + 1}c": "2/3"} if at < 3 else {}) for at in range(20)}
    grade_answers(folder, answers)
    lessons = words((folder / "results" / "report.html").read_text("utf-8")).partition("What to teach again")[2][:300]
    assert lessons.count("%") == 1
    assert "15% Confused the m" in lessons
    assert "map_for_mean" not in lessons
