"""A quiz's files, changed behind the app's back."""

import re

import pytest

import bayesquiz
from support.app import SUM, browsing, client_for, drop, small_course

QUIZ = "title: Week 1\ndue: 2021-01-08 17:00\nlate: {penalty: 10%}\nexercises: [sum.yaml]\n"
SET = "/sets/week1"


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path, QUIZ)


def hand_in_late(client, course):
    first, second = bayesquiz.open_set(course / "week1").sheet("1001").keys.values()
    return drop(client, {"a.csv": f"student,submitted,1a,1b\n1001,2021-01-09 09:00,{first},{second}\n"})


def score(course):
    return float(bayesquiz.open_set(course / "week1").grades[0].score)


def notice(client, page="students"):
    return client.get(f"{SET}/{page}").text.partition('id="Untaken"')[2].partition("</form>")[0]


def take(client, shown, **more):
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', shown))
    return client.post(f"{SET}/changes", data=form | more, follow_redirects=True).text


def test_a_late_rule_edited_by_hand_is_pointed_out_and_taken_with_one_button(course):
    client = client_for(course)
    receipts = hand_in_late(client, course).partition('id="Receipts"')[2]
    assert len(re.findall(">late<", receipts, re.IGNORECASE)) == 1
    (course / "week1.yaml").write_text(f"# Only a comment\n{QUIZ}")
    assert not notice(client)
    (course / "week1.yaml").write_text(QUIZ.replace("10%", "20%"))
    assert all("loses 20%" in notice(client, page) for page in ("handout", "collect", "review", "students", "results"))
    assert "has not taken" in client.post("/standing/week1").json["html"]
    assert score(course) == 1.8
    assert re.search("late rule is .*20%.* It was .*10%", take(client, notice(client)))
    assert (score(course), notice(client)) == (1.6, "")


@pytest.mark.parametrize(("ticked", "points"), [({"accept_old": "on"}, 1.8), ({}, 0.9)])
def test_a_corrected_template_is_taken_with_or_without_its_old_key(course, ticked, points):
    hand_in_late(client := client_for(course), course)
    (course / "sum.yaml").write_text(SUM.replace("x + 1", "x + 2"))
    assert "Exercise 1 (A sum) has been edited" in notice(client)
    take(client, notice(client), **ticked)
    assert (score(course), notice(client)) == (points, "")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("week1.yaml", "Week 1", "First", "title is “First”"),
        ("week1.yaml", "01-08", "01-10", "deadline is"),
        ("week1.yaml", "sum.yaml", "{template: sum.yaml, points: 5}", "worth 5 points, not 2"),
        ("course.yaml", "roster:", "hints: yes\nroster:", "changed: hints"),
    ],
)
def test_other_changes_are_listed_and_taken(course, file, old, new, said):
    client = client_for(course)
    (course / file).write_text((course / file).read_text().replace(old, new))
    assert said in notice(client)
    take(client, notice(client))
    assert not notice(client)


def test_nothing_is_taken_that_was_not_shown_or_that_needs_other_sheets(course):
    client = client_for(course)
    (course / "week1.yaml").write_text(QUIZ.replace("10%", "20%"))
    shown = notice(client)
    (course / "week1.yaml").write_text(QUIZ.replace("10%", "100%"))
    assert "changed again" in take(client, shown) and "loses 100%" in notice(client)
    for faulty in (QUIZ.replace("sum.yaml", "sum.yaml, odds"), QUIZ.replace("10%", "lots")):
        (course / "week1.yaml").write_text(faulty)
        assert "cannot be taken" in notice(client) and "<button" not in notice(client)


def test_opening_a_quiz_afresh_shows_the_other_change_and_can_add_one_s_own(browser, course):
    with browsing(browser, course) as page:
        page.goto("/quizzes/week1.yaml")
        page.get_by_label("Grace").fill("1 hour")
        (course / "week1.yaml").write_text(QUIZ.replace("10%", "20%"))
        page.get_by_role("button", name="Save, and update").click()
        page.get_by_text("open it afresh").wait_for()
        page.get_by_label("Grace").fill("2 hours")
        page.reload()
        page.get_by_text("shown as it is now. Your own").wait_for()
        assert [page.get_by_label(box).input_value() for box in ("Late work loses", "Grace")] == ["20%", ""]
        page.get_by_role("button", name="Make my changes on top").click()
        page.get_by_role("button", name="Save, and update").click()
        page.wait_for_selector("#Steps")
        assert re.search("late rule is .*2 hours.*20%.* It was .*10%", page.inner_text("#Messages"))


def test_a_question_s_draft_does_not_hide_a_later_change_to_its_file(browser, course):
    question = "title: Why\nparts:\n  written: {ask: Say why., kind: text, answer: Because.}\n"
    (course / "why.yaml").write_text(question)
    with browsing(browser, course) as page:
        page.goto("/quizzes/new")
        page.click("#Own [data-edits]")
        page.get_by_label("The question").fill("Mine.")
        (course / "why.yaml").write_text(question.replace("Say why.", "Theirs."))
        page.reload()
        page.click("#Own [data-edits]")
        page.wait_for_selector("#Question[open]")
        assert page.get_by_label("The question").input_value() == "Theirs."
        page.get_by_role("button", name="Bring back what I typed").click()
        assert page.get_by_label("The question").input_value() == "Mine."
