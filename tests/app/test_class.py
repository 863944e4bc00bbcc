"""Who is in the class, who joins it, and who is in the files that go back."""

import csv
import html
import re
from io import BytesIO

import pytest

import bayesquiz
from bayesquiz.exercises.model.course import load_course
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.tables import parse_table, workbook_bytes
from support.app import answers_table, client_for, drop, fetched, small_course

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (88)
    Points Possible,,,,,2.00
"Example, Ada",501,1001,ada,A,
"Example, Ben",502,1002,ben,A,
"Example, Cho",503,1003,cho,A,
"Example, Dee",504,1004,dee,A,
"Example, Eli",505,1005,eli,A,
"Student, Test",599,,tester,A,
"""
OVER = "title: Week 1\ndue: 2020-03-05\nexercises: [sum.yaml]\n"


def words(answer):
    page = answer.json["html"] if answer.is_json else answer.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def send(client, content, name="canvas.csv"):
    data = content.encode() if isinstance(content, str) else content
    return client.post("/roster", data={"file": (BytesIO(data), name)}, follow_redirects=True)


def table(client, url):
    return list(csv.DictReader(fetched(client, url).decode("utf-8-sig").splitlines(True)))


def listed(course):
    return [(each.id, each.name, each.email) for each in read_roster(load_course(course).roster).students]


@pytest.fixture
def course(tmp_path):
    """Its class list is from Canvas, and Ada has handed in its one set, which is over."""
    small_course(tmp_path, OVER)
    (tmp_path / "roster.csv").write_text(CANVAS)
    bayesquiz.make(tmp_path / "week1.yaml", out=tmp_path / "week1", roster=tmp_path / "roster.csv")
    drop(client_for(tmp_path), {"answers.csv": answers_table(tmp_path, s1001=2)})
    return tmp_path


def scores(client, url="/sets/week1/results/whole/gradebook-canvas.csv"):
    return {row["SIS User ID"]: row["Week 1 (88)"] for row in table(client, url)[1:]}


def test_the_page_names_all_who_are_not_in_the_gradebook_and_zeros_go_only_to_the_missing(course):
    client = client_for(course)
    drop(client, {"more.csv": "student,1a,1b\n1002,3 or so?,1\n"})
    client.post("/sets/week1/students/1003", data={"action": "excuse"})
    client.post("/sets/week1/students/1004", data={"action": "extend", "until": "2090-01-01T12:00"})
    page = words(client.post("/sets/week1/results/files"))
    assert "has 1 final score, and leaves out 4 students" in page
    for reason, name in {"Provisional": "Ben", "Excused": "Cho", "Not due yet": "Dee", "Missing": "Eli"}.items():
        assert f"{reason} (1)Example, {name}." in page
    assert "with 0 for the 1 missing and EX for the 1 excused" in page
    assert scores(client, "/sets/week1/results/files/gradebook-canvas.csv") == {"1001": "2"}
    assert scores(client) == {"1001": "2", "1005": "0", "1003": "EX"}
    assert "Provisional (1)Example, Ben" in words(client.post("/term/totals"))


def test_nobody_gets_a_zero_while_work_has_no_owner_or_once_they_have_left(course):
    client = client_for(course)
    send(client, CANVAS.replace('"Example, Eli",505,1005,eli,A,\n', ""))
    assert scores(client) == {"1001": "2", "1002": "0", "1003": "0", "1004": "0"}
    drop(client, {"more.csv": "student,1a,1b\nsomebody,3,1\n"})
    assert scores(client) == {"1001": "2"}
    assert "Perhaps missing (3)" in words(client.post("/sets/week1/results/files"))


def test_a_mail_merge_is_offered_only_once_there_are_addresses(course):
    client = client_for(course)

    def pages():
        return words(client.post("/sets/week1/results/files")), words(client.get("/sets/week1/handout?route=html"))

    assert all(
        "needs email addresses" in page and "Table for a" not in page and "Table of em" not in page for page in pages()
    )
    assert client.post("/roster/emails", data={"domain": "nowhere"}).status_code == 422
    client.post("/roster/emails", data={"domain": "@example.edu"})
    assert not any("needs email addresses" in page for page in pages())
    (letter,) = table(client, "/sets/week1/results/files/mail-merge.csv")
    (written,) = csv.DictReader((course / "week1/results/mail-merge.csv").open(encoding="utf-8-sig", newline=""))
    assert letter == written | {"email": "ada@example.edu", "feedback": written["feedback"].strip()}
    assert table(client, "/sets/week1/handout/files/mail-merge.csv")[4]["email"] == "eli@example.edu"
    assert read_roster(course / "roster.csv").system == "canvas"


@pytest.mark.parametrize(
    ("typed", "students"),
    [
        ("Newman, Nora", [("Newman, Nora", "Newman, Nora", "")]),
        ("Ada L <a@x.edu>\r\n\r\nBen O'Neil", [("a@x.edu", "Ada L", "a@x.edu"), ("Ben O'Neil", "Ben O'Neil", "")]),
        ('"L, Ada" <a@x.edu>; Ben <b@x.edu>', [("a@x.edu", "L, Ada", "a@x.edu"), ("b@x.edu", "Ben", "b@x.edu")]),
        ("a@x.edu, b@x.edu", [("a@x.edu", "", "a@x.edu"), ("b@x.edu", "", "b@x.edu")]),
        ("0042\tAda\tL\ta1@x.edu\nBen O (s77)", [("0042", "Ada L", "a1@x.edu"), ("s77", "Ben O", "")]),
        ("1. Ada L\n2. Ben O", [("Ada L", "Ada L", ""), ("Ben O", "Ben O", "")]),
        ("1006, =SUM(1+1) Smith", [("1006", "=SUM(1+1) Smith", "")]),
        ("Ford, Henry 2nd, s77\n1007\tAda\tL 3", [("s77", "Ford, Henry 2nd", ""), ("1007", "Ada L 3", "")]),
        ("1001\n1002", [("1001", "", ""), ("1002", "", "")]),
        ("email, name\na@x.edu, Ada", [("a@x.edu", "Ada", "a@x.edu")]),
        ("Students\nAda <a@x.edu>", [("a@x.edu", "Ada", "a@x.edu")]),
    ],
)
def test_a_class_list_as_people_type_it(tmp_path, typed, students):
    assert client_for(tmp_path).post("/roster", data={"typed": typed}).status_code == 303
    assert listed(tmp_path) == students


@pytest.mark.parametrize(
    ("roster", "advice"),
    [
        ("id,name,email\n1001,Al,a@x.edu\n1002,Al,b@x.edu", "column “email” to Moodle’s Email address"),
        ("id,name,email\n1001,Al,a@x.edu\n1002,Al,", "column “id” to Moodle’s ID number"),
        ("id,name\n1001,Al\n1002,Al", "column “id” to Moodle’s ID number"),
    ],
)
def test_moodle_is_matched_by_a_column_that_the_file_has_and_namesakes_are_told_apart(tmp_path, roster, advice):
    (small_course(tmp_path) / "roster.csv").write_text(roster)
    bayesquiz.make(tmp_path / "week1.yaml", out=tmp_path / "week1")
    client = client_for(tmp_path)
    collected = drop(client, {"answers.csv": answers_table(tmp_path, s1001=2, s1002=1)})
    assert "Al (1001)" in collected and "Al (1002)" in collected
    assert advice in client.post("/sets/week1/results/files").json["html"]


@pytest.mark.parametrize(
    "second", ["Ada Byron, Ben Okri", "1001 1002", "1, Al, 2, Bo", "1001, Al 1002 Bo", "ada", "Ben <b@x>"]
)
def test_an_unclear_typed_line_is_refused_by_its_number(tmp_path, second):
    answer = client_for(tmp_path).post("/roster", data={"typed": f"Ada\n{second}"})
    assert answer.status_code == 422 and "Line 2: " in answer.text and ".csv" not in words(answer)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("canvas.csv", CANVAS),
        ("bare.txt", "1001\n1002\n"),
        ("names.csv", "name\nNewman, Nora\nBen Okri\n"),
        ("moodle.csv", "First name;Last name;Email address;Groups\nAda;Byron;ada@example.edu;A\n"),
        ("list.xlsx", workbook_bytes({"Class": (["id", "name"], [["0042", "Ada"]])})),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_one_student_is_added_to_any_kind_of_list_and_only_once(tmp_path, name, content):
    client, zoe = client_for(tmp_path), {"name": "Zoë Ríos", "id": "0077", "email": "zoe@example.edu"}
    send(client, content, name)
    before, system = listed(tmp_path), read_roster(load_course(tmp_path).roster).system
    assert client.post("/roster/student", data=zoe).status_code == 303
    assert "on the list with this already" in client.post("/roster/student", data=zoe).text
    assert listed(tmp_path) == [*before, ("0077", "Zoë Ríos", "zoe@example.edu")]
    assert read_roster(load_course(tmp_path).roster).system == system


@pytest.mark.parametrize(
    ("choice", "status"), [({"until": "2090-01-01T12:00"}, "pending"), ({"excuse": "yes"}, "excused")]
)
def test_a_newcomer_is_mentioned_everywhere_and_gets_no_zero_for_a_set_that_is_over(course, choice, status):
    client = client_for(course)
    client.post("/roster/student", data={"name": "Nora Newman", "id": "1006"})
    assert "Add or excuse the newcomers in Week 1" in words(client.get("/roster"))
    for url in ("/", "/sets/week1/students", "/sets/week1/handout"):
        assert "in this set: Nora Newman" in words(client.get(url))
    for unfit in ({}, {"until": "2021-01-01T12:00"}):
        assert "Nobody was added" in client.post("/sets/week1/joiners", data=unfit).text
    assert "in this set: Nora" not in words(client.post("/sets/week1/joiners", data=choice, follow_redirects=True))
    newcomer = table(client, "/term/files/grades.csv")[-1]
    assert (newcomer["student"], newcomer["total"], newcomer["status"]) == ("1006", "", status)


def test_how_the_list_was_read_is_said_once_with_the_file_s_own_name(course):
    client = client_for(course)
    assert "canvas.csv:8: Canvas's test student is left out" in words(send(client, CANVAS))
    client.post("/quizzes/new", json={"settings": {"title": "Two"}, "rows": [{"entry": "sum.yaml"}], "make": True})
    assert "test student" not in words(client.get("/sets/two/handout")) + words(client.post("/term/totals"))


def test_notices_name_students_and_sets_and_no_command_or_folder(course):
    client = client_for(course)
    form = {"settings": {"title": "Two"}, "rows": [{"entry": "sum.yaml"}], "make": True, "group": "Homework"}
    client.post("/quizzes/new", json=form)
    client.post("/sets/week1/students/1001", data={"action": "extend", "until": "2090-01-01T12:00"})
    results = words(client.post("/sets/week1/results/files"))
    assert "Feedback for Example, Ada has verdicts" in results and "Download it after" in results
    assert "Two is left out: no work has been collected for it yet." in words(client.post("/term/totals"))
    assert f"two is left out: it has no marks in {course / 'two/results'} yet." in bayesquiz.term(course).notices


def test_a_blank_table_can_be_filled_in_and_dropped(course):
    client = client_for(course)
    header, *rows = (row.cells for row in parse_table(fetched(client, "/sets/week1/collect/table"), "x")[0].rows)
    keys = bayesquiz.open_set(course / "week1").sheet("1002").keys
    rows[1] = [{"student": "1002", **keys}.get(name, "") for name in header]
    client.post("/sets/week1/collect/files", data={"files": (BytesIO(workbook_bytes({"A": (header, rows)})), "a.xlsx")})
    assert scores(client, "/sets/week1/results/files/gradebook-canvas.csv") == {"1001": "2", "1002": "2"}


def test_a_route_gives_only_its_own_advice_and_names_no_command(course):
    client = client_for(course)
    moodle, canvas = (
        words(client.post("/sets/week1/handout", data={"route": route}, follow_redirects=True))
        for route in ("moodle", "canvas")
    )
    assert "export to the Collect page" in moodle and "`" not in moodle
    assert "Canvas: " in canvas and "Moodle: " not in canvas
