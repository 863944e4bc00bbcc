import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, strategies as st

from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.submissions.readers.any_file import UNFORESEEN
from bayesquiz.grader.submissions.readers.labels import label_of
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from support.inbox import LABELS, held, outcomes, receive, saved, typed

CLEAN = {"0042": ["9", "9/14", "0,5"], "0057": ["7", "", "B"]}


@pytest.mark.parametrize(
    "text",
    [
        'student,1a,1b,2a\n0042,9,9/14,"0,5"\n0057,7,,B\n',
        "Set 1, week 2\n\nID;2A;Q1a;1(b);Notes\n42;0,5;9;9/14;\n;;;;\n57;B;7;;ill\n",
        "Email\t1a. What is α?\t1b) Mean\t1b [Score]\t2.a\nanunez@uni.example\t9\t9/14\t0\t0,5\nBOHARA\t7\t\t0\tB\n",
        "First name;Last name;1a;1b;2a;\nAna;Nunez Pena;9;9/14;0,5;\nBen;O’Hara;7;;B;\n",
        "id;1a;1b;2a\n0042;9;9/14;0,5\nid;1a;1b;2a\n0057;7;;B\n0113;;;\n",
        "id;1a;1b;2a\n0042;9;9/14;0,5\n\nLab B\n2a;1b;1a;id\nB;;7;0057\n",
        '"id"\t"1a"\t"1b"\t"2a"\n"42"\t"9"\t"9/14"\t"0,5"\n"57"\t"7"\t""\t"B"\n',
        "student;blank;answer\n0057;2a;B\n0042;1a;9\n0042;Q1b;9/14\n57;1a;7\n0042;2a;0,5\n0057;1b;\n",
        "Czas;Adres;1a;1b;2a\n2027-01-08 9:00;anunez@uni.example;9;9/14;0,5\n2027-01-08 9:00;bohara@uni.example;7;;B\n",
    ],
)
def test_messy_tables_read_as_the_clean_one(tmp_path, text):
    inbox = receive(tmp_path, {"answers.csv": text})
    assert (typed(inbox), inbox.problems, inbox.notices) == (CLEAN, [], [])


@pytest.mark.parametrize(
    "heading", ["1a", "Q1A", "1 (a)", "Question 1 a", "1. a) Mean", "3. 1a. Mean", "Urns [1a]", "Mean (1a)"]
)
def test_headings_that_name_a_blank(heading):
    assert label_of(heading, LABELS) == "1a"


@pytest.mark.parametrize(
    "heading", ["1. A coin is tossed", "1st try", "1a points", "Points - 1a", "1a. P [Feedback]", "2027"]
)
def test_headings_that_do_not(heading):
    assert label_of(heading, LABELS) == ""


@pytest.mark.parametrize(
    ("shown", "candidates"),
    [
        ("14-Sep", {"9/14", "14/9"}),
        ("Sep-14", {"9/14"}),
        ("Jan-50", {"1/50"}),
        ("03. Mrz", {"3/3", "3.3"}),
        ("09/14/27", {"9/14", "14/9"}),
        ("03/04/2027", {"3/4", "4/3"}),
        ("2014-09-01", {"9/14"}),
        ("03:01:00", {"3:1"}),
        ("3:01", {"3:1"}),
        ("1:02:00 PM", {"13:2"}),
        ("9/14", set()),
        ("3:10", set()),
        ("45000", set()),
    ],
)
def test_what_a_csv_shows_of_a_date(shown, candidates):
    entry = entry_of(shown)
    assert (entry.typed, set(entry.candidates), entry.problem) == (shown, candidates, "")


@pytest.mark.parametrize(("shown", "cause"), [("#VALUE!", "error"), ("####", "error"), ("1/2/27", "date")])
def test_cells_that_need_a_person(shown, cause):
    assert cause in entry_of(shown).problem


def test_microsoft_forms_serial_number_is_not_an_id(tmp_path):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["ID", "Heure de début", "Heure de fin", "Adresse de messagerie", "Nom", "Student ID", *LABELS])
    for serial, start, end, answer in ((57, 8, 12, "new"), (113, 9, 10, "old")):
        times = datetime(2027, 1, 8, start), datetime(2027, 1, 8, end)
        book.active.append([serial, *times, "anonymous", None, 42, answer, 1, 2])
    book.create_sheet("Notes")["A1"] = "Nothing here"
    book.save(out)
    inbox = receive(tmp_path, {"form.xlsx": out.getvalue()})
    assert (typed(inbox), inbox.problems) == ({"0042": ["new", "1", "2"]}, [])
    assert list(outcomes(inbox).values()) == ["counted", "superseded", "ignored"]


def test_an_unquoted_decimal_comma_shifts_nothing(tmp_path):
    inbox = receive(tmp_path, {"a.csv": "id,1a,1b,2a\n0042,0,5,9,\n0057,1,2,3\n0113,0,5,1,2\n"})
    assert (typed(inbox), held(inbox)) == (
        {"0057": ["1", "2", "3"]},
        [("a.csv row 2", "0042"), ("a.csv row 4", "0113")],
    )


def test_unknown_repeated_and_absent_columns_are_reported(tmp_path):
    inbox = receive(tmp_path, {"a.csv": "id,1a,Q1a,1b,2b\n0042,1,2,3,4\n0057,,5,6,\n"})
    assert held(inbox) == [("a.csv column 2b", "")]
    assert inbox.notices == ["a.csv has nothing for 2a.", "a.csv has 2 columns for 1a."]
    assert inbox.counted["0042"].answers["1a"].problem
    assert inbox.counted["0057"].answers["1a"] == Entry("5")


