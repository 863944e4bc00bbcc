from datetime import UTC, datetime

import pytest

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.tables import write_workbook


@pytest.fixture
def roster(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return read


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("id\n0042\n0057\n", ["0042", "0057"]),
        ("0042\n0057\n", ["0042", "0057"]),
        ("Pupil\n0042\n0057\n", ["0042", "0057"]),
        ("Ana Peña\nBen Ito\n", ["Ana Peña", "Ben Ito"]),
        ("Name\nPeña, Ana\nIto, Ben\n", ["Peña, Ana", "Ito, Ben"]),
        ("Students\n\nStudent No.;Full Name;Lab\n0042;Ana;A\n;;\n0057;Ben;B\n", ["0042", "0057"]),
        ("Student,Student ID\nAna Peña,0042\nBen Ito,0057\n", ["0042", "0057"]),
        ("id,login,email,name\n1,a,a@x.org,A\n,b,b@x.org,B\n,,c@x.org,C\n,,,D\n", ["1", "b", "c@x.org", "D"]),
        ('id,name\n="0042",Ana\n', ["0042"]),
        ("id,name\n=1+1,<script>\n../x,B\n", ["=1+1", "../x"]),
    ],
)
def test_plain_lists(roster, text, ids):
    assert [student.id for student in roster(text).students] == ids


def test_a_canvas_export_keeps_what_its_import_needs(roster):
    read = roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 2 (77),Final Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,8.00,(read only)\n"
        '"Peña, Ana",901,0042,apena,S1,,\n"Ito, Ben",902,,bito,S1,,\n'
        f'"Student, Test",903,,{"ab" * 20},S1,,\n'
    )
    ana, ben = read.students
    assert (read.system, read.assignments) == ("canvas", ("Quiz 2 (77)",))
    assert (ana.id, ana.name, ana.login, ana.aliases, ben.id) == ("0042", "Peña, Ana", "apena", ("901",), "bito")
    assert list(ana.identity.values()) == ["Peña, Ana", "901", "0042", "apena", "S1"]
    assert "test student" in read.notices[0]


def test_a_plain_list_with_a_section_is_not_canvas(roster):
    read = roster("id,student,section\n0042,Ana Peña,A\n")
    assert (read.system, read.students[0].id, read.students[0].name) == ("plain", "0042", "Ana Peña")


def test_moodle_participants(roster):
    read = roster('"First name","Last name","Email address",Groups\nAna,Peña,a@x.org,"A, B"\n')
    assert (read.system, read.students[0].id, read.students[0].name) == ("moodle", "a@x.org", "Ana Peña")


def test_own_deadlines(roster):
    first, second = roster("id,due\n1,2027-01-15 17:00Z\n2,\n").students
    assert (first.due, second.due) == (datetime(2027, 1, 15, 17, tzinfo=UTC), None)


def test_every_worksheet_is_considered(tmp_path):
    sheets = {"Read me": (["Hello"], []), "A": (["id"], [["1"]]), "B": (["id"], [["2"]])}
    write_workbook(tmp_path / "r.xlsx", sheets)
    read = read_roster(tmp_path / "r.xlsx")
    assert [student.id for student in read.students] == ["1", "2"]
    assert "'Read me'" in read.notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n0042,A\n7,B\n42,C\n", r":4: '42' is listed twice \(also on line 2, as '0042'\)"),
        ("id,name,lab\n1,A,x\n,,y\n", ":3: has no id"),
        ("id,name\n1,Peña, Ana\n", ":2: has more cells"),
        ("id,name\n1.23E+11,A\n", ":2: a spreadsheet has turned"),
        ("id,due\n1,soon\n", ":2: due: cannot read"),
        ("id,due\n1,1/8/2027\n", ":2: due: .* could be"),
        ("0042,Ana\n0057,Ben\n", ":1: has no column headed"),
        ("id,name\n", "lists no students"),
        ("", "lists no students"),
    ],
)
def test_faults_give_their_line(roster, text, message):
    with pytest.raises(InputError, match=message):
        roster(text)
