from datetime import UTC, datetime

import pytest

from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.model import Assignment
from support.inbox import ANA, BEN, expect, held, outcomes, receive, saved, typed, zipped

OWN_TABLE = "blank,answer\n1a,1\n1b,2\n2a,3\n"
CANVAS = [
    Student("0042", "Núñez-Peña, Ana", identity={"ID": "57", "Section": "A"}),
    Student("0057", "O'Hara, Ben", identity={"ID": "902", "Section": "A"}),
]


@pytest.mark.parametrize("students", [CANVAS, [ANA, BEN]])
def test_a_canvas_download(tmp_path, students):
    files = {
        "núñezpeñaana_57_7001_set_1 (2).csv": OWN_TABLE,
        "núñezpeñaana_57_7002_working.pdf": b"%PDF-1.4",
        "oharaben_LATE_902_7003_answers-0057.json": saved("0057", "5"),
    }
    inbox = receive(tmp_path, {"submissions.zip": zipped(files)}, expect(students))
    assert (typed(inbox), inbox.problems) == ({"0042": ["1", "2", "3"], "0057": ["5", "", ""]}, [])
    assert [(each.origin, each.return_as, each.late) for each in inbox.counted.values()] == [
        ("canvas", "núñezpeñaana_57_7001_set_1 (2).csv", False),
        ("canvas", "oharaben_LATE_902_7003_answers-0057.json", True),
    ]


@pytest.mark.parametrize(
    ("name", "return_as"),
    [
        ("Ben OHara_8_assignsubmission_file/a.csv", "Ben OHara_8_assignsubmission_file/feedback.html"),
        ("Ben OHara_8_assignsubmission_file_/a.csv", "Ben OHara_8_assignsubmission_file_/feedback.html"),
        ("Ben OHara_8_assignsubmission_file_a.csv", "Ben OHara_8_assignsubmission_file_feedback.html"),
    ],
)
@pytest.mark.parametrize("in_zip", [True, False])
def test_a_moodle_download(tmp_path, name, return_as, in_zip):
    inbox = receive(tmp_path, {"all.zip": zipped({name: OWN_TABLE})} if in_zip else {name: OWN_TABLE})
    assert (inbox.counted["0057"].origin, inbox.counted["0057"].return_as) == ("moodle", return_as)


def test_the_grading_worksheet_tells_namesakes_apart_and_gives_the_time(tmp_path):
    students = [Student("1", "Li Wei", "a@x.org"), Student("2", "Li Wei", "b@x.org"), Student("3", "Jo Ito", "c@x.org")]
    download = {"all.zip": zipped({"Li Wei_8_assignsubmission_file/a.csv": OWN_TABLE})}
    assert held(receive(tmp_path, download, expect(students))) == [
        ("all.zip/Li Wei_8_assignsubmission_file/a.csv row 2", "")
    ]
    worksheet = (
        "Identifier,Full name,Email address,Status,Grade,Last modified (submission)\n"
        "Participant 7,Li Wei,a@x.org,No submission,,-\n"
        'Participant 8,Li Wei,b@x.org,Submitted,,"Saturday, 16 January 2027, 6:05 PM"\n'
        'Participant 9,Jo Ito,c@x.org,Submitted,,"Friday, 8 January 2027, 6:05 PM"\n'
    )
    inbox = receive(tmp_path, download | {"w.csv": worksheet}, expect(students, datetime(2027, 1, 10, tzinfo=UTC)))
    assert [(key, each.late) for key, each in inbox.counted.items()] == [("2", True)]
    assert held(inbox) == [("w.csv row 4", "3")]


def test_another_assignments_participant_numbers_are_not_believed(tmp_path):
    students = [Student("1", "Li Wei", aliases=("Participant 8",)), Student("2", "Jo Ito", aliases=("Participant 9",))]
    inbox = receive(tmp_path, {"Jo Ito_8_assignsubmission_file/a.csv": OWN_TABLE}, expect(students))
    assert list(inbox.counted) == ["2"]


