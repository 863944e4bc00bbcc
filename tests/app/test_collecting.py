import csv
from datetime import UTC, datetime, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

import bayesquiz
from bayesquiz.app import held_set
from support.app import answers_table, client_for, drop, fetched, small_course


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    return small_course(tmp_path / "course")


def scores(client):
    rows = csv.DictReader(fetched(client, "/sets/week1/results/files/grades.csv").decode("utf-8-sig").splitlines())
    return {row["student"]: row["score"] for row in rows}


def kept(course):
    folder = course / "week1" / "submissions"
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_dropped_work_is_kept_marked_and_seen_by_the_command_line(course):
    page = drop(client_for(course), {"answers.csv": answers_table(course, s1001=2), "<b>note.txt": "<script>"})
    assert "answers.csv row 2" in page and "_b_note.txt" in page and "<script>" not in page
    assert bayesquiz.term(course).totals["1001"] == 100
    assert bayesquiz.grade(course / "week1").scores == {"1001": 2, "1002": None}


def test_a_file_of_the_same_name_never_replaces_another(course):
    client, first, second = client_for(course), answers_table(course, s1001=2), answers_table(course, s1002=1)
    drop(client, {"answers.csv": first})
    assert "here already" in drop(client, {"answers.csv": first})
    assert "both are kept" in drop(client, {"answers.csv": second})
    assert "here already" in drop(client, {"answers.csv": second})
    assert scores(client) == {"1001": "2", "1002": "1"}


def test_no_upload_or_removal_leaves_the_submissions(course):
    client = client_for(course)
    drop(
        client,
        {"../../up.txt": "1", "/root/abs.txt": "2", "a/../b:c.txt": "3", "CON.txt": "4", "é" * 200 + ".txt": "5"},
    )
    assert kept(course) == ["_CON.txt", "a/b_c.txt", "root/abs.txt", "up.txt", "é" * 96 + ".txt"]
    assert client.post("/sets/week1/collect/remove", data={"name": "../private"}).status_code == 404
    client.post("/sets/week1/collect/remove", data={"name": "."})
    assert len(kept(course)) == 5


def test_removed_work_loses_its_marks_and_can_be_put_back(course):
    client = client_for(course)
    drop(client, {"late/a.csv": answers_table(course, s1001=2), "b.csv": answers_table(course, s1002=1)})
    for _double_click in range(2):
        client.post("/sets/week1/collect/remove", data={"name": "late"})
    assert "no work counts for Ada Example." in client.get("/sets/week1/collect").text
    assert scores(client) == {"1001": "", "1002": "1"}
    client.post("/sets/week1/collect/restore", data={"place": "1"})
    assert kept(course) == ["b.csv", "late/a.csv"]
    assert scores(client) == {"1001": "2", "1002": "1"}


def test_downloads_follow_changes_made_behind_the_app_s_back(course):
    client = client_for(course)
    drop(client, {"answers.csv": answers_table(course, s1001=1)})
    assert b"1001,Ada Example,50,50" in fetched(client, "/term/files/grades.csv")
    (course / "week1/decisions/ta.csv").write_text("student,blank,typed,read_as,points,note\n1001,1b,,,0.5,\n")
    assert b"1001,Ada Example,75,75" in fetched(client, "/term/files/grades.csv")
    (course / "week1/submissions/more.csv").write_text(answers_table(course, s1002=2))
    assert scores(client) == {"1001": "1.5", "1002": "2"}
    (course / "week1/results/grades.csv").write_text("student,score\n1001,9\n")
    assert scores(client) == {"1001": "1.5", "1002": "2"}


def test_results_are_written_again_once_the_deadline_has_passed(tmp_path, monkeypatch):
    due = datetime.now(UTC) + timedelta(days=1)
    course = small_course(tmp_path, f"title: Week 1\ndue: {due:%Y-%m-%d %H:%M}\nexercises: [sum.yaml]\n")
    client = client_for(course)
    assert "data-later" not in (
        drop(client, {"a.csv": answers_table(course, s1001=2)}) + client.get("/sets/week1/results").text
    )

    class Later(datetime):
        @classmethod
        def now(cls, zone=None):
            return due + timedelta(days=2)

    monkeypatch.setattr(held_set, "datetime", Later)
    assert "data-later" in client.get("/sets/week1/results").text


