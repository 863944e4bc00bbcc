"""One class, sent in every shape at once, against its clean twin."""

import csv
import json
from datetime import datetime
from zipfile import ZipFile

import openpyxl

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.inbox import put, zipped
from support.marked import COLUMNS, PINNED, RIGHT, Course

ROSTER = """id,name,email
0001,Ana Peña,ana@uni.example
0002,Ben Ito,ben@uni.example
0003,Cho Min,cho@uni.example
0004,Dev Rao,dev@uni.example
0005,Eve Orr,eve@uni.example
0006,Fay Lee,fay@uni.example
0007,Gus Moe,gus@uni.example
0008,Hal Poe,hal@uni.example
0009,Ida Roy,ida@uni.example
"""
CLEAN = {
    "0001": RIGHT,
    "0002": ("9", "11", "9/20"),
    "0003": ("9", "5", "2/3"),
    "0004": ("9", "5", "0.64"),
    "0005": RIGHT,
    "0006": ("9", "5", "0.643"),
    "0007": ("9", "6", "3/5"),
    "0008": ("9", "", "0.7"),
}
SETTINGS = "due: 2027-01-08 17:00"


def saved(course, owner, typed, **changes):
    record = load_record(SetFolder(course.set))
    sheet = next(sheet for sheet in record.sheets if sheet.owner == owner)
    fields = {"bayesquiz": 1, "set": record.set_id, "student": owner, "sheet": sheet.fingerprint}
    answers = dict(zip(("1a", "1b", "1c"), typed, strict=True))
    return json.dumps(fields | {"saved": "2027-01-05T10:00:00Z", "answers": answers} | changes)


def messy_files(course):
    form = (
        "Problem set 1\n\nTimestamp;Email Address;Q1a;1(b);1c. Find the mean;Comments\n"
        "2027-01-06 09:00;CHO@uni.example;1;1;1;first try\n"
        "2027-01-07 09:00;cho@uni.example;9;5;2/3;voilà\n;;;;;\n"
        "2027-01-12 09:00;cho@uni.example;9;5;9/14;too late\n"
        "2027-01-12 09:00;dev@uni.example;9;5;0,64;\n"
        "2027-01-07 09:00;nobody@else.example;9;;0,7;it is Hal\n"
    )
    files = {
        "in/submissions.zip": zipped({"peñaana_501_9001_answers.json": saved(course, "0001", ("9", "5", "p = 18/28"))}),
        "in/moodle.zip": zipped({"Ben Ito_8_assignsubmission_file/a.json": saved(course, "0002", ("9", "11", "9/20"))}),
        "in/form.csv": form.encode("cp1252"),
        "in/gus.txt": saved(course, "0007", ("9", "6 or 7, but 6", "60%")),
        "in/gus (1).txt": saved(course, "0007", ("9", "6 or 7, but 6", "60%")),
        "in/other-set.json": saved(course, "0001", ("1", "1", "1"), set="another"),
        "in/broken.xlsx": b"PK\x03\x04 cut short",
        "in/.DS_Store": b"\0",
    }
    paths = put(course.folder, files)
    book = openpyxl.Workbook()
    for row in [("Student", "1a", "1b", "1c"), (5, 9, 5, datetime(2027, 9, 14)), (6, "=3+6", 5, 0.643)]:
        book.active.append(row)
    book.active["D3"].number_format = "0.0%"
    book.save(course.folder / "in" / "typed.xlsx")
    return [*paths, course.folder / "in" / "typed.xlsx"]


def test_a_messy_class_gets_its_clean_twin_s_marks(tmp_path):
    clean, messy = (Course(tmp_path / name, ROSTER, settings=SETTINGS) for name in ("clean", "messy"))
    clean.grade(CLEAN)
    paths = messy_files(messy)
    bayesquiz.grade(messy.set, messy.folder / "in")
    verdicts = {"broken.xlsx": "ignore", "other-set.json": "ignore", "form.csv row 9": "0008", "gus": "6"}
    verdicts["form.csv row 7"] = "ignore"
    waiting = messy.rows("review.csv")
    assert len(waiting) == len(verdicts)
    for row in waiting:
        row["read_as"] = next(verdict for source, verdict in verdicts.items() if row["source"].startswith(source))
    messy.decide(*([row[column] for column in COLUMNS] for row in waiting))
    graded = bayesquiz.grade(messy.set, *reversed(paths))

    assert messy.rows("grades.csv") == clean.rows("grades.csv")
    assert [row["score"] for row in messy.rows("grades.csv")] == ["4", "3", "2", "3", "4", "4", "3", "1", ""]
    assert [messy.marks(student) for student in CLEAN] == [clean.marks(student) for student in CLEAN]
    assert messy.rows("gradebook-canvas.csv") == clean.rows("gradebook-canvas.csv")
    assert [grade.student for grade in graded.grades if grade.late] == ["0004"]

    receipts = {row["source"]: (row["student"], row["outcome"], row["late"]) for row in messy.rows("submissions.csv")}
    assert all(any(source.startswith(path.name) for source in receipts) for path in paths)
    assert len(receipts) == 14
    assert [receipts[f"form.csv row {line}"] for line in (4, 5, 7, 8, 9)] == [
        ("0003", "superseded", ""),
        ("0003", "counted", ""),
        ("0003", "ignored", ""),
        ("0004", "counted", "late"),
        ("0008", "counted", ""),
    ]
    with ZipFile(messy.results / "feedback-moodle.zip") as archive:
        pages = {each: archive.read(each).decode() for each in archive.namelist()}
        assert pages == {"Ben Ito_8_assignsubmission_file/feedback.html": messy.page("0002")}
    with ZipFile(messy.results / "feedback-canvas.zip") as archive:
        assert "Total: 4 of 6." in json.loads(archive.read("peñaana_501_9001_answers.json"))
    assert [row["student"] for row in messy.rows("mail-merge.csv")] == ["0001", *list(CLEAN)[2:]]


def test_names_and_answers_stay_text_in_every_output(tmp_path):
    texts = ["=1+1", "<script>alert(1)</script>", "../x"]
    roster = "id,name\n" + "".join(f"{text},{text} n\n" for text in texts)
    course = Course(tmp_path / "course", roster, [f"{PINNED[:-1]}, title: <script>}}"])
    course.decide(*((text, "1a", "", "", "", text) for text in texts))
    course.grade({text: (*texts, text) for text in (*texts, "<script>stranger")})
    outputs = [path for path in course.results.rglob("*") if path.is_file()]
    assert len(list((course.results / "feedback").iterdir())) == 3
    assert sorted(path.name for path in course.set.iterdir()) == ["decisions", "handout", "private", "results"]
    for path in outputs:
        if path.suffix == ".html":
            assert "<script" not in path.read_text("utf-8")
            assert "&lt;script&gt;" in path.read_text("utf-8")
        elif path.suffix == ".csv":
            cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines(keepends=True)) for cell in row]
            assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
            # With no pattern, that file has only its header.
            assert "'=1+1" in cells or path.name == "patterns.csv"
        elif path.suffix == ".xlsx":
            cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
            assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
