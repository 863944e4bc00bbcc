from datetime import datetime
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import bayesquiz
from bayesquiz import InputError
from support.classes import write_rows
from support.marked import COLUMNS, RIGHT, Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_a_reading_flows_on_into_follow_through(course):
    answers = {"0042": ("9", "11 or so?", "9/20")}
    course.grade(answers)
    assert course.marks("0042")[:3] == [("right", "1"), ("review", "0"), ("wrong", "0")]
    course.decide(("42", "Q1B", "11 or so?", "11"))
    before = (course.decisions / "marker.csv").read_bytes()
    graded = course.grade(answers)
    assert course.marks("0042")[:3] == [("right", "1"), ("wrong", "0"), ("carried", "2")]
    assert course.rows("answers.csv")[1]["typed"] == "11 or so?"
    assert course.standing()["0042"] == ("3", "graded")
    assert graded.changes == {"0042": (1, 3)}
    assert course.grade(answers).changes == {}
    assert (course.decisions / "marker.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("points", "mark"),
    [("2", ("right", "2")), ("1,5", ("wrong", "1.5")), ("25%", ("wrong", "0.5")), ("0", ("wrong", "0"))],
)
def test_points_settle_a_written_answer(course, points, mark):
    course.decide(("0042", "1d", "More  heads\r\nthan tails", "", points, "Say <why>."))
    course.grade({"0042": (*RIGHT, "More heads\nthan tails")})
    assert course.marks("0042")[3] == mark
    assert course.rows("review.csv") == []
    assert "Say &lt;why&gt;." in course.page("0042")


def test_a_note_alone_settles_nothing(course):
    course.decide(("0042", "1d", "Heads", "", "", "See me"))
    course.grade({"0042": (*RIGHT, "Heads")})
    assert course.standing()["0042"] == ("4", "review")


def test_held_follow_through_can_be_released(course):
    course.decide(("0042", "1c", "20/51", "", "2"))
    course.grade({"0042": ("20", "31", "20/51"), "0057": ("20", "31", "20/51")})
    assert (course.marks("0042")[2], course.marks("0057")[2]) == (("carried", "2"), ("review", "0"))


def test_a_decision_lapses_when_the_entry_changes(course):
    course.decide(("0042", "1c", "9/", "9/14"))
    graded = course.grade({"0042": ("9", "5", "0.7")})
    assert course.marks("0042")[2] == ("wrong", "0")
    assert any("marker.csv row 2 has lapsed" in notice for notice in graded.notices)


@pytest.mark.parametrize(
    ("one", "other", "mark"),
    [
        (("9/14", ""), ("2/3", ""), ("review", "0")),
        (("", "1"), ("", "2"), ("review", "0")),
        (("9/14", ""), ("", "1"), ("review", "0")),
        (("9/14", ""), ("", "2"), ("right", "2")),
        (("9/14", ""), ("18/28", ""), ("right", "2")),
    ],
)
def test_markers_who_disagree_are_not_settled_silently(course, one, other, mark):
    course.decide(("0042", "1c", "9/", *one), name="ta1.csv")
    course.decide(("ana@uni.example", "1c", "9/", *other), name="ta2.csv")
    course.grade({"0042": ("9", "5", "9/")})
    assert course.marks("0042")[2] == mark
    causes = [row["cause"] for row in course.rows("review.csv")]
    assert ["ta1.csv row 2" in cause and "ta2.csv row 2" in cause for cause in causes] == [True] * (mark[0] == "review")


def test_a_dropped_blank_counts_for_nobody(course):
    course.decide(("*", "1c", "", "drop", "", "It was unclear."))
    graded = course.grade({"0042": RIGHT, "0057": ("9", "5", "9/")})
    assert (graded.out_of, graded.scores) == (4, {"0042": 2, "0057": 2, "0113": None})
    assert {row["out_of"] for row in course.rows("grades.csv")} == {"4"}
    assert course.rows("review.csv") == []
    assert "It was unclear." in course.page("0057")


def test_a_decision_for_the_class_yields_to_a_student_s_own(course):
    course.decide(("*", "1c", "64.3", "64.3%"), ("0057", "1c", "64.3", "", "1"))
    graded = course.grade({"0042": ("9", "5", "64.3"), "0057": ("9", "5", "64.3"), "0113": ("9", "5", "0.7")})
    assert graded.scores == {"0042": 4, "0057": 3, "0113": 2}


def test_work_on_paper_can_be_entered_as_decisions(course):
    course.decide(("0057", "1a", "", "9"), ("0113", "points 1", "", "", "16/3"))
    graded = course.grade({"0042": RIGHT})
    assert graded.scores == {"0042": 4, "0057": 1, "0113": Fraction(16, 3)}
    assert {type(score) for score in graded.scores.values()} == {type(graded.out_of)} == {Fraction}


