"""What a quiz takes from the course file beside it."""

import json

import pytest

import bayesquiz
from support.classes import write_quiz, write_roster, write_rows

SHARED = "title: Stats\nroster: roster.csv\ntimezone: Asia/Tokyo\nlate: {penalty: 10%, per: day}\ndigits: 4\n"
FEW = "title: Few\ndraw: {n: integer(1, 9)}\nparts: {twice: {ask: Double << n >>., kind: exact, answer: 2 * n}}\n"


def record(folder):
    return json.loads((folder / "private" / "record.json").read_text("utf-8"))


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course.yaml").write_text(SHARED)
    write_roster(tmp_path, ["a", "b"])
    return tmp_path


def test_a_quiz_takes_the_roster_and_settings(course):
    made = bayesquiz.make(write_quiz(course, ["next-toss"], "due: 2027-03-05 17:00"), out=course / "set")
    stored = record(made.folder)
    assert [sheet["owner"] for sheet in stored["sheets"]] == ["a", "b"]
    assert (stored["quiz"]["due"], stored["quiz"]["late"]["penalty"]) == ("2027-03-05T17:00:00+09:00", "1/10")
    assert stored["exercises"][0]["scheme"]["digits"] == 4


def test_its_own_come_first_and_no_deadline_means_no_late_rule(course):
    write_rows(course / "other.csv", [{"id": "z"}])
    quiz = write_quiz(course, ["next-toss"], "timezone: UTC\nroster: other.csv")
    stored = record(bayesquiz.make(quiz, out=course / "set").folder)
    assert (stored["quiz"]["timezone"], stored["quiz"]["late"], stored["sheets"][0]["owner"]) == ("UTC", None, "z")


def test_only_a_set_made_for_the_course_follows_its_roster(course):
    quiz = write_quiz(course, ["next-toss"])
    bayesquiz.make(quiz, out=course / "all")
    bayesquiz.make(quiz, out=course / "resit", roster=write_rows(course / "resit.csv", [{"id": "b"}]))
    bayesquiz.make(quiz, out=course / "coded", copies=1)
    write_roster(course, ["a", "b", "c"])
    assert [bayesquiz.make(quiz, out=course / name).sheets for name in ("all", "resit", "coded")] == [3, 1, 1]
    assert record(course / "coded")["roster"]["students"] == []


def test_nobody_gets_numbers_twice_even_under_a_new_id(course):
    (course / "few.yaml").write_text(FEW)
    quiz, dealt = write_quiz(course, ["few.yaml"]), []
    for week in range(4):
        write_rows(course / "roster.csv", [{"id": f"{week}{n}", "email": f"{n}@example.edu"} for n in range(4)])
        assert bayesquiz.make(quiz, out=course / f"week{week}", seed="same").notices == []
        dealt.append([sheet["variants"][0]["values"]["n"] for sheet in record(course / f"week{week}")["sheets"]])
    assert [len(set(own)) for own in zip(*dealt, strict=True)] == [4] * 4


def test_running_out_of_new_numbers_is_reported(course):
    (course / "few.yaml").write_text(FEW.replace("9", "2"))
    quiz = write_quiz(course, ["few.yaml"])
    notices = [bayesquiz.make(quiz, out=course / f"week{week}").notices for week in range(3)]
    assert "2 students had theirs in another set" in " ".join(notices[2])
    assert "another set" not in " ".join(notices[0])


def test_a_quiz_may_be_called_course(tmp_path):
    quiz = write_quiz(tmp_path, ["next-toss"]).rename(tmp_path / "course.yaml")
    assert bayesquiz.make(quiz, copies=2, out=tmp_path / "set").sheets == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("timezone: London", "Europe/London"),
        ("late: {penalty: 10}", "write it like 10%"),
        ("groups: {A: {weight: 40%, sets: [a]}, B: {weight: 60, sets: [b]}}", "write this one as 60%"),
        ("groups: {A: {weight: 100%, sets: [a, ./a]}}", "listed twice"),
        ("groups: {A: {weight: 100%, sets: [a], completion: 80}}", "not a share"),
        ("groups: {A: {wieght: 100%}}", "did you mean 'weight'"),
    ],
)
def test_errors_name_the_course_file_and_line(course, line, cause):
    (course / "course.yaml").write_text(f"title: Stats\n{line}\n")
    with pytest.raises(bayesquiz.InputError, match=rf"course.yaml:2: .*{cause}"):
        bayesquiz.make(write_quiz(course, ["next-toss"]), copies=1, out=course / "set")
