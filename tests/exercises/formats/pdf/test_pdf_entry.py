import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

import bayesquiz
from bayesquiz.cli import main
from support.classes import grades, keys, make_set, read_csv, write_quiz, write_roster

# Five blanks and five points each.
QUIZ = [
    "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}, points: 5}",
    "{template: ghost-data, points: 5}",
]


def fill(folder, rows):
    """Type into the workbook: each row's number, and its cells by the start of their headings."""
    path = folder / "private" / "entry.xlsx"
    workbook = load_workbook(path)
    columns = {cell.value.partition(" (")[0]: cell.column for cell in workbook.active[1]}
    for line, cells in rows.items():
        for heading, text in cells.items():
            workbook.active.cell(line, columns[heading], text)
    workbook.save(path)
    return path


def saved_by_libreoffice(path, kind):
    out = path.parents[2] / "saved"
    profile = f"-env:UserInstallation={(out / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", out, path], check=True, capture_output=True
    )
    return out / f"entry.{kind}"


def scores(folder):
    return {student: (row["score"], row["status"]) for student, row in grades(folder).items()}


def test_the_workbook_lists_the_class_in_cells_of_text(tmp_path):
    sheet = load_workbook(make_set(tmp_path, QUIZ, ["0042", "0057"], formats="pdf") / "private" / "entry.xlsx").active
    labels = [f"{exercise}{letter}" for exercise in "12" for letter in "abcde"]
    assert [cell.value for cell in sheet[1][:-1]] == ["student", "name", "points 1 (of 5)", "points 2 (of 5)", *labels]
    assert [cell.value for cell in sheet["A"][1:]] == ["0042", "0057"]
    assert [column.number_format for column in sheet.column_dimensions.values()] == ["@"] * 15


NEEDS_LIBREOFFICE = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


@pytest.mark.parametrize("saved_as", ["", *(pytest.param(kind, marks=NEEDS_LIBREOFFICE) for kind in ("xlsx", "ods"))])
def test_an_exam_is_marked_from_answers_or_points(tmp_path, saved_as):
    folder = make_set(tmp_path, QUIZ, ["0042", "0057", "0113", "0200", "0300"], copies=4, formats="pdf")
    (first, right), (second, also_right), *_ = keys(folder).items()
    path = fill(
        folder,
        {
            2: {"sheet": second, **also_right},
            3: {"sheet": first.lower(), **right, "1c": "2/3"},
            4: {"sheet": first, "points 1": "3.5", "points 2": "0"},
            5: {"sheet": first, "points 2": "2", **{label: key for label, key in right.items() if label < "2"}},
        },
    )
    bayesquiz.grade(folder, saved_by_libreoffice(path, saved_as) if saved_as else path)
    assert scores(folder) == {
        "0042": ("10", "graded"),
        "0057": ("9", "graded"),
        "0113": ("3.5", "graded"),
        "0200": ("7", "graded"),
        "0300": ("", "missing"),
    }
    (slip,) = [row for row in read_csv(folder / "results" / "answers.csv") if row["verdict"] == "mistake"]
    assert (slip["student"], slip["blank"], slip["mistake"], slip["points"]) == ("0057", "1c", "map_for_mean", "0")


def test_without_a_roster_the_class_is_whoever_is_typed_in(tmp_path):
    folder = bayesquiz.make(write_quiz(tmp_path, QUIZ), copies=2, out=tmp_path / "set", formats="pdf").folder
    code = next(iter(keys(folder)))
    bayesquiz.grade(folder, fill(folder, {2: {"student": "007", "sheet": code, "points 1": "4", "points 2": "5"}}))
    assert scores(folder) == {"007": ("9", "graded")}


def test_a_class_of_one_with_nothing_entered_is_missing(tmp_path):
    folder = make_set(tmp_path, QUIZ, ["0042"], formats="pdf")
    bayesquiz.grade(folder, folder / "private" / "entry.xlsx")
    assert scores(folder) == {"0042": ("", "missing")}


def test_the_workbook_follows_the_roster_until_someone_saves_it(tmp_path):
    make_set(tmp_path, QUIZ, ["ana"], formats="pdf")
    folder = make_set(tmp_path, QUIZ, ["ana", "ben"])
    path = fill(folder, {3: {"points 1": "4"}})
    assert load_workbook(path).active["A3"].value == "ben"
    typed = path.read_bytes()
    (tmp_path / "roster.csv").write_text("id\nana\nben\ncho\n")
    made = bayesquiz.make(tmp_path / "quiz.yaml", roster=tmp_path / "roster.csv", out=folder)
    assert path.read_bytes() == typed
    assert any("no row for 1 student (cho)" in notice for notice in made.notices)


def test_the_manuals_commands_make_the_files_that_it_lists(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[4] / "docs" / "paper.md").read_text("utf-8")
    write_quiz(tmp_path, QUIZ)
    write_roster(tmp_path, ["0042", "0057"])
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^bayesquiz (.*)", manual, re.MULTILINE)
    assert [CliRunner().invoke(main, shlex.split(command)).exit_code for command in commands] == [0, 0, 0]
    listed = re.findall(r"^\| `(\w+/.*?)`", manual, re.MULTILINE)
    assert [(tmp_path / "set1" / name.replace("<student>", "0042")).exists() for name in listed] == [True] * 5


@pytest.mark.parametrize("typed", ["3/5", "60%", "7"])
def test_points_that_are_unclear_or_too_many_go_to_review(tmp_path, typed):
    folder = make_set(tmp_path, QUIZ, ["0042"], formats="pdf")
    bayesquiz.grade(folder, fill(folder, {2: {"points 1": typed, "points 2": "2 1/2"}}))
    assert scores(folder) == {"0042": ("2.5", "review")}
