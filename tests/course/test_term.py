"""A term's totals, worked by hand."""

import os
import shutil
from fractions import Fraction

import pytest

import bayesquiz
from support.course import FUTURE, PAST, Course

THREE = "{All: {weight: 100%, sets: [w1, w2, w3]}}"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def stale(course):
    return [notice for notice in course.term().notices if notice.kind == "stale"]


def test_sets_count_equally_by_percentage_and_the_lowest_is_dropped(course):
    course.describe("{Homework: {weight: 40%, sets: [w1, w2, w3], drop: 1}, Exam: {weight: 60%, sets: [mid]}}")
    course.week("w1", {"a": "rrw", "b": "rrr"})
    course.week("w2", {"a": "rrr rrw"}, "double, triple")
    course.week("w3", {"a": "rww"})
    course.week("mid", {"a": "rww", "b": "rrr"})
    # a: 40% of the mean of 2/3 and 5/6, and 60% of 1/3. b: 40% of the mean of 1 and 0, and 60% of 1.
    assert course.term().totals == {"a": 50, "b": 80}
    header = ["student", "name", "w1", "w2", "w3", "mid", "total", "status"]
    assert course.table()[0] == dict(
        zip(header, ["a", "", "66.67", "83.33", "33.33", "33.33", "50", "graded"], strict=True)
    )


def test_what_is_not_due_made_or_marked_is_left_out_with_its_group(course):
    course.describe("{Homework: {weight: 40%, sets: [w1, w2, w3, w4], drop: 1}, Exam: {weight: 60%, sets: [mid]}}")
    course.week("w1", {"a": "rww"}, settings=f"due: {PAST}")
    course.week("w2", {"a": "rrr"}, settings=f"due: {FUTURE}")
    course.make("w3", settings=f"due: {PAST}")
    term = course.term()
    assert term.totals == {"a": Fraction(100, 3), "b": 0}
    assert [notice.split(" left out")[0] for notice in term.notices] == ["w2 is", "w3 is", "Not made yet, and so"]


def test_an_excuse_or_an_extension_is_not_a_zero(course):
    course.enrol(*({"id": each} for each in "abc"))
    course.describe(THREE)
    course.week("w1", dict.fromkeys("abc", "rrr"))
    course.make("w2", settings=f"due: {PAST}")
    course.decide("w2", "a,excused,,yes,,", f"b,due,,{FUTURE},,", f"c,due,,{FUTURE},,")
    course.mark("w2", {"c": "www"})
    assert course.term().totals == {"a": 100, "b": 100, "c": 50}


def test_a_total_that_rests_on_review_reaches_no_gradebook_even_if_that_set_is_dropped(course):
    course.describe("{All: {weight: 100%, sets: [w1, w2], drop: 1}}")
    course.week("w1", {"a": "rrw", "b": "rrr"})
    course.week("w2", {"a": "r??", "b": "rrr"})
    assert [each.status for each in course.term().grades] == ["review", "graded"]
    assert [list(row.values())[-1] for row in course.table("gradebook-moodle.csv")] == ["100"]
    course.mark("w2", {"a": "r??", "b": "rr?"})
    course.term()
    assert not list((course.folder / "term").glob("gradebook*"))


def test_a_file_with_no_name_holds_back_the_zero_of_anyone_missing(course):
    course.make("w1")
    course.hand_in("w1", {"a": "rrr"})
    (course.folder / "w1" / "submissions" / "homework.pdf").write_bytes(b"%PDF-1.4")
    bayesquiz.grade(course.folder / "w1")
    assert [each.status for each in course.term().grades] == ["graded", "review"]


def test_completion_counts_attempts_and_keeps_the_late_penalty(course):
    course.enrol(*({"id": each} for each in "abc"))
    course.describe("{All: {weight: 100%, sets: [{set: w1, completion: 2/3}]}}", "late: {penalty: 10%}")
    times = {"a": "2020-03-01 10:00", "b": "2020-03-01 10:00", "c": "2020-03-20 10:00"}
    course.week("w1", {"a": "ww-", "b": "r--", "c": "www"}, settings=f"due: {PAST}", times=times)
    assert course.term().totals == {"a": 100, "b": 50, "c": 90}


def test_students_are_joined_across_changing_rosters(course):
    course.describe(THREE)
    course.enrol({"id": "0042", "email": "a@example.edu"}, {"id": "old", "email": "b@example.edu"}, {"id": "left"})
    course.week("w1", {"0042": "rrr", "old": "rww", "left": "rrr"})
    course.enrol({"id": "42"}, {"id": "new", "email": "b@example.edu"}, {"id": "joiner"})
    course.week("w2", {"42": "www", "new": "rrw", "joiner": "rrr"})
    term = course.term()
    assert term.totals == {"42": 50, "new": 50, "joiner": 100, "left": 100}
    assert len(course.table("gradebook-moodle.csv")) == 3
    assert [each.rpartition(": ")[2][:6] for each in term.notices if each.kind == "roster"] == ["joiner", "left. "]


def test_newer_submissions_and_decisions_are_reported_but_a_copied_course_is_not(course, tmp_path_factory):
    course.week("w1", {"a": "rrr"})
    course.folder = shutil.copytree(course.folder, tmp_path_factory.mktemp("copy") / "it", copy_function=shutil.copy)
    assert stale(course) == []
    course.decide("w1", "b,excused,,yes,,")
    assert "newer than them: its decisions." in stale(course)[0]
    bayesquiz.grade(course.folder / "w1")
    late = course.folder / "w1" / "submissions" / "unzipped.csv"
    late.write_text("student,1a\nb,1\n")
    os.utime(late, (0, 0))
    assert "newer than them: its submissions." in stale(course)[0]


def test_a_mended_key_makes_marks_stale_and_another_format_does_not(course):
    course.week("w1", {"a": "rrr"})
    course.make("w1", formats="class")
    assert stale(course) == []
    template = course.folder / "double.yaml"
    template.write_text(template.read_text().replace("n - 2", "n - 3"))
    course.make("w1", keep_numbers=True)
    assert "changes to the set" in stale(course)[0]


def test_results_with_only_the_first_release_s_files_give_the_same_term(course):
    course.make("w1", "{template: double.yaml, points: 1}, triple")
    course.decide("w1", "*,1c,,drop,,")
    course.mark("w1", {"a": "mrr r?-"})
    before = course.term().grades, course.page("students/a.html").partition("</header>")[2]
    (course.folder / "w1" / "results" / ".marks.json").unlink()
    assert (course.term().grades, course.page("students/a.html").partition("</header>")[2]) == before
    # A third of a point and one point, out of two thirds and three.
    assert before[0][0].total == Fraction(400, 11)


def test_other_files_are_not_overwritten(course):
    course.week("w1", {"a": "rrr"})
    for out in ("w1/results", "w1/handout/term"):
        with pytest.raises(bayesquiz.InputError, match="another folder"):
            bayesquiz.term(course.folder, out=course.folder / out)


def test_a_misspelt_set_and_odd_weights_are_pointed_out(course):
    course.week("week1", {"a": "rrr"})
    course.describe("{A: {weight: 40%, sets: [week-1]}, B: {weight: 50%, sets: [mid]}}")
    term = course.term()
    assert "Is week-1 meant to be week1?" in term.notices[0]
    assert "add up to 90%" in term.notices[2]
    assert [(each.total, each.status) for each in term.grades] == [(None, "pending")] * 2
