import html
import os
import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from werkzeug.datastructures import MultiDict

import bayesquiz
from bayesquiz.app.launcher import launcher_in, write_launcher
from bayesquiz.exercises.model.course import load_course
from support.app import ROSTER, answers_table, client_for, drop, fetched, small_course

JOINED = f"{ROSTER}1003,Cho Example,cho@example.edu\n"


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path)


def send_roster(client, text, name="export.csv"):
    return client.post("/roster", data={"file": (BytesIO(text.encode()), name)}, follow_redirects=True)


def test_a_faulty_class_list_is_refused_with_its_line_and_changes_nothing(course):
    answer = send_roster(client_for(course), f"{ROSTER}1001,Someone Else,else@example.edu\n")
    assert answer.status_code == 422 and "export.csv:4:" in answer.text
    assert (course / "roster.csv").read_text() == ROSTER


def test_a_class_list_in_another_format_replaces_the_last_which_can_be_put_back(course):
    client = client_for(course)
    page = send_roster(client, JOINED.replace(",", "\t"), "Export.TSV").text
    assert "New: Cho Example." in page
    assert load_course(course).roster == course / "roster.tsv"
    earlier = html.unescape(re.search(r'name="name" value="(.*?)"', page)[1])
    assert "No longer on it: Cho" in client.post("/roster/restore", data={"name": earlier}, follow_redirects=True).text
    assert load_course(course).roster.read_text() == ROSTER


def test_a_joiner_gets_a_sheet_only_when_asked_and_nobody_else_s_changes(course):
    client, before = client_for(course), bayesquiz.open_set(course / "week1").sheet("1001")
    send_roster(client, JOINED)
    page = client.post("/sets/week1/handout", data={"route": "class"}, follow_redirects=True).text
    assert "not in this set: Cho Example" in page and "2 sheets" in page
    assert "3 sheets" in client.post("/sets/week1/joiners", follow_redirects=True).text
    assert bayesquiz.open_set(course / "week1").sheet("1001") == before


@pytest.mark.parametrize("route", ["class", "scorm", "pdf", "html", "ipynb", "moodle", "canvas"])
def test_each_route_offers_its_files_and_keeps_keys_apart(course, route):
    client = client_for(course)
    (course / "week1.yaml").unlink()
    (course / "week1/handout/key.html").write_text("left here by mistake")
    page = client.post("/sets/week1/handout", data={"route": route}, follow_redirects=True).text
    steps, keys = (re.findall(r'href="([^"]*)" data-download', part) for part in page.split("for markers only"))
    assert steps and not set(steps) & set(keys) and keys[0].endswith("key.csv")
    for url in steps + keys:
        data = fetched(client, url)
        if "sheets." in url:
            assert ZipFile(BytesIO(data)).namelist() == [f"1001.{route}", f"1002.{route}"]
    assert client.get("/sets/week1/handout/files/record.json").status_code == 404


def test_added_formats_are_those_that_make_would_write(tmp_path):
    (quiz := tmp_path / "quiz.yaml").write_text("title: T\nseed: s\nexercises: [three-coins, beta-posterior]\n")
    bayesquiz.make(quiz, copies=2, out=tmp_path / "at-once", formats="html,ipynb,moodle")
    bayesquiz.make(quiz, copies=2, out=tmp_path / "later")
    added = bayesquiz.add_formats(tmp_path / "later", "ipynb,moodle")
    assert len(added.new_files) == 3
    for path in added.new_files:
        assert path.read_bytes() == (tmp_path / "at-once" / path.relative_to(tmp_path / "later")).read_bytes()


def settings_form(client, **changes):
    version = re.search(r'name="version" value="(\w+)"', client.get("/settings").text)[1]
    groups = {"was": ["Homework", ""], "name": ["Homework", "Exams"], "weight": ["40%", "60"], "drop": ["1", ""]}
    sets = {"name": "week1", "title": "Week 1", "place": "1", "share": ""}
    rows = {f"group-{name}": cells for name, cells in groups.items()} | {f"set-{k}": v for k, v in sets.items()}
    return MultiDict({"version": version, "title": "Inference", "timezone": "", **rows, **changes})


