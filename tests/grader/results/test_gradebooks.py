import bayesquiz
from support.marked import COIN, RIGHT, ROSTER, Course

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Warm-up (1),Test (8802),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Peña, Ana",501,0042,ana,A,3,,60
"Ito, Ben",502,0057,ben,B,4,9,80
"""
MOODLE = "First name,Last name,Email address,Groups\nAna,Peña,ana@uni.example,\nBen,Ito,ben@uni.example,Lab\n"


def lines(course, system):
    return (course.results / f"gradebook-{system}.csv").read_text("utf-8-sig").splitlines()


def test_canvas_gets_its_own_columns_back_and_no_empty_score(tmp_path):
    course = Course(tmp_path, CANVAS)
    course.grade({"ana": RIGHT})
    assert lines(course, "canvas") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Test (8802)",
        "    Points Possible,,,,,6",
        '"Peña, Ana",501,0042,ana,A,4',
    ]


def test_moodle_gets_its_own_columns_back_and_a_real_zero(tmp_path):
    course = Course(tmp_path, MOODLE)
    course.grade({"ben@uni.example": ("1",)})
    assert lines(course, "moodle") == ["First name,Last name,Email address,Test", "Ben,Ito,ben@uni.example,0"]


def test_a_plain_roster_s_id_is_not_given_as_canvas_s_and_leavers_are_left_out(tmp_path):
    course = Course(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER.replace("0057,Ben Ito,ben@uni.example\n", ""), "utf-8")
    course.make(COIN)
    assert bayesquiz.grade(course.set, course.table({"0042": RIGHT, "0057": RIGHT})).scores["0057"] == 4
    assert lines(course, "canvas")[2:] == ["Ana Peña,,0042,ana@uni.example,,4"]
    assert lines(course, "moodle") == ["id,name,email,Test", "0042,Ana Peña,ana@uni.example,4"]
