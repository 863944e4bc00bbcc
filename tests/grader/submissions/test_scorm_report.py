"""Marking a SCORM activity's Interactions report."""

import csv
import json

import pytest
from openpyxl import Workbook

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import grades, keys, read_csv, write_quiz, write_rows
from support.scorm import write_report

ANA, BEN = "o'ana@uni.example", "ben@uni.example"
LATE = "Saturday, 9 January 2027, 1:09 PM"


@pytest.fixture
def folder(tmp_path):
    quiz = write_quiz(tmp_path, ["beta-posterior"], "due: 2027-01-08 17:00")
    roster = write_rows(tmp_path / "roster.csv", [{"id": "0042", "email": ANA}, {"id": "0057", "email": BEN}])
    return bayesquiz.make(quiz, roster=roster, out=tmp_path / "set", formats="scorm").folder


def pieces(folder, kind, student="0042", stamp="s1", **changed):
    """A student's right answers, but for those changed, as the page writes them."""
    record = load_record(SetFolder(folder))
    sheet = next(each.fingerprint for each in record.sheets if each.owner == student)
    about = {"set": record.set_id, "student": student, "sheet": sheet, "saved": "2027-01-01T00:00:00Z"}
    line = json.dumps({"bayesquiz": 1, **about, "answers": keys(folder)[student] | changed})
    texts = [line[at : at + 40] for at in range(0, len(line), 40)]
    return [f"bq1 {kind} {stamp} {at}/{len(texts)} [{text}]" for at, text in enumerate(texts, 1)]


def handed_in(folder, student="0042", **changed):
    return pieces(folder, "draft", student, **changed) + pieces(folder, "final", student, **changed)


def graded(folder, attempts, **options):
    """Ana's status and score."""
    bayesquiz.grade(folder, write_report(folder.parent / "report.txt", attempts, **options))
    return grades(folder)["0042"]["status"], grades(folder)["0042"]["score"]


def notes(folder):
    return " ".join(row["note"] for row in read_csv(folder / "results" / "submissions.csv"))


def test_those_who_never_started_need_no_review(folder):
    assert graded(folder, [("teacher@uni.example", []), (ANA, handed_in(folder)), (BEN, [])]) == ("graded", "2")
    assert grades(folder)["0057"]["status"] == "missing"
    assert "review" not in {row["outcome"] for row in read_csv(folder / "results" / "submissions.csv")}


def test_a_later_attempt_is_the_students_own_and_may_lower_their_score(folder):
    second = (ANA, handed_in(folder, **{"1a": "999"}), "Sunday, 3 January 2027, 8:00 AM")
    assert graded(folder, [second, (ANA, handed_in(folder))]) == ("graded", "1")


@pytest.mark.parametrize("is_english", [True, False])
def test_the_course_systems_time_says_what_is_late_in_any_language(folder, is_english):
    german = {"header": ["Name", "E-Mail-Adresse", "Versuch", "Begonnen am", "Letzter Zugriff", "Punkte", "ID"]}
    options, time = ({}, LATE) if is_english else (german | {"word": "Antwort"}, "Samstag, 9. Januar 2027, 13:09")
    assert graded(folder, [(ANA, handed_in(folder), time)], **options) == ("graded", "2")
    assert [bool(row["late"]) for row in read_csv(folder / "results" / "submissions.csv")] == [True]


def test_a_workbook_reads_as_the_text_does(folder):
    text = write_report(folder.parent / "report.txt", [(ANA, handed_in(folder))])
    workbook = Workbook()
    for row in csv.reader(text.read_text("utf-8").splitlines(), delimiter="\t"):
        workbook.active.append(row)
    workbook.save(path := folder.parent / "report.xlsx")
    bayesquiz.grade(folder, path)
    assert grades(folder)["0042"]["score"] == "2"


def test_pieces_left_from_a_longer_save_are_passed_over(folder):
    now, before = handed_in(folder), pieces(folder, "draft", stamp="s0", **{"1a": "9" * 200})
    assert graded(folder, [(ANA, now + before[len(now) // 2 :])]) == ("graded", "2")


@pytest.mark.parametrize(
    ("responses", "cause"),
    [
        (lambda folder: pieces(folder, "draft"), "never handed in"),
        (lambda folder: pieces(folder, "draft", **{"1a": "9"}) + pieces(folder, "final"), "still open"),
        (lambda folder: handed_in(folder)[:-1], "cut short"),
        (lambda folder: pieces(folder, "draft") + [each[:30] for each in pieces(folder, "final")], "cut short"),
        (lambda folder: handed_in(folder)[:-1] + pieces(folder, "final", stamp="s2")[-1:], "cut short"),
        (lambda folder: handed_in(folder, "0057"), "0057"),
        (lambda folder: ["".join(each.partition("[")[2][:-1] for each in pieces(folder, "final"))], "never handed in"),
        (lambda folder: ["9/14"], "another activity"),
    ],
)
def test_doubt_goes_to_a_person(folder, responses, cause):
    assert graded(folder, [(ANA, responses(folder)), (BEN, handed_in(folder, "0057"))])[0] == "review"
    assert cause in notes(folder)
    assert grades(folder)["0057"]["status"] == "graded"


@pytest.mark.parametrize("responses", [[], ["bq1-draft-1"]])
def test_a_report_without_responses_says_what_to_tick(folder, responses):
    report = write_report(folder.parent / "report.txt", [(ANA, responses)], word="Question")
    other = write_rows(folder.parent / "ben.csv", [{"student": "0057", "1a": "1", "1b": "1"}])
    bayesquiz.grade(folder, report, other)
    assert "Summary of responses" in notes(folder)


def test_an_answer_that_looks_like_a_piece_does_not_make_another_table_a_report(folder):
    rows = [{"student": "0042", **keys(folder)["0042"]}, {"student": "0057", "1a": pieces(folder, "final")[0]}]
    bayesquiz.grade(folder, write_rows(folder.parent / "form.csv", rows))
    assert (grades(folder)["0042"]["status"], grades(folder)["0042"]["score"]) == ("graded", "2")