@pytest.mark.parametrize(
    ("name", "content", "holds"),
    [
        ("Ben OHara_8_assignsubmission_file/a.json", saved("0042", "x", at="2027-02-01T00:00:00Z"), "0057"),
        ("Zed Quill_9_assignsubmission_file/a.json", saved("0042", "x", at="2027-02-01T00:00:00Z"), "0042"),
        ("f.csv", "Timestamp,Email,Student ID,1a\n2027-02-01 9:00,bohara@uni.example,0042,x\n", "0057"),
        ("f.csv", "Timestamp,Email,Student ID,1a\n2027-02-01 9:00,zed@uni.example,0042,x\n", "0042"),
        ("f.csv", "Timestamp,Email,Student ID,1a\n2027-02-01 9:00,zed@mail.example,0042,x\n", "0042"),
        ("f.csv", "Timestamp,id,name,1a\n2027-02-01 9:00,0057,Ana Núñez-Peña,x\n", "0057"),
        ("f.csv", "id,1a\n9999,x\n", ""),
        ("f.csv", "id,1a\n,x\n", ""),
        ("answers-42.csv", OWN_TABLE, ""),
    ],
)
def test_a_doubtful_sender_never_overwrites_anyone(tmp_path, name, content, holds):
    inbox = receive(tmp_path, {"nunezpenaana_901_7001_a.json": saved("0042", "own"), name: content})
    assert typed(inbox) == {"0042": ["own", "", ""]}
    assert [problem.student for problem in inbox.problems] == [holds]


def test_a_personal_email_a_nickname_or_a_mistyped_id_alone_is_no_obstacle(tmp_path):
    form = "Email,Student ID,1a\nana@mail.example,42,1\nbohara@uni.example,0075,2\n"
    inbox = receive(tmp_path, {"f.csv": form, "Minnie Cho_4_assignsubmission_file/a.json": saved("0113", "3")})
    assert (list(inbox.counted), inbox.problems) == (["0042", "0057", "0113"], [])


def test_two_accounts_claiming_one_id_on_a_roster_of_ids(tmp_path):
    form = "Timestamp,Email,id,1a\n2027-01-08 9:00,a@x.org,1,1\n2027-01-08 10:00,b@x.org,1,2\n"
    inbox = receive(tmp_path, {"f.csv": form}, expect([Student("1"), Student("2")]))
    assert (inbox.counted, len(inbox.problems)) == ({}, 2)


def test_a_class_table_named_like_a_canvas_file(tmp_path):
    inbox = receive(tmp_path, {"export_20270108_140512_final.csv": "id,1a\n42,1\n57,2\n"})
    assert (list(inbox.counted), inbox.problems) == (["0042", "0057"], [])


def test_a_photo_with_no_answers_holds_its_student(tmp_path):
    inbox = receive(tmp_path, {"all.zip": zipped({"oharaben_902_7003_IMG_1.jpg": b"\xff\xd8\xff"})})
    assert held(inbox) == [("all.zip/oharaben_902_7003_IMG_1.jpg", "0057")]


def sheets(inbox):
    return {student: submission.sheet_owner for student, submission in inbox.counted.items()}


def test_coded_copies_with_a_roster(tmp_path):
    table = "id,sheet,1a\n42,k7 qm,1\n57,,2\n113,ZZZZ,3\n,B2XD,4\n"
    inbox = receive(tmp_path, {"a.csv": table}, expect(codes=["K7QM", "B2XD"]))
    assert sheets(inbox) == {"0042": "K7QM"}
    assert held(inbox) == [("a.csv row 3", "0057"), ("a.csv row 4", "0113"), ("a.csv row 5", "")]
    inbox = receive(tmp_path, {"a.json": saved("B2XD", "9", name="bohara")}, expect(codes=["K7QM", "B2XD"]))
    assert sheets(inbox) == {"0057": "B2XD"}


def test_coded_copies_with_no_roster(tmp_path):
    files = {
        "a.csv": "student,sheet,1a,1b,2a\n42,K7QM,1,,\nJo Ito,K7QM,2,,\n,B2XD,3,,\nc3pf,,4,,\n",
        "b.json": saved("K7QM", "1", name="0042"),
    }
    inbox = receive(tmp_path, files, expect([], codes=["K7QM", "B2XD", "C3PF"]))
    assert sheets(inbox) == {"0042": "K7QM", "Jo Ito": "K7QM", "B2XD": "B2XD", "C3PF": "C3PF"}
    assert (outcomes(inbox)["b.json"], inbox.problems) == ("counted", [])


@pytest.mark.parametrize("name", ["form.csv", "form (1).csv"])
def test_a_decision_follows_its_row_into_a_sorted_or_renamed_table(tmp_path, name):
    before = receive(tmp_path, {"form.csv": "id,1a\n24,9\n75,7\n113,5\n"})
    assigned = {
        each.source: Assignment(who, each.content) for each, who in zip(before.problems, ["42", "57"], strict=True)
    }
    after = receive(tmp_path, {name: "id,1a\n113,5\n24,9\n75,7\n"}, assigned=assigned)
    assert {student: row[0] for student, row in typed(after).items()} == {"0042": "9", "0057": "7", "0113": "5"}
    changed = receive(tmp_path, {name: "id,1a\n113,5\n24,8\n75,7\n"}, assigned=assigned)
    assert (list(changed.counted), held(changed)) == (["0057", "0113"], [(f"{name} row 3", "")])
