"""A course system's download is fetched again for late work, so most of it comes twice. The keys are 9, 5 and 9/14."""

import pytest

import bayesquiz
from support.inbox import put, zipped
from support.marked import RIGHT, Course

ROSTER = 'Student,ID,SIS User ID,Section\n"Peña, Ana",7001,0042,A\n"Ito, Ben",7002,0057,A\n"Min, Cho",7003,0113,A\n'
ALL_RIGHT = "1a: 9\n1b: 5\n1c: 9/14\n"
FIRST = {
    "penaana_7001_550011_IMG.jpg": b"\xff\xd8\xff a photograph",
    "itoben_7002_550012_work.txt": ALL_RIGHT,
    "doejo_9999_550013_work.txt": "1a: 9\n",
}
WAYS_TO_COME_AGAIN = {
    "beside the first": (["submissions.zip", "submissions (1).zip"], None),
    "under the same name": (["submissions.zip", "same-name-2/submissions.zip"], None),
    "in place of the first": (["week 1.zip"], "submissions.zip"),
}


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path, ROSTER)
    put(course.set / "submissions", {"submissions.zip": zipped(FIRST)})
    return course


@pytest.fixture(params=WAYS_TO_COME_AGAIN)
def download_again(request, course):
    def download():
        names, removed = WAYS_TO_COME_AGAIN[request.param]
        put(course.set / "submissions", {names[-1]: zipped(FIRST | {"mincho_7003_550014_late.txt": "1b: 5\n"})})
        if removed:
            (course.set / "submissions" / removed).unlink()
        return review_of(course)

    return download


def review_of(course):
    return bayesquiz.open_set(course.set).review("ana")


def item_for(review, ending):
    [item] = [each for each in review.items if each.blank.endswith(ending)]
    return item


def sent_by(review, student):
    [sent] = review.received(student)
    return review.item(sent.item)


def test_a_file_that_waits_is_one_item_however_often_it_came(download_again):
    names = sorted(item.blank.rpartition("/")[2] for item in download_again().items)
    assert names == ["doejo_9999_550013_work.txt", "penaana_7001_550011_IMG.jpg"]


def test_every_kind_of_decision_about_a_file_outlasts_it(course, download_again):
    review = review_of(course)
    review.mark_by_hand(item_for(review, ".jpg"), "0042", answers={"1a": "9"}, points={"1d": 2})
    review.settle(sent_by(review, "0057"), read_as="ignore")
    review.settle(item_for(review, "550013_work.txt"), read_as="ignore")
    assert download_again().items == []
    graded = bayesquiz.grade(course.set)
    assert graded.scores == {"0042": 3, "0057": None, "0113": 1}
    assert not [notice for notice in graded.notices if "decision" in notice]


def test_a_decision_can_still_be_seen_and_changed(course, download_again):
    review = review_of(course)
    review.mark_by_hand(item_for(review, ".jpg"), "0042", answers={"1a": "9"}, points={"1d": 2})
    review = download_again()
    photo = sent_by(review, "0042")
    assert len(review.decisions_on(photo)) == 2
    review.mark_by_hand(photo, "0042", answers={"1c": "9/14"})
    graded = bayesquiz.grade(course.set)
    assert (graded.scores["0042"], graded.to_review) == (2, 1)
    assert [each.state for each in review.history("0042")].count("stands") == 1


def test_other_work_from_a_student_whose_file_was_left_out_counts(course):
    review = review_of(course)
    review.settle(sent_by(review, "0057"), read_as="ignore")
    put(course.set / "submissions", {"submissions (1).zip": zipped({"itoben_7002_550015_work.txt": "1a: 9\n"})})
    assert bayesquiz.grade(course.set).scores["0057"] == 1


def test_a_decision_never_passes_to_a_classmate_with_the_same_answers(course):
    review = review_of(course)
    review.settle(sent_by(review, "0057"), read_as="ignore")
    (course.set / "submissions" / "submissions.zip").unlink()
    put(course.set / "submissions", {"late.zip": zipped({"mincho_7003_550014_work.txt": ALL_RIGHT})})
    assert bayesquiz.grade(course.set).scores["0113"] == 4


def test_equal_files_that_name_nobody_are_an_item_each(tmp_path):
    course = Course(tmp_path)
    put(course.set / "submissions", {f"{name}/week 1/work.txt": ALL_RIGHT for name in ("Bobby", "Sue")})
    assert len(review_of(course).items) == 2


