"""Points that people gave keep their share when the quiz's points change. The exercise starts at 6, and 1d at 2."""

import pytest

import bayesquiz
from support.classes import write_quiz, write_rows
from support.marked import RIGHT, Course


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    (course.set / "submissions").mkdir()
    course.table({"0042": (*RIGHT, "Heads."), "0057": (*RIGHT, "Data.")}, "set/submissions/answers.csv")
    return course


def make_worth(course, points):
    write_quiz(course.folder, [f"{{template: coin.yaml, with: {{heads: 6, tails: 2}}, points: {points}}}"], "")
    return bayesquiz.make(course.folder / "quiz.yaml", out=course.set).notices


def scores(course, *given):
    graded = bayesquiz.grade(course.set, *given, replace=True)
    return [graded.scores[student] for student in ("0042", "0057", "0113")]


def test_a_marker_s_points_and_comments_keep_their_share(course):
    review = bayesquiz.open_set(course.set).review("ana")
    review.settle(review.entry("0042", "1d"), points="1,5")
    review.settle(review.entry("0057", "1d"), comments=[review.comments("1d").add("Vague.", "-1")])
    review.settle(review.entry("0113", "points 1"), points=5)
    assert "Exercise 1 is now worth 12 points, not 6" in " ".join(make_worth(course, 12))
    assert scores(course) == [11, 10, 10]
    make_worth(course, 3)
    assert scores(course) == [2.75, 2.5, 2.5]
    review = bayesquiz.open_set(course.set).review("ben")
    assert [each.points for each in review.comments("1d").all()] == ["-0.5"]
    (given,) = review.history("0113")
    review.withdraw(given.id)
    make_worth(course, 1)
    assert scores(course)[2] is None
    review.restore(given.id)
    make_worth(course, 6)
    assert scores(course) == [5.5, 5, 5]


def test_points_typed_for_the_old_worth_are_not_saved_under_the_new(course):
    review = bayesquiz.open_set(course.set).review("ana")
    seen = review.entry("0042", "1d")
    make_worth(course, 12)
    with pytest.raises(bayesquiz.InputError, match="changed while you were looking"):
        review.settle(seen, points=2)


def test_rows_that_do_not_say_are_out_of_what_make_found(course):
    rows = [("0042", "1d", "", "", "1.50"), ("0057", "1d", "", "", "50%")]
    course.decide(*rows, ("0113", "points 1", "", "", "9"))
    make_worth(course, 12)
    assert scores(course) == [11, 10, 9]
    course.decide(("42", "1d", "", "", "1.5"), ("0057", "1d", "", "", "1"), ("0113", "points 1", "", "", "9"))
    assert scores(course) == [11, 9, 9]
    make_worth(course, 3)
    assert scores(course) == [2.75, 2.25, 2.25]


def test_a_review_table_that_comes_back_after_the_change(course):
    scores(course)
    rows = course.rows("review.csv")
    make_worth(course, 12)
    write_rows(course.decisions / "ana.csv", [row | {"points": "1"} for row in rows])
    assert scores(course)[:2] == [10, 10]
    write_rows(course.decisions / "ana.csv", [row | {"points": "3"} for row in rows])
    with pytest.raises(bayesquiz.InputError, match="If they are out of 4, put that under out_of"):
        scores(course)


def test_an_out_of_that_the_record_does_not_know_changes_nothing(course):
    row = {"student": "0113", "blank": "points 1", "typed": "", "read_as": "", "points": "2", "out_of": "3"}
    write_rows(course.decisions / "old.csv", [row])
    assert scores(course)[2] == 2
    make_worth(course, 12)
    assert scores(course)[2] == 4


@pytest.mark.parametrize(
    ("heading", "standing"),
    [("points 1 (of 6)", ("5", "graded")), ("Exercise 1 points /12", ("2.5", "graded")), ("points 1", ("0", "review"))],
)
def test_a_table_of_points_goes_by_its_heading(course, heading, standing):
    table = write_rows(course.set / "private" / "paper.csv", [{"student": "0113", heading: "2.5"}])
    make_worth(course, 12)
    scores(course, table)
    assert course.standing()["0113"] == standing
