from fractions import Fraction

import pytest

import bayesquiz
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.whole_class import SubmissionMarker, mark_class
from bayesquiz.grader.record import load_record
from bayesquiz.grader.submissions.model import Entry, Inbox, Submission
from support.classes import keys, write_rows
from support.marked import COIN, PINNED, RIGHT, Course

FAULTY = COIN.replace("answer: 3 + tails", "answer: 4 + tails")


@pytest.mark.parametrize(("accept_old", "score"), [(False, 3), (True, 4)])
def test_mending_a_key_says_whose_marks_changed(tmp_path, accept_old, score):
    course = Course(tmp_path, template=FAULTY)
    answers = {"0042": RIGHT, "0057": ("9", "6", "3/5"), "0113": ("9",)}
    assert course.grade(answers).scores == {"0042": 3, "0057": 4, "0113": 1}
    course.make(COIN, keep_numbers=True, accept_old=accept_old)
    graded = course.grade(answers)
    assert graded.scores == {"0042": 4, "0057": score, "0113": 1}
    assert graded.changes == {"0042": (3, 4)} | ({} if accept_old else {"0057": (4, 3)})


def test_an_earlier_key_earns_the_present_points(tmp_path):
    course = Course(tmp_path, template=FAULTY)
    course.make(
        COIN.replace("answer: 3 + tails", "answer: 3 + tails\n    points: 1/3"), keep_numbers=True, accept_old=True
    )
    assert course.grade({"0042": ("", "6")}).scores["0042"] == Fraction(1, 3)


def test_points_by_hand_replace_an_exercise_s_marks(tmp_path):
    course = Course(tmp_path, exercises=[PINNED, PINNED])
    rows = [
        {"student": "0042", "1a": "9", "2a": "9", "points 2": "4.5"},
        {"student": "0057", "1a": "9", "points 2": "7"},
        {"student": "0113", "2a": "9"},
    ]
    table = write_rows(course.set / "private" / "answers.csv", rows)
    bayesquiz.grade(course.set, table)
    assert course.standing() == {"0042": ("5.5", "graded"), "0057": ("1", "review"), "0113": ("1", "graded")}
    assert "replace" in course.rows("answers.csv")[4]["note"]
    assert "Marked by hand" in course.page("0042")
    (waiting,) = course.rows("review.csv")
    course.decide((waiting["student"], waiting["blank"], waiting["typed"], "", "6"), ("*", "2c", "", "drop"))
    graded = bayesquiz.grade(course.set, table)
    assert (graded.out_of, graded.scores) == (10, {"0042": 4, "0057": 5, "0113": 1})


def test_an_exercise_is_marked_against_the_sheet_that_its_entries_name(tmp_path):
    course = Course(tmp_path, exercises=["coin.yaml", "coin.yaml"])
    record, right = load_record(SetFolder(course.set)), keys(course.set)
    answers = {label: Entry(right["0057"][label], sheet_owner="0057") for label in ("1a", "1b", "1c")}
    answers |= {label: Entry(right["0113"][label], sheet_owner="0113") for label in ("2a", "2b", "2c")}
    inbox = Inbox({"0042": Submission(record.roster.students[0], "0042", "moodle.csv", answers)})
    (result,) = mark_class(SubmissionMarker(record, {}, Memory()), inbox, Decisions(), Memo()).scored
    assert (result.score, [work.sheet.owner for work in result.work.values()]) == (8, ["0057", "0113"])


def test_a_number_like_a_date_s_is_doubted_only_where_it_is_wrong(tmp_path):
    course = Course(tmp_path, template=COIN.replace("answer: 3 + tails", "answer: 46642 + tails"))
    answers = {"0042": ("9", "46644"), "0057": ("46644", "46644", "9/46653"), "0113": ("9", "46645")}
    assert course.grade(answers).scores == {"0042": 2, "0057": 3, "0113": 1}
    waiting = course.rows("review.csv")
    assert [(row["student"], row["blank"]) for row in waiting] == [("0057", "1a"), ("0113", "1b")]
    assert "9/14" in waiting[0]["cause"]
    course.decide(("0113", "1b", "46645", "46645"), ("0057", "1a", "", "46650"))
    course.grade(answers)
    assert course.standing() == {"0042": ("2", "graded"), "0057": ("3", "review"), "0113": ("1", "graded")}
