from datetime import UTC, datetime

import pytest

import bayesquiz
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.submissions.model import Assignment
from support.inbox import expect, held, put, receive, saved, typed, zipped
from support.marked import RIGHT, Course

DUE = datetime(2027, 1, 8, 17, tzinfo=UTC)
LINE, LINES = saved("0057", "1", "2", "3"), "1a: 1\n1b: 2\n2a: 3\n"
RECEIPT = (
    "Name: Ben (bohara)\r\n\r\nSubmission Field:\r\n{}\r\n\r\nComments:\r\n1a: I guessed.\r\n\r\nFiles:\r\nNone\r\n"
)
BLACKBOARD, SAKAI = "Set_2_bohara_attempt_2027-01-09-08-00-00", "Set 2/O'Hara, Ben(bohara)/"
DOWNLOADS = {
    "blackboard": {f"{BLACKBOARD}_a.json": LINE, f"{BLACKBOARD}.txt": RECEIPT.format("No text.").replace("1a: ", "")},
    "blackboard text": {f"{BLACKBOARD}.txt": RECEIPT.format("<p>1a: 1</p><p>1b: 2</p><p>2a: 3</p>")},
    "brightspace": {"31-77 - Ben O'Hara - Jan 9, 2027 800 AM/a.txt": LINES, "index.html": "<p>Ben</p>"},
    "brightspace flat": {"31-77 - Ben O'Hara - 9 January 2027 0800 - a - b.json": LINE},
    "sakai": {
        f"{SAKAI}O'Hara, Ben(bohara)_submissionText.html": "<p>1a: 1<br>1b: 2<br>2a: 3</p>",
        f"{SAKAI}timestamp.txt": "20270109080000123",
        f"{SAKAI}comments.txt": "",
        "Set 2/Seo, Cho(mscho)/comments.txt": "",
        "Set 2/Seo, Cho(mscho)/Seo, Cho(mscho)_submissionText.html": "",
        "Set 2/grades.csv": "Display ID,ID,Last Name,First Name,grade\nbohara,bohara,O'Hara,Ben,\n",
    },
    "ilias": {
        "Blatt/Abgaben/OHara_Ben_bohara_4711/a.txt": LINES,
        "Blatt/Blatt.csv": "Nachname,Vorname,Benutzername,Datum der letzten Abgabe\n"
        "O'Hara,Ben,bohara,2027-01-09 08:00:00\n",
    },
    "moodle in dutch": {
        "Ben OHara_9_assignsubmission_file/a.json": LINE,
        "c.csv": "Week 2\nIdentificatie,Volledige naam,Mailadres,Toestand,Cijfer,Maximum,Laatst gewijzigd,Beoordeeld\n"
        'Deelnemer 9,Ben O\'Hara,bohara@uni.example,Ingestuurd,,"3,00","zaterdag, 9 januari 2027, 08:00",-\n',
    },
    "a form in korean": {
        "f.csv": "번호,제출 시각,학번,1a,1a [점수],1b,2a\n1,2027. 1. 9 오전 8:00:00,0057,1,0 / 1,2,3\n"
    },
}


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_download_gives_its_sender_and_time_and_no_receipt_needs_a_person(tmp_path, name):
    inbox = receive(tmp_path, {"all.zip": zipped(DOWNLOADS[name])}, expect(due=DUE))
    assert (typed(inbox), inbox.problems) == ({"0057": ["1", "2", "3"]}, [])
    assert (inbox.counted["0057"].time, inbox.counted["0057"].late) == (datetime(2027, 1, 9, 8, tzinfo=UTC), True)


@pytest.mark.parametrize(
    "place", [f"{BLACKBOARD}_", SAKAI, "OHara_Ben_bohara_4711/", "31-77 - Ben O'Hara - Jan 9, 2027 800 AM/"]
)
def test_a_classmates_answers_from_ones_own_account_wait(tmp_path, place):
    inbox = receive(tmp_path, {f"{place}a.json": saved("0042", "1")})
    assert (inbox.counted, held(inbox)) == ({}, [("a.json" if place.endswith("/") else f"{place}a.json", "0057")])


@pytest.mark.parametrize("folder", ["bayes_week_one_2027", "Stats, week(1)"])
def test_a_teachers_folder_is_no_account(tmp_path, folder):
    inbox = receive(tmp_path, {f"{folder}/a.json": LINE})
    assert (inbox.counted["0057"].origin, inbox.problems) == (None, [])


