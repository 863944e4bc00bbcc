import pickle
from fractions import Fraction

import pytest

import bayesquiz
from bayesquiz import InputError
from support.classes import make_set, read_csv
from support.marked import RIGHT, Course

ANSWERS = {"0042": (*RIGHT, "More heads."), "0057": ("9", "11 or so?", "9/20")}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def opened(course):
    return bayesquiz.open_set(course.set, course.table(ANSWERS))


def files(course):
    return {path: path.read_bytes() for path in course.set.rglob("*") if path.is_file()}


def test_a_set_answers_questions_and_writes_nothing(course, opened):
    before = files(course)
    assert [student.name for student in opened.students] == ["Ana Peña", "Ben Ito", "Cho Min"]
    sheet = opened.sheet("ana@uni.example")
    assert sheet.keys == {"1a": "9", "1b": "5", "1c": "9/14", "1d": "Because of the 6 heads."}
    assert sheet.owner == "0042" and "6 heads and 2 tails" in sheet.questions[0]
    assert [(each.score, each.status) for each in opened.grades] == [(4, "review"), (1, "review"), (None, "missing")]
    assert [(mark.verdict, mark.points, mark.out_of) for mark in opened.marks("57")[:2]] == [
        ("right", 1, 1),
        ("review", 0, 1),
    ]
    assert [(item.student, item.blank, item.key) for item in opened.waiting] == [
        ("0057", "1b", "5"),
        ("0042", "1d", "Because of the 6 heads."),
    ]
    assert (opened.out_of, opened.marks("0113"), type(opened.marks("0042")[0].points)) == (6, [], Fraction)
    assert files(course) == before


def test_a_decision_counts_at_once_and_for_the_next_run_of_grade(course, opened):
    opened.decide("Ben Ito", "1b", read_as="11")
    opened.decide("0042", "1d", points=2)
    opened.decide("0042", "1d", points=Fraction(3, 2), note="=Say why.")
    assert (opened.waiting, [each.score for each in opened.grades]) == ([], [Fraction(11, 2), 3, None])
    assert course.grade(ANSWERS).grades == opened.grades
    assert "=Say why." in course.page("0042")
    assert [row["blank"] for row in read_csv(course.decisions / "decisions.csv")] == ["1b", "withdrawn: 1d", "1d"]


def test_a_decision_lapses_when_the_entry_changes(course, opened):
    opened.decide("0057", "1b", points=1)
    [notice] = course.grade(ANSWERS | {"0057": ("9", "7")}).notices
    assert (notice.kind, notice.student, "has lapsed" in notice.text) == ("decision", "0057", True)
    assert pickle.loads(pickle.dumps(notice)).student == "0057"


def test_two_markers_who_differ_send_the_entry_back(opened):
    opened.decide("0042", "1d", points=2, marker="ana")
    opened.decide("0042", "1d", points=1, marker="../ben")
    assert "Decisions disagree" in opened.waiting[-1].cause and "ben.csv" in opened.waiting[-1].cause


def test_a_file_can_be_assigned(course):
    opened = bayesquiz.open_set(course.set, course.table({"nobody": RIGHT}))
    [item] = opened.waiting
    opened.decide(item.student, item.blank, read_as="0113")
    assert opened.grades[2].score == 4


@pytest.mark.parametrize(
    ("student", "blank", "decision", "cause"),
    [
        ("0042", "1d", {"points": 3}, "from 0 to 2"),
        ("0042", "7q", {"points": 1}, "no blank"),
        ("0043", "1d", {"points": 1}, "not one student"),
        ("0042", "1d", {}, "needs `read_as`"),
    ],
)
def test_a_bad_decision_is_not_saved(course, opened, student, blank, decision, cause):
    with pytest.raises(InputError, match=cause):
        opened.decide(student, blank, **decision)
    assert list(course.decisions.iterdir()) == []


def test_a_marker_s_own_columns_are_never_overwritten(course, opened):
    theirs = "student,blank,typed,read_as,points,note,second marker\n0042,1d,,,2,,Ben\n"
    (course.decisions / "ana.csv").write_text(theirs)
    opened.decide("0057", "1b", read_as="11", marker="ana")
    assert [row["second marker"] for row in read_csv(course.decisions / "ana.csv")] == ["Ben", ""]
    (course.decisions / "ana.csv").write_text(f"Week 1\n{theirs}")
    with pytest.raises(InputError, match="would be lost"):
        opened.decide("0057", "1b", read_as="11", marker="ana")
    assert (course.decisions / "ana.csv").read_text() == f"Week 1\n{theirs}"


def test_a_set_alone_is_marked_from_its_own_submissions_and_never_from_none(course):
    course.grade(ANSWERS)
    with pytest.raises(InputError, match="kept elsewhere"):
        bayesquiz.open_set(course.set).marks("0042")
    (course.set / "submissions").mkdir()
    course.table(ANSWERS, "set/submissions/answers.csv")
    assert bayesquiz.open_set(course.set).grades[0].score == 4


def test_progress_goes_to_the_caller(tmp_path):
    heard = []
    make_set(tmp_path, ["beta-posterior"], 2, progress=lambda *report: heard.append(report))
    assert [report[1:] for report in heard if report[0] == "Writing sheets"] == [(0, 2), (1, 2), (2, 2)]


def test_errors_name_arguments_and_not_flags(course):
    with pytest.raises(InputError) as raised:
        bayesquiz.make(course.folder / "quiz.yaml", out=course.set, accept_old=True)
    assert (str(raised.value), raised.value.options) == (
        "`accept_old` goes with `keep_numbers`",
        ("accept_old", "keep_numbers"),
    )


def test_a_reading_that_cannot_be_read_is_not_saved(course, opened):
    before = files(course)
    with pytest.raises(InputError, match="not saved"):
        opened.decide("0042", "1a", read_as="banana")
    assert files(course) == before
    opened.decide(42, "1a", read_as="blank")
    assert opened.marks(42)[0].verdict == "blank"
