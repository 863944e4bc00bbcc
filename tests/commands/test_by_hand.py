"""Typing out a file that cannot be read. Everyone's keys are 9, 5 and 9/14, for 1, 1 and 2 points; 1d has 2 more."""

import pytest

import bayesquiz
from support.classes import write_quiz
from support.marked import PINNED, RIGHT, Course

PHOTO = b"\xff\xd8\xff a photograph"
ANSWERS = dict(zip(("1a", "1b", "1c"), RIGHT, strict=True))


def with_photo(course, name="IMG_7.jpg"):
    (course.set / "submissions").mkdir(exist_ok=True)
    (course.set / "submissions" / name).write_bytes(PHOTO)
    review = bayesquiz.open_set(course.set).review("ana")
    return review, review.items[0]


def standing(course, student="0042"):
    bayesquiz.grade(course.set, replace=True)
    return course.standing()[student]


def test_it_counts_keeps_its_share_and_comes_back_when_undone(tmp_path):
    course = Course(tmp_path)
    review, item = with_photo(course)
    review.mark_by_hand(item, "Ana Peña", points={"points 1": 4.5})
    assert (review.items, standing(course)) == ([], ("4.5", "graded"))
    assert course.rows("submissions.csv")[0]["outcome"] == "counted"
    write_quiz(course.folder, [PINNED.replace("}}", "}, points: 2}")], "")
    bayesquiz.make(course.folder / "quiz.yaml", out=course.set)
    assert standing(course) == ("1.5", "graded")
    review.undo()
    assert (len(review.items), standing(course)) == (1, ("", "missing"))


def test_marking_it_again_replaces_all_that_was_typed(tmp_path):
    course = Course(tmp_path)
    review, item = with_photo(course)
    review.mark_by_hand(item, "0042", answers=ANSWERS, points={"1d": 1})
    assert standing(course) == ("5", "graded")
    review.mark_by_hand(review.item(item.id), "0057", answers={"1a": "9"})
    assert (standing(course), standing(course, "0057")) == (("", "missing"), ("1", "graded"))


def test_a_late_photo_bears_its_penalty(tmp_path):
    roster = 'Student,ID,SIS User ID,Section\n"Peña, Ana",7001,0042,A\n'
    course = Course(tmp_path, roster, settings="due: 2021-01-08 17:00\ntimezone: UTC\nlate: {penalty: 50%}")
    review, item = with_photo(course, "penaana_LATE_7001_123456_IMG.jpg")
    review.mark_by_hand(item, "0042", answers=ANSWERS)
    assert standing(course) == ("2", "graded")


def test_other_work_fills_its_gaps_but_later_work_is_not_passed_over(tmp_path):
    course = Course(tmp_path)
    review, item = with_photo(course)
    review.mark_by_hand(item, "0042", answers={"1a": "8"})
    course.table({"0042": ("9", "5", "0.1")}, "set/submissions/answers.csv")
    assert standing(course)[1] == "review"
    review.marker.opened.refresh()
    review.mark_by_hand(review.item(item.id), "0042", answers={"1c": "9/14"})
    assert standing(course) == ("4", "graded")