def test_a_row_sorted_above_the_header_is_not_lost(tmp_path):
    inbox = receive(tmp_path, {"a.csv": "0042,1,2,3\nid,1a,1b,2a\n0057,4,5,6\n"})
    assert held(inbox) == [("a.csv row 1", "0042")]


def test_a_row_under_a_merged_name_holds_that_student(tmp_path):
    inbox = receive(tmp_path, {"a.csv": "id,blank,answer\n42,1a,1\n,1b,2\n57,1a,1\n57,1b,2\n"})
    assert [(problem.source, problem.student) for problem in inbox.problems] == [("a.csv row 3", "0042")]


def test_every_row_of_a_long_table_has_a_receipt(tmp_path):
    inbox = receive(tmp_path, {"a.csv": "id,blank,answer\n42,1a,1\n42,1b,2\n42,9z,3\n57,1a,1\n57,1a,2\n"})
    assert list(outcomes(inbox).values()) == ["counted", "counted", "review", "superseded", "counted"]
    assert held(inbox) == [("a.csv row 4", "0042"), ("a.csv row 6", "0057")]
    assert typed(inbox)["0042"] == ["1", "2", None]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.csv", "Student ID;0042\n\nblank;answer\n1a;9\n1b;9/14\n2a;0,5\n"),
        ("mine.csv", "Name;Ana Núñez-Peña\n1a;9\n1b;9/14\n2a;0,5\n"),
        ("0042.csv", "1a;1b;2a\n9;9/14;0,5\n"),
        ("anunez.txt", "Hello\n1a: 9\n1b = 9/14\n2a: 0,5\n"),
        ("0042.txt", "1a) 9\n1b: 9/14\n2(a) 0,5"),
        ("0042.txt", "1a. 9\nQ1b - 9/14\n2a 0,5"),
        ("0042.txt", "1a: 9, 1b: 9/14; 2a: 0,5"),
        ("0042.csv", "Part;Points;My answer\n1a;1;9\n1b;2;9/14\n2a;1;0,5\n"),
        ("anunez/x.txt", "1a: 9\n1b: 9/14\n2a: 0,5"),
        ("Ana Núñez-Peña_3_assignsubmission_onlinetext/onlinetext.html", "<p>1a: 9<br>1b:&nbsp;9/14</p><p>2a: 0,5</p>"),
    ],
)
def test_one_students_own_answers(tmp_path, name, text):
    inbox = receive(tmp_path, {name: text})
    assert (typed(inbox), inbox.problems) == ({"0042": CLEAN["0042"]}, [])


def test_a_label_takes_no_sign_or_point_from_its_answer(tmp_path):
    inbox = receive(tmp_path, {"0042.txt": "1a -9\n1b .5\n2a) - 3", "0057.txt": "1a:\n1b) 5\n2x 3\n2a.5"})
    assert typed(inbox) == {"0042": ["-9", ".5", "- 3"], "0057": ["", "5\n2x 3\n2a.5", ""]}


def test_typed_lines_with_decimal_commas_are_not_a_table(tmp_path):
    inbox = receive(tmp_path, {"0042.txt": "1a: 0,5\n1b: 0,25\n2a: 1,5\nThanks"})
    assert typed(inbox) == {"0042": ["0,5", "0,25", "1,5\nThanks"]}
    assert inbox.counted["0042"].answers["2a"].problem


def test_copied_answers_in_a_form_question(tmp_path):
    out = io.StringIO()
    csv.writer(out).writerows(
        [
            ["Timestamp", "Username", "Paste your answers"],
            ["2027-01-08 10:00Z", "anunez@uni.example", saved("0042", "old", at="2027-01-09T00:00:00Z")],
            ["2027-01-08 11:00Z", "anunez@uni.example", "Here: " + saved("0042", "new", at="2027-01-01T00:00:00Z")],
            ["2027-01-08 12:00Z", "bohara@uni.example", saved("0042", "stolen")],
            ["2027-01-08 12:00Z", "cho@uni.example", "it would not copy"],
        ]
    )
    inbox = receive(tmp_path, {"form.csv": out.getvalue()})
    assert typed(inbox) == {"0042": ["new", "", ""]}
    assert held(inbox) == [("form.csv row 4", "0057"), ("form.csv row 5", "0113")]


ANSWER = st.text(alphabet='019/,;. "|%=B\t\n', max_size=8).map(str.strip).filter(lambda text: not text.startswith("="))


@given(st.lists(ANSWER, min_size=6, max_size=6), st.sampled_from(",;\t"), st.sampled_from(["", "Week 2, set 1\n"]))
def test_any_answers_survive_any_dialect(tmp_path_factory, answers, delimiter, title):
    want = {"0042": ["x", *answers[:2]], "0057": ["y", *answers[2:4]], "0113": ["z", *answers[4:]]}
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([["id", *LABELS], *([key, *row] for key, row in want.items())])
    assert typed(receive(tmp_path_factory.getbasetemp(), {"dialect.csv": title + out.getvalue()})) == want


PIECES = [*',;\t\n"{}<>', "id", "1a", "1b", "9z", "0042", "blank", "answer", "sheet", "Timestamp", "1/2/2027 9:00", "é"]
PIECES += ["Identifier,Status,Grade", "id,1a\n", '"bayesquiz":1', saved("0042", "9"), "\n", "\n", ",", ",", "\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["noise.csv", "noise.txt"]))
def test_any_text_gets_a_receipt(tmp_path_factory, pieces, name):
    inbox = receive(tmp_path_factory.getbasetemp(), {name: "".join(pieces)})
    assert inbox.receipts
    assert not any(problem.cause.startswith(UNFORESEEN) for problem in inbox.problems)
    assert {problem.source for problem in inbox.problems} <= outcomes(inbox).keys()