ROSTERS = {
    "blackboard": "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\t"
    "Test [Total Pts: 6 Score] |81\n"
    "Ito\tBen\tben\t0057\t2027-01-04 09:00:00\tYes\t\nRao_PreviewUser\tDev\tdev_previewuser\t\t\tYes\t\n",
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,Test Points Grade <Numeric MaxPoints:6>,"
    "End-of-Line Indicator\n"
    "#0057,#ben,Ito,Ben,,#\n",
    "sakai": "Set 2,Points\n\nDisplay ID,ID,Last Name,First Name,grade\n0057,ben,Ito,Ben,\n",
    "webwork": "# Field order: student_id,last_name,first_name,status,comment,section,recitation,"
    "email_address,user_id\n"
    "0057,Ito,Ben,C,,,,,ben\n0058,Rao,Dev,D,,,,,dev\n",
}


@pytest.mark.parametrize("system", ROSTERS)
def test_a_systems_roster(tmp_path, system):
    roster = read_roster(*put(tmp_path, {"r.xls": ROSTERS[system].encode("utf-16")}))
    assert (roster.system, [(each.id, each.name, each.login) for each in roster.students]) == (
        system,
        [("0057", "Ben Ito", "ben")],
    )


@pytest.mark.parametrize(
    ("text", "student"),
    [
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,Jan 5\nPoints,,,10\nIto,Ben,b@x.org,9\n",
            ("b@x.org", "Ben Ito"),
        ),
        ("Imię,Nazwisko,Numer albumu,Poczta,Grupy\nBen,Ito,20057,b@x.org,A\n", ("20057", "Ben Ito")),
        ("Nombre,Apellido(s),Dirección de correo\nAnabel,Ana,b@x.org\n", ("b@x.org", "Anabel Ana")),
    ],
)
def test_rows_and_columns_are_known_by_what_they_hold(tmp_path, text, student):
    assert [(each.id, each.name) for each in read_roster(*put(tmp_path, {"r.csv": text})).students] == [student]


@pytest.mark.parametrize(("encoding", "notices"), [("cp1250", 1), ("utf-8", 0), ("utf-16", 0)])
def test_a_roster_that_is_not_unicode_shows_how_a_name_was_read(tmp_path, encoding, notices):
    roster = read_roster(*put(tmp_path, {"r.csv": "id,name\n1,Paweł\n".encode(encoding)}))
    assert ["'Pawe³'" in each and "UTF-8" in each for each in roster.notices] == [True] * notices


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        (
            "blackboard",
            ["Last Name,First Name,Username,Student ID,Test [Total Pts: 6 Score] |81", "Ito,Ben,ben,0057,4"],
        ),
        (
            "brightspace",
            ["OrgDefinedId,Username,Test Points Grade <Numeric MaxPoints:6>,End-of-Line Indicator", "#0057,#ben,4,#"],
        ),
    ],
)
def test_a_gradebook_repeats_the_systems_own_columns(tmp_path, system, lines):
    course = Course(tmp_path, ROSTERS[system])
    bayesquiz.grade(course.set, course.table({"ben": RIGHT}))
    [gradebook] = course.results.glob("gradebook-*")
    assert (gradebook.name, gradebook.read_text("utf-8-sig").splitlines()) == (f"gradebook-{system}.csv", lines)


@pytest.mark.parametrize("system", ["blackboard", "brightspace"])
@pytest.mark.parametrize(("total", "notices"), [("6", 0), ("6.00", 0), ("60", 1)])
def test_an_item_with_another_total_is_noticed(tmp_path, system, total, notices):
    course = Course(tmp_path, ROSTERS[system].replace(" 6 ", f" {total} ").replace(":6>", f":{total}>"))
    assert sum("out of 60" in notice for notice in course.grade({"ben": RIGHT}).notices) == notices


def test_a_receipt_needs_no_person_once_its_file_is_ignored(tmp_path):
    files = {f"{BLACKBOARD}_a.pdf": b"%PDF", f"{BLACKBOARD}.txt": "Name: Ben"}
    assert held(receive(tmp_path, files)) == [(f"{BLACKBOARD}_a.pdf", "0057")]
    assert not receive(tmp_path, files, assigned={f"{BLACKBOARD}_a.pdf": Assignment("")}).problems


@pytest.mark.parametrize(
    ("table", "late"),
    [
        ("student,Begonnen,Klaar,1a\n0057,2027-01-08 16:00,2027-01-08 18:00,1\n", True),
        ("id,1a,Typed in on\n0057,1,2027-01-12 10:00\n", False),
    ],
)
def test_which_unknown_column_is_the_time_of_handing_in(tmp_path, table, late):
    assert receive(tmp_path, {"f.csv": table}, expect(due=DUE)).counted["0057"].late == late