@pytest.mark.parametrize("again", ["same-name-2/photos.zip", "more photos.zip"])
def test_a_photo_that_names_nobody_keeps_its_marks(tmp_path, again):
    course, photo = Course(tmp_path), {"IMG_7.jpg": b"\xff\xd8\xff a photograph"}
    put(course.set / "submissions", {"photos.zip": zipped(photo)})
    review = review_of(course)
    review.mark_by_hand(review.items[0], "0042", points={"points 1": 5})
    put(course.set / "submissions", {again: zipped(photo | {"IMG_8.jpg": b"\xff\xd8\xff another"})})
    assert [item.blank.rpartition("/")[2] for item in review_of(course).items] == ["IMG_8.jpg"]
    assert bayesquiz.grade(course.set).scores["0042"] == 5


def test_rows_of_a_form_s_second_export_keep_their_decisions(tmp_path):
    course = Course(tmp_path)
    (course.set / "submissions").mkdir()
    rows = {"0042": RIGHT, "0075": ("9", "5", "0.1")}
    course.table(rows, "set/submissions/form.csv")
    review = review_of(course)
    review.settle(review.items[0], read_as="0057")
    review.settle(sent_by(review, "0042"), read_as="ignore")
    course.table({"0113": ("9", "1", "0.1")} | rows, "set/submissions/form (1).csv")
    graded = bayesquiz.grade(course.set)
    assert (graded.scores, graded.to_review) == ({"0042": None, "0057": 2, "0113": 1}, 0)


@pytest.mark.parametrize("name", ["old.csv", "old.csv row 2"])
def test_ignoring_a_name_leaves_the_same_work_elsewhere_to_count(tmp_path, name):
    course = Course(tmp_path)
    (course.set / "submissions").mkdir()
    for table in ("new.csv", "old.csv"):
        course.table({"0042": RIGHT}, f"set/submissions/{table}")
    course.decide(("", f"file: {name}", "", "ignore"))
    assert bayesquiz.grade(course.set).scores["0042"] == 4


def test_equal_cells_under_other_headings_are_other_answers(tmp_path):
    course = Course(tmp_path)
    put(course.set / "submissions", {"a.csv": "id,1a\n0042,9\n", "b.csv": "id,1b\n0042,9\n"})
    bayesquiz.grade(course.set)
    assert [row["typed"] for row in course.rows("answers.csv") if row["student"] == "0042"][:2] == ["9", "9"]


def test_a_student_who_sent_a_loose_file_and_has_no_email_is_named(course):
    put(course.set / "submissions", {"0113.txt": ALL_RIGHT})
    [notice] = [each for each in bayesquiz.grade(course.set).notices if each.kind == "feedback"]
    assert notice.startswith("No upload can return feedback to 0113,")


def test_taking_back_a_decision_about_a_file_that_moved_is_no_loss_of_work(course, download_again):
    review = review_of(course)
    review.mark_by_hand(item_for(review, ".jpg"), "0042", points={"points 1": 5})
    review = download_again()
    assert bayesquiz.grade(course.set).scores["0042"] == 5
    review.undo()
    assert bayesquiz.grade(course.set).scores["0042"] is None


def test_undoing_an_assignment_is_no_loss_of_work(tmp_path):
    course = Course(tmp_path)
    put(course.set / "submissions", {"Bobby.txt": ALL_RIGHT})
    review = review_of(course)
    review.settle(review.items[0], read_as="0057")
    assert bayesquiz.grade(course.set).scores["0057"] == 4
    review.undo()
    assert bayesquiz.grade(course.set).scores["0057"] is None


def test_later_work_does_not_replace_what_a_marker_chose_unasked(tmp_path):
    course = Course(tmp_path)
    rows = ("2027-01-01 09:00,ana@uni.example,9,5", "2027-01-02 09:00,ana@uni.example,1,1")
    put(course.set / "submissions", {"form.csv": "\n".join(("Timestamp,Email Address,1a,1b", *rows))})
    course.decide(("0042", "file: form.csv row 2", "", "count"))
    review = review_of(course)
    assert "which a decision says counts" in item_for(review, "row 3").cause
    assert bayesquiz.grade(course.set).scores["0042"] == 2
    review.settle(review.items[0], read_as="ignore")
    assert (bayesquiz.grade(course.set).scores["0042"], review.items) == (2, [])
