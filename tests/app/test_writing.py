import re

import pytest

import bayesquiz
from bayesquiz.app.quiz.alternatives import joined, parted
from bayesquiz.app.quiz.form import Row, settings_of
from bayesquiz.app.yaml_editing import edited
from bayesquiz.exercises.loading.bank import bundled
from bayesquiz.exercises.loading.located_yaml import parse_yaml, read_yaml
from bayesquiz.exercises.model.course import load_course
from support.app import SUM, answers_table, browsing, client_for, drop, small_course, violations_in_both_schemes

BY_HAND = """\
# For the second week.
title: "Week 2"   # as in the syllabus
seed: 0042
due: 2031-03-05
# late: {penalty: 10%}
hints: yes

exercises:
  - three-coins          # the warm-up
  - template: beta-posterior
    with: {story: coin}  # as in the lecture
    points: 3
  - one_of: [sum.yaml, {template: sum.yaml, digits: 4}]
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/week2.yaml").write_text(BY_HAND)
    return small_course(tmp_path / "course")


def opened(client, course, name):
    """What the editor would send if nothing were touched."""
    fields = read_yaml(course / name)[0]
    rows = [Row.of(entry) for entry in fields["exercises"]]
    return {
        "version": re.search(r'data-version="(\w+)"', client.get(f"/quizzes/{name}").text)[1],
        "settings": settings_of(fields, load_course(course).shared),
        "rows": [{name: getattr(row, name) for name in Row.__struct_fields__} for row in rows],
    }


def test_saving_an_untouched_quiz_changes_nothing(course):
    client = client_for(course)
    assert client.post("/quizzes/week2.yaml", json=opened(client, course, "week2.yaml")).status_code == 200
    assert (course / "week2.yaml").read_text() == BY_HAND


def test_comments_stay_with_their_lines_when_a_quiz_is_edited(course):
    client = client_for(course)
    form = opened(client, course, "week2.yaml")
    form["settings"] |= {"due": "2031-03-06T09:30", "late.penalty": "5", "instructions": "One: $\\theta$.\n\nTwo."}
    form["rows"][0]["points"] = "4"
    form["rows"][1]["points"] = "2"
    form["rows"].reverse()
    assert client.post("/quizzes/week2.yaml", json=form).status_code == 200
    text = (course / "week2.yaml").read_text()
    fields = parse_yaml(text, "")[0]
    assert (fields["seed"], fields["due"], fields["late"]) == ("0042", "2031-03-06 09:30", {"penalty": "5%"})
    assert fields["instructions"] == "One: $\\theta$.\n\nTwo."
    assert fields["exercises"][2] == {"template": "three-coins", "points": "4"}
    for line in (r"three-coins +# the warm-up", r"coin} +# as in the lecture", r'"Week 2" +# as in', r"^# For the"):
        assert re.search(line, text), text
    assert [path.read_text() for path in (course / "earlier").iterdir()] == [BY_HAND]


@pytest.mark.parametrize("value", ["a: b", "# 1", "[x]", "'", "yes", "1e3", "-", "θ *", "null", "a\nb", "<<", "="])
def test_any_text_is_written_as_itself_and_no_comment_is_lost(course, value):
    text = edited(course / "week2.yaml", wanted := {"title": value, "exercises": ["odds"]})
    assert parse_yaml(text, "")[0] == wanted
    assert all(comment in text for comment in re.findall("#.*", BY_HAND))


def test_errors_are_placed_beside_their_fields_and_nothing_is_saved(course):
    client = client_for(course)
    form = opened(client, course, "week2.yaml")
    form["settings"]["late.grace"] = "a while"
    form["rows"][1]["pins"]["alpha"] = "x"
    fields = client.post("/quizzes/week2.yaml", json=form | {"make": True}).json["fields"]
    assert fields.keys() == {"late.grace", "exercises.2"}
    assert fields["exercises.2"][0].startswith("alpha: 'x' is not a number")
    assert (course / "week2.yaml").read_text() == BY_HAND
    assert sorted(path.name for path in course.glob("*/")) == ["week1"] and not list(course.glob(".*"))


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ({}, None),
        ({"late.grace": "1 hour"}, {"penalty": "10%", "per": "day", "grace": "1 hour"}),
        ({"late.penalty": ""}, {"penalty": "0"}),
    ],
)
def test_a_quiz_follows_the_course_s_late_rule_until_a_box_is_changed(course, typed, rule):
    with (course / "course.yaml").open("a") as file:
        file.write("late: {penalty: 10%, per: day}\n")
    client = client_for(course)
    form = opened(client, course, "week2.yaml")
    assert form["settings"]["late.penalty"] == "10%"
    form["settings"] |= typed
    assert client.post("/quizzes/week2.yaml", json=form).status_code == 200
    assert read_yaml(course / "week2.yaml")[0].get("late") == rule


def test_a_change_made_elsewhere_is_not_overwritten_unseen(course):
    client = client_for(course)
    form = opened(client, course, "week2.yaml")
    (course / "week2.yaml").write_text(changed := BY_HAND.replace("points: 3", "points: 5"))
    assert client.post("/quizzes/week2.yaml", json=form).status_code == 409
    assert (course / "week2.yaml").read_text() == changed


def test_a_title_is_used_once_and_no_template_comes_from_outside(course):
    client, form = client_for(course), {"settings": {"title": "Week 1"}, "rows": [{"entry": "odds"}]}
    assert list(client.post("/quizzes/new", json=form).json["fields"]) == ["title"]
    (course.parent / "outside.yaml").write_text(SUM)
    assert client.post("/quizzes/template", json=form | {"rows": [{"entry": "../outside.yaml"}]}).status_code == 404


def test_a_made_set_takes_new_points_and_a_title_and_keeps_its_numbers(course):
    client, before = client_for(course), bayesquiz.open_set(course / "week1").sheet("1001").keys
    drop(client, {"answers.csv": answers_table(course, s1001=1)})
    form = opened(client, course, "week1.yaml")
    form["settings"]["title"], form["rows"][0]["points"] = "First week", "10"
    assert client.post("/quizzes/week1.yaml", json=form).status_code == 200
    week = bayesquiz.open_set(course / "week1")
    assert (week.title, week.sheet("1001").keys, week.grades[0].score) == ("First week", before, 5)
    assert client.post("/quizzes/week1.yaml/discard").status_code == 422


def test_a_corrected_key_is_taken_only_when_asked_even_with_a_new_title(course):
    client = client_for(course)
    drop(client, {"answers.csv": answers_table(course, s1001=2)})
    (course / "sum.yaml").write_text(SUM.replace("x + 1", "x + 2"))
    form = opened(client, course, "week1.yaml")
    assert list(client.post("/quizzes/week1.yaml", json=form).json["fields"]) == ["correction"]
    form["settings"]["title"] = "First week"
    assert client.post("/quizzes/week1.yaml", json=form).json["needs_correction"]
    assert client.post("/quizzes/week1.yaml", json=form | {"keep_numbers": True}).status_code == 200
    assert bayesquiz.open_set(course / "week1").grades[0].score == 1


def test_sheets_that_are_set_aside_can_be_put_back(course):
    client, before = client_for(course), (course / "week1/private/record.json").read_bytes()
    page = client.post("/quizzes/week1.yaml/discard", follow_redirects=True).text
    assert not (course / "week1").exists()
    client.post("/quizzes/week1.yaml/restore", data={"when": re.search(r'name="when" value="(.*?)"', page)[1]})
    assert (course / "week1/private/record.json").read_bytes() == before


def test_own_templates_are_listed_with_what_check_finds(course):
    (course / "sum.yaml").write_text(SUM.replace("2 * x", "2 * y"))
    client = client_for(course)
    assert 'data-reference="sum.yaml"' in client.get("/quizzes/new").text
    assert "sum.yaml:6:" in client.post("/quizzes/findings/sum.yaml").json["html"]


def test_every_template_in_the_bank_can_be_added_and_previewed(course):
    client = client_for(course)
    for name in bundled():
        form = {"settings": {}, "rows": [{"entry": name}]}
        assert "data-part=" in client.post("/quizzes/rows", json=form).json["html"], name
        assert "Worked solution" in client.post("/quizzes/template", json=form).json["html"], name


def new_quiz(*entries):
    return {"settings": {"title": "Week 3"}, "rows": [{"entry": each} for each in entries], "make": True}


def failing(*_):
    raise OSError("The disk is full")


def test_a_set_that_fails_half_way_can_be_made_again(course, monkeypatch):
    client = client_for(course)
    with monkeypatch.context() as patch:
        patch.setattr("bayesquiz.commands.set_writing.write_keys", failing)
        assert "disk is full" in client.post("/quizzes/new", json=new_quiz("sum.yaml")).text
    assert client.post("/quizzes/new", json=new_quiz("sum.yaml")).json == {"url": "/sets/week-3/handout"}


def test_a_quiz_is_saved_if_its_set_took_the_change_before_failing(course, monkeypatch):
    client = client_for(course)
    form = opened(client, course, "week1.yaml")
    form["settings"]["title"] = "First week"
    monkeypatch.setattr("bayesquiz.commands.set_writing.write_keys", failing)
    assert client.post("/quizzes/week1.yaml", json=form).status_code == 422
    assert read_yaml(course / "week1.yaml")[0]["title"] == "First week"


QUESTION = {"title": "Why: priors?", "ask": "Why?", "answer": "Because $\\theta$ is unknown."}


@pytest.mark.parametrize(
    "ask",
    [
        "Why is $\\frac{a}{a+b}$: *the* mean?\n\n- one # two\n- 'three'",
        "If n << N, or $n << N$, is p <% 5 or <#1?",
        "[a] costs \\$5: yes",
        "  Indented\r\n\tand tabbed  \r\n \r\nend",
    ],
)
def test_a_question_of_one_s_own_is_set_as_typed_and_keeps_its_model_answer_off_the_sheets(course, ask):
    client = client_for(course)
    saved = client.post("/quizzes/questions/save", json=QUESTION | {"ask": ask}).json
    assert saved.get("reference") == "why-priors.yaml", saved
    assert client.get("/quizzes/questions/why-priors.yaml").json["ask"].split() == ask.split()
    assert not [each for each in bayesquiz.check(course / "why-priors.yaml").audits[0].findings if each.is_fault]
    assert client.post("/quizzes/new", json=new_quiz("why-priors.yaml")).status_code == 200
    assert bayesquiz.open_set(course / "week-3").out_of == 1
    assert "is unknown" not in (course / "week-3/handout/1001.html").read_text()


@pytest.mark.parametrize(("box", "typed"), [("title", " "), ("answer", ""), ("ask", "$\\frac{1$")])
def test_a_faulty_question_is_refused_at_its_box_and_leaves_no_file(course, box, typed):
    before = set(course.iterdir())
    assert list(client_for(course).post("/quizzes/questions/save", json=QUESTION | {box: typed}).json["fields"]) == [
        box
    ]
    assert set(course.iterdir()) == before


def test_a_question_is_edited_in_place_unless_it_changed_meanwhile_or_draws_numbers(course):
    client, path = client_for(course), course / "why-priors.yaml"
    client.post("/quizzes/questions/save", json=QUESTION)
    path.write_text(f"# Mine\n{path.read_text()}solution: See the notes.\n")
    shown = client.get(f"/quizzes/questions/{path.name}").json
    assert client.post("/quizzes/questions/save", json=shown | {"ask": "Why not?"}).status_code == 200
    assert all(each in path.read_text() for each in ("# Mine", "Why not?", "See the notes."))
    assert client.post("/quizzes/questions/save", json=shown).status_code == 409
    for name in ("sum.yaml", "course.yaml", "../why-priors.yaml"):
        assert client.post("/quizzes/questions/save", json=QUESTION | {"reference": name}).status_code == 404


def test_alternatives_keep_their_pins_when_joined_and_parted():
    rows = [Row("odds", points="6"), Row("three-coins", points="2", pins={"side": "heads"})]
    pinned = {"template": "three-coins", "with": {"side": "heads"}}
    group = joined([joined(rows, "6"), Row("dice")], "6")
    assert group.written() == {"one_of": ["odds", pinned, "dice"], "points": "6"}
    assert parted(group)[1].written() == pinned | {"points": "6"}


def test_pins_are_explained_by_their_comments_and_an_example(course):
    rows = client_for(course).post("/quizzes/rows", json=new_quiz("update-again", "choose-a-prior")).json["html"]
    assert re.search(r"How many of the coins are of type A; never half. Here: \d", rows)
    assert ">both up: doubled both parameters<" in rows


def test_a_written_question_and_alternatives_in_the_browser(browser, course):
    with browsing(browser, course) as page:
        page.goto("/quizzes/new")
        for count, name in enumerate(("odds", "dice"), 1):
            page.click(f"#Bank [data-reference={name}] [data-adds]")
            page.wait_for_selector(f"#Rows > li:nth-child({count})")
        page.click("[data-joins]:visible")
        page.wait_for_selector("[data-parts]")
        page.click("#Write")
        page.get_by_label("The question").fill("Why $\\theta$?")
        page.wait_for_selector("#Question-preview math")
        page.get_by_role("button", name="Save the question").click()
        page.wait_for_selector("#Question-answer[aria-invalid=true]")
        assert violations_in_both_schemes(page) == []
        page.reload()
        page.wait_for_selector("[data-parts]")
        page.click("#Write")
        page.get_by_label("Its title").fill("Why")
        page.get_by_label("Model answer").fill("Because.")
        page.get_by_role("button", name="Save the question").dblclick()
        page.wait_for_selector("#Rows [data-edits]")
        assert violations_in_both_schemes(page) == []
        assert page.locator("#Question [name=points]").count() == 0
        page.get_by_role("button", name="Make the sheets").click()
        page.get_by_role("link", name="Edit the quiz").click()
        page.click("#Rows [data-edits]")
        page.wait_for_selector("#Question[open]")
        assert page.get_by_label("The question").input_value() == "Why $\\theta$?"
        page.get_by_label("The question").fill("Say why not.")
        page.get_by_role("button", name="Save the question").click()
        page.wait_for_selector("#Correction")
        page.reload()
        assert "Exercise 3 (Why) has been edited" in page.inner_text("#Untaken")
        assert violations_in_both_schemes(page) == []
        page.get_by_role("button", name="Save, and update").click()
        page.wait_for_selector("#Steps")
    first, second = read_yaml(course / "problem-set-3.yaml")[0]["exercises"]
    assert (first["one_of"], second) == (["odds", "dice"], "why.yaml")
    assert "Say why not." in (course / "problem-set-3/handout/1001.html").read_text()
