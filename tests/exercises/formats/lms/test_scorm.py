"""The SCORM package in a real browser, against scorm-again's run-time, which holds it to the standard's limits."""

import re
from html import escape

import pytest

import bayesquiz
from support.accessibility import violations
from support.awkward import AWKWARD, awkward_template
from support.classes import grades, keys, make_set, read_csv, write_quiz, write_rows
from support.scorm import Course
from support.sheets import fill, overflows

STUDENTS = [
    {"id": "0042", "name": "Zoë Müller-Ríos", "email": "zoe@uni.example", "login": "ZM1"},
    {"id": "0057", "name": "Tomás O'Neill", "email": "tomas@uni.example", "login": ""},
    {"id": "0099", "name": "Mei Ling", "email": "mei@uni.example", "login": "57"},
]
EMAILS = {"zm1": "zoe@uni.example", "tomas": "tomas@uni.example", "u9": "tomas@uni.example"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("scorm")
    quiz, roster = write_quiz(place, [awkward_template(place), "three-coins"]), write_rows(place / "r.csv", STUDENTS)
    return bayesquiz.make(quiz, roster=roster, out=place / "set", formats="scorm").folder


@pytest.fixture
def course(browser, folder):
    yield (course := Course(browser, folder))
    course.close()
    assert course.errors == []


def type_and_save(frame, answers):
    """Turning to another tab saves at once, without the pause."""
    fill(frame, answers)
    frame.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def hand_in(frame):
    frame.click("#hand-in")
    frame.click("#confirm")
    return frame.wait_for_selector("#status:has-text('handed in')").inner_text()


def writes(frame):
    return frame.evaluate("parent.calls.filter(([name]) => !/Initialize|Get/.test(name))")


def marked(course, folder, tmp_path, student="0042"):
    """A student's status, and what they are taken to have typed."""
    bayesquiz.grade(folder, course.report(tmp_path / "report.txt", EMAILS), out=tmp_path / "results")
    rows = read_csv(tmp_path / "results" / "answers.csv")
    typed = {row["blank"]: row["typed"] for row in rows if row["student"] == student and row["typed"]}
    return grades(tmp_path)[student]["status"], typed


def test_work_goes_from_one_device_to_another_and_on_to_full_marks(browser, tmp_path):
    quiz, roster = write_quiz(tmp_path, ["beta-posterior", "three-coins"]), write_rows(tmp_path / "r.csv", STUDENTS)
    folder = bayesquiz.make(quiz, roster=roster, out=tmp_path / "set", formats="scorm").folder
    course, answers = Course(browser, folder), list(keys(folder)["0042"].items())
    type_and_save(course.enter("zm1"), dict(answers[:5]))
    phone = course.enter("zm1", course.device(viewport={"width": 360, "height": 700}))
    fill(phone, dict(answers[5:]))
    assert hand_in(phone).startswith("Handed in on") and not overflows(phone)
    assert phone.evaluate("parent.calls.filter(([, , error]) => error !== '0')") == []
    assert writes(phone)[-1][0] == "LMSFinish"
    assert course.attempts["zm1"]["cmi.core.lesson_status"] == "completed"
    bayesquiz.grade(folder, course.report(tmp_path / "report.txt", EMAILS))
    course.close()
    zoe = grades(folder)["0042"]
    assert (zoe["status"], zoe["score"]) == ("graded", zoe["out_of"])


@pytest.mark.parametrize(
    ("login", "name", "may_switch"),
    [("zm1", "Zoë Müller-Ríos", False), ("57", "Mei Ling", False), ("tomas", "Tomás O'Neill", True)],
)
def test_the_login_opens_the_sheet(course, login, name, may_switch):
    frame = course.enter(login)
    assert (frame.inner_text(".byline strong"), frame.is_visible("#switch")) == (name, may_switch)


def test_an_unknown_login_is_asked_once(course):
    frame = course.enter("u9")
    assert violations(frame) == []
    frame.fill("#identifier", "0057")
    frame.click("#open")
    type_and_save(frame, {"1a": "4"})
    later = course.enter("u9")
    assert (later.inner_text(".byline strong"), later.input_value("[name='1a']")) == ("Tomás O'Neill", "4")
    assert violations(later) == []


def test_a_classmates_sheet_never_counts_as_theirs(course, folder, tmp_path):
    frame = course.enter("tomas")
    type_and_save(frame, {"1a": "4"})
    frame.click("#switch")
    frame.fill("#identifier", "42")
    frame.click("#open")
    frame.wait_for_selector(".byline:has-text('Zoë')")
    assert frame.input_value("[name='1a']") == ""
    hand_in(frame)
    assert marked(course, folder, tmp_path) == ("missing", {})
    assert grades(tmp_path)["0057"]["status"] == "review"


def test_the_draft_is_of_the_sheet_that_the_student_went_back_to(course, folder, tmp_path):
    def switch_to(identifier, name):
        frame.click("#switch")
        frame.fill("#identifier", identifier)
        frame.click("#open")
        frame.wait_for_selector(f".byline:has-text('{name}')")

    def cause():
        marked(course, folder, tmp_path)
        return read_csv(tmp_path / "results" / "review.csv")[0]["cause"]

    frame = course.enter("tomas")
    type_and_save(frame, {"1a": "4"})
    switch_to("42", "Zoë")
    type_and_save(frame, {"1a": "5"})
    assert "also names 0042" in cause()
    switch_to("tomas@uni.example", "Tomás")
    type_and_save(frame, {})
    assert "never handed in" in cause()
    assert "0042" not in cause()


def test_a_long_written_answer_outgrows_the_standards_limits_and_comes_back_whole(course, folder, tmp_path):
    essay = f"{AWKWARD} 李 😀 ] &#39;\n" * 80 + "end"
    type_and_save(course.enter("zm1"), {"1e": essay})
    assert "cmi.objectives.2.id" in course.attempts["zm1"]
    frame = course.enter("zm1")
    assert frame.input_value("[name='1e']") == essay
    fill(frame, {"1e": essay[:-1500] + "end"})
    hand_in(frame)
    assert marked(course, folder, tmp_path)[1] == {"1e": essay[:-1500] + "end"}


@pytest.mark.parametrize("fault", ["is_logged_in", "is_connected"])
def test_a_failed_save_is_shown_at_once_and_mended_by_the_next(course, folder, tmp_path, fault):
    frame = course.enter("zm1")
    frame.wait_for_load_state("networkidle")
    setattr(course, fault, False)
    fill(frame, {"1a": "4"})
    frame.wait_for_selector("#caution:has-text('Not saved')")
    assert hand_in(frame).startswith("Not handed in") and '"1a":"4"' in frame.input_value("#copied")
    setattr(course, fault, True)
    assert hand_in(frame).startswith("Handed in") and frame.inner_text("#caution") == ""
    assert marked(course, folder, tmp_path) == ("graded", {"1a": "4"})


def test_unsaved_answers_return_to_their_student_but_not_over_newer_ones(course):
    frame = course.enter("zm1", laptop := course.device())
    course.is_logged_in = False
    fill(frame, {"1a": "4", "1b": "0.5"})
    frame.wait_for_selector("#caution:has-text('This browser has kept them')")
    frame.page.close()
    course.is_logged_in = True
    assert course.enter("tomas", laptop).input_value("[name='1a']") == ""
    type_and_save(course.enter("zm1"), {"1b": "0.6"})
    again = course.enter("zm1", laptop)
    again.wait_for_selector("#standing:has-text('are back')")
    assert [again.input_value(f"[name='{label}']") for label in ("1a", "1b")] == ["4", "0.6"]


@pytest.mark.parametrize("mode", ["review", "browse", "normal"])
def test_a_completed_attempt_is_shown_and_nothing_is_written(course, mode):
    frame = course.enter("zm1")
    fill(frame, {"1a": "4"})
    hand_in(frame)
    frame = course.enter("zm1", mode=mode)
    frame.press("[name='1a']", "7")
    frame.evaluate("dispatchEvent(new Event('pagehide'))")
    assert frame.input_value("[name='1a']") == "4" and frame.inner_text("#standing").startswith("Handed in on")
    assert not frame.is_visible("#hand-in") and writes(frame) == []


def test_a_look_without_typing_leaves_the_attempt_open_and_the_student_missing(course, folder, tmp_path):
    course.enter("zm1").evaluate("dispatchEvent(new Event('pagehide'))")
    assert course.attempts["zm1"]["cmi.core.lesson_status"] == "incomplete"
    hand_in(course.enter("tomas"))
    assert marked(course, folder, tmp_path) == ("missing", {})


def test_a_preview_says_that_it_saves_nothing(course):
    frame = course.enter("u9", mode="browse")
    frame.fill("#identifier", "42")
    frame.click("#open")
    assert "saves nothing" in frame.inner_text("#standing") and writes(frame) == []


def test_leaving_saves_the_last_keystroke_and_hands_nothing_in(course, folder, tmp_path):
    frame = course.enter("zm1")
    fill(frame, {"1a": "4"})
    frame.evaluate("dispatchEvent(new Event('pagehide'))")
    assert course.attempts["zm1"]["cmi.core.lesson_status"] == "incomplete"
    assert course.enter("zm1").input_value("[name='1a']") == "4"
    assert marked(course, folder, tmp_path) == ("review", {})


def test_a_window_left_open_cannot_write_over_what_was_handed_in(course):
    forgotten, frame = course.enter("zm1"), course.enter("zm1")
    fill(frame, {"1a": "31415"})
    hand_in(frame)
    type_and_save(forgotten, {"1a": "27182"})
    final = "".join(value for value in course.attempts["zm1"].values() if value.startswith("bq1 final"))
    assert "31415" in final and "27182" not in final


def test_a_coded_copy_is_signed_before_it_is_handed_in(browser, tmp_path):
    folder = make_set(tmp_path, ["beta-posterior"], ["0042"], copies=1, formats="scorm")
    course, ((code, key),) = Course(browser, folder), keys(folder).items()
    frame = course.enter("zm1")
    frame.fill("#identifier", code)
    frame.click("#open")
    frame.click("#hand-in")
    assert frame.inner_text("#signing").startswith("Not handed in")
    fill(frame, {"who": "42", **key})
    hand_in(frame)
    bayesquiz.grade(folder, course.report(tmp_path / "report.txt", EMAILS))
    course.close()
    assert grades(folder)["0042"]["score"] == grades(folder)["0042"]["out_of"]


def test_outside_a_course_it_says_so(course, page, tmp_path):
    (file := tmp_path / "index.html").write_bytes(course.files["index.html"])
    page.goto(file.as_uri())
    assert "only inside your course" in page.inner_text("#refusal") and not page.is_visible("#identifier")


def test_it_holds_no_name_id_or_key_and_a_rerun_changes_nothing(course, folder):
    assert sorted(course.files) == ["imsmanifest.xml", "index.html"]
    text = re.sub(r'"[\w+/]{12}":"[\w+/=]{20,}"', "", b"".join(course.files.values()).decode())
    private = {text for student in STUDENTS for text in student.values() if len(text) > 4} | {"ZM1", '"0042"'}
    assert [each for each in (*private, *map(escape, private), "secret-", "mistakes") if each in text] == []
    assert bayesquiz.make(folder.parent / "quiz.yaml", out=folder).changed_files == []
