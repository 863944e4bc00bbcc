"""Joiners, leavers, late work and follow-ups of several sets."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli.grade import grade as grade_command
from bayesquiz.cli.term import term as term_command
from support.course import FUTURE, PAST, Course

LATE = f"due: {PAST}\nlate: {{penalty: 10%}}"
ON_TIME, TOO_LATE = "2020-03-01 10:00", "2020-04-01 10:00"
WINS = "followups: {again: {wins_back: 50%}}"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def make_again(course, **options):
    return bayesquiz.make(course.folder / "w1.yaml", out=course.folder / "w1", **options)


def follow(course, *sets, **options):
    return bayesquiz.followup(*(course.folder / name for name in sets), out=course.folder / "again", **options)


@pytest.mark.parametrize(("settings", "reason"), [(f"due: {PAST}", "deadline has passed"), ("", "has been marked")])
def test_a_joiner_gets_no_sheet_in_a_set_that_is_over_unless_the_roster_is_named(course, settings, reason):
    course.week("w1", {"a": "rrr", "b": "rrr"}, settings=settings)
    course.enrol(*({"id": each} for each in "abc"))
    made = make_again(course, keep_numbers=True)
    assert made.new_sheets == 0
    assert [each for each in made.notices if f"{reason}: c." in each and "roster.csv" in each]
    bayesquiz.grade(made.folder)
    assert course.term().totals == {"a": 100, "b": 100, "c": None}
    assert make_again(course, roster=course.folder / "roster.csv").new_sheets == 1


def test_a_joiner_gets_a_sheet_while_the_set_is_open(course):
    course.week("w1", {"a": "rrr"}, settings=f"due: {FUTURE}")
    course.enrol(*({"id": each} for each in "abc"))
    assert make_again(course).new_sheets == 1


def test_a_student_with_a_new_id_is_no_joiner(course):
    course.enrol({"id": "a", "email": "a@example.edu"})
    course.week("w1", {"a": "rrr"})
    course.enrol({"id": "42", "email": "a@example.edu"})
    assert not [each for each in make_again(course).notices if "left out" in each or "No longer" in each]


def test_a_follow_up_repays_each_of_its_sets_and_no_other(course):
    course.describe("{All: {weight: 100%, sets: [w1, w2, w3], drop: 1}}", WINS)
    for name, work in {"w1": "www", "w2": "rrw", "w3": "rrw"}.items():
        course.week(name, {"a": work, "b": "rrr"})
    follow(course, "w1", "w2")
    course.mark("again", {"a": "rrr"})
    grade = course.term().grades[0]
    assert grade.sets == {"w1": 50, "w2": Fraction(250, 3), "w3": Fraction(200, 3)}
    assert grade.total == 75


def test_the_printed_figures_leave_out_a_leaver(course):
    course.week("w1", {"a": "rrr", "b": "www"})
    course.enrol({"id": "a"})
    printed = CliRunner().invoke(term_command, [str(course.folder / "course.yaml")]).output
    assert printed.startswith("1 student. Mean 100%; totals run from 100% to 100%.")


@pytest.mark.parametrize(("counting", "before"), [("", "66.67%"), (", completion: 100%", "100%")])
def test_a_student_s_page_says_what_lateness_cost(course, counting, before):
    course.describe(f"{{All: {{weight: 100%, sets: [w1]{counting}}}}}")
    course.week("w1", {"a": "rrw", "b": "rrw"}, settings=LATE, times={"a": TOO_LATE, "b": ON_TIME})
    course.term()
    assert f"Handed in late: {before} before the penalty" in course.page("students/a.html")
    assert "66.67% in Set w1, before the late penalty" in course.page("students/a.html")
    assert "penalty" not in course.page("students/b.html")


def test_a_student_s_page_says_what_a_late_follow_up_cost(course):
    course.describe("{All: {weight: 100%, sets: [w1]}}", WINS)
    course.week("w1", {"a": "www", "b": "www"}, settings=LATE, times={"a": ON_TIME, "b": ON_TIME})
    follow(course, "w1", due=PAST)
    course.mark("again", {"a": "rrr", "b": "rrr"}, {"a": TOO_LATE, "b": ON_TIME})
    assert course.term().totals == {"a": 45, "b": 50}
    assert "Includes 45% won back. The follow-up was late: on time, it would have won back 50%." in course.page(
        "students/a.html"
    )
    assert "was late" not in course.page("students/b.html")


def printed_and_reported(course, name):
    printed = CliRunner().invoke(grade_command, [str(course.folder / name)]).output
    return printed, (course.folder / name / "results" / "report.html").read_text("utf-8")


def test_sheets_of_different_worth_are_summed_up_in_percentages(course):
    course.week("w1", {"a": "www rrr", "b": "www www"}, "double, triple")
    follow(course, "w1")
    course.hand_in("again", {"a": "rrr", "b": "rrr rrw"})
    printed, report = printed_and_reported(course, "again")
    assert "Mean 91.67% of a student's own; scores run from 83.33% to 100%." in printed
    assert "<dt>Mean</dt><dd>91.67% " in report


@pytest.mark.parametrize(
    ("settings", "is_open", "has_keys"),
    [
        (f"due: {FUTURE}", True, True),
        (f"due: {FUTURE}\nlate: {{penalty: 10%, closes: 2999-04-01 10:00}}", True, False),
        (f"due: {PAST}", False, False),
        ("", False, False),
    ],
)
def test_marking_before_the_deadline_says_so(course, settings, is_open, has_keys):
    course.make("w1", settings=settings)
    course.hand_in("w1", {"a": "rrw"})
    for text in printed_and_reported(course, "w1"):
        assert ("deadline has not passed" in text, "feedback holds keys" in text) == (is_open, has_keys)