def test_cells_that_a_spreadsheet_changed_still_apply(course):
    book = openpyxl.Workbook()
    book.active.append([column.upper() for column in COLUMNS])
    for row in [(42, "1c", "9/", datetime(2027, 9, 14)), (57, "1c", datetime(2027, 3, 4), None, datetime(2027, 1, 2))]:
        book.active.append(row)
    book.active.append((113, "1c", 0.7, None, 1))
    book.save(course.decisions / "marker.xlsx")
    graded = course.grade({"0042": ("9", "5", "9/"), "0057": ("9", "5", "3/4"), "0113": ("9", "5", "0.70")})
    assert graded.scores == {"0042": 4, "0057": Fraction(5, 2), "0113": 3}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04broken", "is damaged"),
        (b"", "has no header"),
        (b"student,blank,typed,reed as,points\n0042,1c,9/,9/14,\n", "has no header"),
        (b"student,blank,typed,read_as,points\n0042,1c,9/,,3\n", r":2: .*from 0 to 2"),
        (b"student,blank,typed,read_as,points\n0042,1c,9/,,good\n", r":2: .*from 0 to 2"),
        (b"student,blank,typed,read_as,points\n0042,1c,9/,,1,5\n", ":2: has more cells"),
        (b"student,blank,typed,read_as,points\n0042,1z,9/,,1\n", ":2: this set has no blank"),
        (b"student,blank,typed,read_as,points\n0042,1c,,drop,\n", ":2: .*whole class"),
    ],
)
def test_a_damaged_file_stops_the_run(course, content, message):
    course.grade({"0042": RIGHT})
    before = course.snapshot()
    (course.decisions / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.csv.*{message}"):
        course.grade({"0042": ("9",)})
    assert course.snapshot() == before


def six_columns(course, **changes):
    (row,) = course.rows("review.csv")
    return [(row | changes)[column] for column in COLUMNS]


@pytest.mark.parametrize("column", ["read_as", "student"])
def test_a_row_from_a_stranger_can_be_assigned(course, column):
    answers = {"0042": RIGHT, "0075": ("9", "5")}
    course.grade(answers)
    course.decide(six_columns(course, **{column: "0057"}))
    assert course.grade(answers).scores["0057"] == 2
    assert course.rows("review.csv") == []


def test_a_replaced_file_needs_its_own_decision(course):
    course.grade({"0042": RIGHT, "0075": ("9",)})
    course.decide(six_columns(course, read_as="ignore"))
    assert course.grade({"0042": RIGHT, "0075": ("9",)}).to_review == 0
    assert course.rows("submissions.csv")[1]["outcome"] == "ignored"
    changed = {"0042": RIGHT, "0075": ("9", "5")}
    assert any("lapsed" in notice for notice in course.grade(changed).notices)
    course.decide(six_columns(course, read_as="0057"), name="later.csv")
    assert course.grade(changed).scores["0057"] == 2


def test_a_file_claimed_for_two_students_counts_for_neither(course):
    answers = {"0042": RIGHT, "0075": ("9", "5")}
    course.grade(answers)
    course.decide(six_columns(course, read_as="0057"), six_columns(course, read_as="0113"))
    assert course.grade(answers).scores == {"0042": 4, "0057": None, "0113": None}
    assert any("disagree" in row["cause"] for row in course.rows("review.csv"))


def test_an_unfilled_copy_of_the_review_decides_nothing(course):
    files = course.table({"0042": RIGHT}), course.table({"0042": ("9", "4", "9/")}, "other.csv")
    bayesquiz.grade(course.set, *files)
    (course.decisions / "copy.xlsx").write_bytes((course.results / "review.xlsx").read_bytes())
    graded = bayesquiz.grade(course.set, *files)
    assert course.standing()["0042"] == ("4", "review")
    assert not any("decision" in notice for notice in graded.notices)


@pytest.mark.parametrize("name", ["review.xlsx", "review.csv"])
def test_a_review_filled_in_where_it_is_survives(course, name):
    answers = {"0042": (*RIGHT, "Heads"), "0057": (*RIGHT, "Tails")}
    course.grade(answers)
    first = course.rows("review.csv")[0]
    assert (first["out_of"], first["key"], first["question"]) == ("2", "Because of the 6 heads.", "Why did it move?")
    for points in ("2", "1"):
        if name == "review.csv":
            rows = course.rows(name)
            write_rows(course.results / name, [rows[0] | {"points": points}, *rows[1:]])
        else:
            book = openpyxl.load_workbook(course.results / name)
            assert book.active["E2"].number_format == "@"
            book.active["E2"] = points
            book.save(course.results / name)
        assert any("had been filled in" in notice for notice in course.grade(answers).notices)
    assert course.grade(answers).scores == {"0042": 6, "0057": 5, "0113": None}
    assert len(list(course.decisions.iterdir())) == 2


def test_the_manual_s_example(course):
    manual = (Path(__file__).parents[3] / "docs" / "results.md").read_text("utf-8")
    (course.decisions / "example.csv").write_text(manual.split("```csv\n")[1].split("```")[0], "utf-8")
    graded = course.grade({"0042": ("9", "11 or so?", "9/20", "Heads won"), "0057": ("9", "5", "64.3")})
    assert (graded.out_of, graded.scores) == (5, {"0042": Fraction(7, 2), "0057": 3, "0113": Fraction(25, 6)})