def test_what_was_typed_out_before_a_reissue_waits_until_it_is_counted(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml", "coin.yaml"), settings="seed: fixed")
    review, item = with_photo(course)
    keys = review.marker.opened.sheet("0042").keys
    review.mark_by_hand(item, "0042", answers={label: key for label, key in keys.items() if label[1] != "d"})
    assert standing(course) == ("8", "graded")
    bayesquiz.make(tmp_path / "quiz.yaml", out=course.set, reissue="0042")
    review.marker.opened.refresh()
    assert [each.blank for each in review.items] == ["file: IMG_7.jpg"]
    review.settle(review.items[0], read_as="count")
    assert not any(each.is_file for each in review.items)
    assert review.entry("0042", "1a").typed == keys["1a"]


def test_a_coded_copy_must_be_named(tmp_path):
    course = Course(tmp_path)
    course.set = tmp_path / "coded"
    course.results = course.set / "results"
    bayesquiz.make(tmp_path / "quiz.yaml", roster=tmp_path / "roster.csv", out=course.set, copies=1)
    review, item = with_photo(course)
    with pytest.raises(bayesquiz.InputError, match="code of the `copy`"):
        review.mark_by_hand(item, "0042", answers=ANSWERS)
    review.mark_by_hand(item, "0042", answers=ANSWERS, copy=review.marker.opened.sheet_owners[0])
    assert standing(course) == ("4", "graded")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({}, "0 if they left it out"),
        ({"answers": ANSWERS, "points": {"points 1": 3}}, "not both"),
        ({"points": {"points 1": 7}}, "from 0 to 6"),
        ({"answers": {"2a": "1"}}, "no blank '2a'"),
    ],
)
def test_what_is_unclear_is_not_saved(tmp_path, typed, message):
    course = Course(tmp_path)
    review, item = with_photo(course)
    with pytest.raises(bayesquiz.InputError, match=message):
        review.mark_by_hand(item, "0042", **typed)
    assert review.history() == []


def test_a_decision_by_formula_is_in_the_history_of_those_who_fit_it(tmp_path):
    course = Course(tmp_path)
    course.decide(("*", "1c", "as if b / (a + b)", "", "2"))
    answers = course.table({"0042": ("9", "5", "5/14"), "0057": ("9", "5", "0.1")})
    review = bayesquiz.open_set(course.set, answers).review()
    assert [len(review.history(student)) for student in ("0042", "0057")] == [1, 0]


@pytest.mark.parametrize("way", ["points", "points in a photo", "assigned", "counted"])
def test_nothing_decided_about_an_old_sheet_marks_a_resit(tmp_path, way):
    course = Course(tmp_path, exercises=("coin.yaml",), settings="seed: fixed")
    review, photo = with_photo(course)

    def keys():
        return [bayesquiz.open_set(course.set).sheet("0042").keys[label] for label in ANSWERS]

    if way == "points in a photo":
        review.mark_by_hand(photo, "0042", points={"points 1": 1})
    else:
        review.settle(photo, read_as="ignore")
        course.table({"Annie" if way == "assigned" else "0042": keys()}, "set/submissions/first.csv")
        cells = {"points": ("points 1", "", "", "1"), "assigned": ("file: first.csv row 2", "", "0042")}
        course.decide(("0042", *cells.get(way, ("file: first.csv row 2", "", "count"))))
    assert standing(course) == ("1" if "points" in way else "4", "graded")
    bayesquiz.make(tmp_path / "quiz.yaml", out=course.set, reissue="0042")
    assert standing(course)[0] == ""
    course.table({"0042": keys()}, "set/submissions/resit.csv")
    assert standing(course)[0] == "4"


def test_points_for_a_photo_do_not_outrank_the_answers_that_replace_it(tmp_path):
    course = Course(tmp_path)
    review, item = with_photo(course)
    review.mark_by_hand(item, "0042", points={"points 1": 1})
    course.table({"0042": RIGHT}, "set/submissions/later.csv")
    assert standing(course) == ("4", "review")
    review.marker.opened.refresh()
    review.settle(review.items[0], read_as="count")
    assert standing(course) == ("4", "graded")


def test_count_late_can_be_saved_and_takes_the_later_of_two_readings(tmp_path):
    course = Course(tmp_path, settings="due: 2021-01-08 17:00\ntimezone: UTC\nlate: {penalty: 50%}")
    (course.set / "submissions").mkdir()
    (course.set / "submissions" / "form.csv").write_text("Timestamp,id,1a,1b\n1/7/2021 09:00,0042,9,5\n")
    review = bayesquiz.open_set(course.set).review()
    assert "count late" in [each.read_as for each in review.choices(review.items[0])]
    review.settle(review.items[0], read_as="count late")
    assert standing(course) == ("1", "graded")