def test_settings_regroup_the_sets_and_keep_the_file_s_comments(course):
    file = course / "course.yaml"
    file.write_text(f"# Autumn\n{file.read_text()}digits: 4  # as in the book\n")
    client = client_for(course)
    assert client.post("/settings", data=settings_form(client)).status_code == 303
    groups = [(each.name, each.weight * 100, [one.name for one in each.sets]) for each in load_course(course).groups]
    assert groups == [("Homework", 40, []), ("Exams", 60, ["week1"])]
    assert "# Autumn\n" in file.read_text() and "digits: 4  # as in the book" in file.read_text()


def test_refused_settings_stay_in_the_form_and_out_of_the_file(course):
    client, before = client_for(course), (course / "course.yaml").read_text()
    answer = client.post("/settings", data=settings_form(client, timezone="London"))
    assert "Europe/London&#39;?" in answer.text and 'value="Exams"' in answer.text
    stale = settings_form(client)
    (course / "course.yaml").write_text(changed := f"{before}hints: yes\n")
    assert "changed in another tab" in client.post("/settings", data=stale).text
    assert (course / "course.yaml").read_text() == changed


@pytest.mark.parametrize(
    ("changes", "box"),
    [
        ({"timezone": "London"}, 'name="timezone"'),
        ({"title": " "}, 'name="title"'),
        ({"group-weight": ["40%", "lots"]}, "Share of group 2"),
        ({"group-name": ["Homework", "Homework"]}, "Name of group 2"),
        ({"group-drop": ["-1", ""]}, "Sets to drop in group 1"),
    ],
)
def test_what_is_wrong_with_the_settings_is_said_at_its_box(course, changes, box):
    client = client_for(course)
    page = client.post("/settings", data=settings_form(client, **changes)).text
    (wrong,) = re.findall(r'<input[^>]*aria-invalid="true"[^>]*>', page)
    assert box in wrong and "notice bad" not in page


def test_earlier_settings_and_removed_drafts_can_be_put_back(course):
    client, before = client_for(course), (course / "course.yaml").read_text()
    (course / "draft.yaml").write_text(draft := "title: Draft\nexercises: [sum.yaml]\n")
    client.post("/settings", data=settings_form(client))
    client.post("/quizzes/draft.yaml/remove")
    for name in re.findall(r'name="name" value="(.*?)"', client.get("/earlier").text):
        assert client.post("/earlier", data={"name": name}).status_code == 303
    assert ((course / "course.yaml").read_text(), (course / "draft.yaml").read_text()) == (before, draft)
    assert sum("Exams" in path.read_text() for path in (course / "earlier").iterdir()) == 1
    assert client.post("/earlier", data={"name": "../roster.csv"}).status_code == 404


def test_a_follow_up_wins_marks_back_in_the_term(course):
    client = client_for(course)
    drop(client, {"answers.csv": answers_table(course, s1001=2, s1002=0)})
    form = {"sets": "week1", "exercises": "3", "title": "Again", "wins_back": "50"}
    assert client.post("/followup", data=form | {"wins_back": "150"}).status_code == 422
    assert "Made 1 sheet." in client.post("/followup", data=form, follow_redirects=True).text
    keys = bayesquiz.open_set(course / "again").sheet("1002").keys
    drop(client, {"again.csv": f"student,1a,1b\n1002,{keys['1a']},{keys['1b']}\n"}, "again")
    assert b"1002,Ben Example,50,50" in fetched(client, "/term/files/grades.csv")
    assert client.post("/sets/again/handout", data={"route": "moodle"}).status_code == 422
    client.post("/followup", data=form | {"practice": "yes"})
    assert ZipFile(BytesIO(fetched(client, "/followup/practice.zip"))).namelist() == ["1002.html"]


def test_the_course_s_page_survives_damaged_files(course):
    (course / "week1/private/record.json").write_text("{")
    (course / "course.yaml").write_text("title: [")
    (course / "week1.yaml").write_text("title: [")
    page = client_for(course).get("/")
    assert page.status_code == 200
    assert all(words in page.text for words in ("is damaged", "course.yaml:1:", "week1.yaml cannot be read"))


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_the_launcher_starts_the_app_for_its_own_folder_and_runs_nothing_there(tmp_path):
    (folder := tmp_path / "Bayes' course").mkdir()
    (folder / "click.py").write_text("raise SystemExit('a file in the course was run')")
    write_launcher(folder)
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen([launcher_in(folder)], stdout=subprocess.PIPE, text=True, env=environment) as app:
        try:
            assert app.stdout.readline() == f"The app for {folder.resolve()} is at:\n"
        finally:
            app.terminate()
