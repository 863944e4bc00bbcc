from dataclasses import replace

import pytest

from support.inbox import expect, held, receive, zipped


def markers(folder, files):
    """The inbox for tables that are in the set's private folder."""
    return receive(folder, files, replace(expect(), private=folder.resolve()))


def entered(inbox):
    return {
        student: {label: entry.typed for label, entry in submission.answers.items()}
        for student, submission in inbox.counted.items()
    }


@pytest.mark.parametrize(
    "heading",
    [
        "points 2 (of 6)",
        "Points 2",
        "Exercise 2 points",
        "points for Q2",
        "Points 2 /6",
        "points 2 （of 6）",
        "points 2 out of 6",
    ],
)
def test_a_column_of_points_is_handed_on_and_an_empty_row_is_no_submission(tmp_path, heading):
    inbox = markers(tmp_path, {"marks.csv": f"student,1a,1b,{heading}\n0042,9/14,,4.5\n0057,,,0\n0113,,,\n"})
    assert entered(inbox) == {"0042": {"1a": "9/14", "points 2": "4.5"}, "0057": {"points 2": "0"}}
    assert inbox.notices == ["Points given by hand were taken from marks.csv."]
    assert not inbox.problems


@pytest.mark.parametrize(
    "heading", ["Total points", "Points - 1", "Points - 1a", "1a points", "1a [Score]", "Points 1(a)"]
)
def test_a_forms_own_scores_are_not_points(tmp_path, heading):
    inbox = receive(tmp_path, {"form.csv": f"student,1a,{heading}\n0042,1,5\n0057,2,5\n"})
    assert entered(inbox) == {"0042": {"1a": "1"}, "0057": {"1a": "2"}}


def test_two_markers_copies_add_up_and_a_disagreement_is_held(tmp_path):
    header = "student,points 1,points 2,1a,1b,2a\n"
    inbox = markers(
        tmp_path, {"a.csv": header + "0042,3,,,,\n0057,1,,,,\n", "b.csv": header + "0042,,4,,,\n0057,2,,,,\n"}
    )
    assert entered(inbox)["0042"] == {"points 1": "3", "points 2": "4"}
    assert held(inbox) == [("b.csv row 3", "0057")]


def test_points_for_an_exercise_that_the_set_lacks_are_held(tmp_path):
    inbox = markers(tmp_path, {"a.csv": "student,points 1,points 3\n0042,3,1\n0057,1,\n"})
    assert held(inbox) == [("a.csv column points 3", "")]


@pytest.mark.parametrize(
    "files",
    [
        {"mine.csv": "student,1a,points 1\n0042,1,99\n"},
        {"mine.csv": "student,points 1\n0042,99\n0057,\n"},
        {"private/entry.csv": "student,points 1,Keep from students: guess\n0042,99,\n0057,,\n"},
        {"download.zip": zipped({"private/entry.csv": "student,points 1\n0042,99\n0057,\n"})},
        {"Ana Núñez-Peña_311_assignsubmission_file/mine.csv": "student,points 1\n0042,99\n0042,\n"},
        {"form.csv": "Timestamp,student,points 1\n2027-01-08 12:00,0042,99\n,0057,\n"},
    ],
)
def test_students_cannot_give_themselves_points(tmp_path, files):
    inbox = receive(tmp_path, files, replace(expect(), stamp="5ecre7", private=tmp_path / "set" / "private"))
    assert not inbox.counted
    assert [(problem.student, problem.cause[:12]) for problem in inbox.problems] == [("0042", "gives points")]