def test_provisional_students_are_in_no_download_for_students(course):
    client = client_for(course)
    drop(client, {"answers.csv": answers_table(course, s1001=2) + "1002,3 or 4,5\n"})
    assert "1 score is provisional" in client.get("/sets/week1/results").text
    assert ZipFile(BytesIO(fetched(client, "/sets/week1/results/feedback.zip"))).namelist() == ["1001.html"]
    assert b"1002" not in fetched(client, "/sets/week1/results/files/gradebook-moodle.csv")


def test_a_set_marked_from_files_elsewhere_in_the_course_carries_on(course):
    (course / "table.csv").write_text(answers_table(course, s1001=2))
    bayesquiz.grade(course / "week1", course / "table.csv")
    client = client_for(course)
    drop(client, {"late.csv": answers_table(course, s1002=1)})
    assert scores(client) == {"1001": "2", "1002": "1"}


def test_marks_from_files_outside_the_course_go_only_when_the_teacher_says(course):
    (outside := course.parent / "table.csv").write_text(answers_table(course, s1001=2))
    bayesquiz.grade(course / "week1", outside)
    client = client_for(course)
    assert "drop those files in" in client.get("/sets/week1/collect").text
    assert "1 of 2 handed in" in client.post("/standing/week1").json["html"]
    assert scores(client) == {"1001": "2", "1002": ""}
    drop(client, {"late.csv": answers_table(course, s1002=1), "stray.txt": "hello"})
    client.post("/sets/week1/collect/remove", data={"name": "stray.txt"})
    assert "has marks for 1001" in client.post("/sets/week1/results/files").json["html"]
    assert client.get("/sets/week1/results/files/grades.csv").status_code == 422
    client.post("/sets/week1/results/replace")
    assert scores(client) == {"1001": "", "1002": "1"}


def test_a_damaged_decisions_file_is_named_and_the_app_recovers(course):
    client = client_for(course)
    drop(client, {"answers.csv": answers_table(course, s1001=2)})
    (bad := course / "week1/decisions/ta.csv").write_text("student,blank,typed,read_as,points,note\n1001,9z,,,1,\n")
    assert "ta.csv" in client.get("/sets/week1/collect").text
    assert "ta.csv" in client.post("/standing/week1").json["html"]
    bad.unlink()
    assert scores(client)["1001"] == "2"


def test_a_large_set_shows_its_progress_once_and_then_its_page_even_if_marking_fails(course, monkeypatch):
    monkeypatch.setattr(held_set, "_MARKED_AT_ONCE", 1)
    (course / "week1/decisions/ta.csv").write_text("student,blank,typed,read_as,points,note\n1001,9z,,,1,\n")
    client, as_a_tab = client_for(course), {"Sec-Fetch-Dest": "document"}
    assert 'data-later="/marking/week1"' in client.get("/sets/week1/collect", headers=as_a_tab).text
    assert client.post("/marking/week1").json == {"reload": True}
    assert "ta.csv" in client.get("/sets/week1/collect", headers=as_a_tab).text


def test_a_large_set_shows_its_progress_while_another_request_marks_it_and_after_it_is_made_again(course, monkeypatch):
    monkeypatch.setattr(held_set, "_MARKED_AT_ONCE", 1)
    (course / "week1/decisions/ta.csv").write_text("student,blank,typed,read_as,points,note\n1001,1a,,,1,\n")
    client = client_for(course)

    def shows_progress():
        return "data-later" in client.get("/sets/week1/students", headers={"Sec-Fetch-Dest": "document"}).text

    held = client.application.extensions["course"].sets()["week1"]
    with held.opened():
        assert shows_progress()
    assert not shows_progress()
    held.make(reissue="1002")
    assert shows_progress()
