"""Dealing one student new numbers."""

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import main
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import grade_answers, keys, make_set, write_quiz

PINNED = "{template: beta-posterior, with: {story: coin, form: counts, alpha: 3, beta: 3, heads: 6, tails: 2}}"


def reissue(folder, student, **options):
    return bayesquiz.make(folder.parent / "quiz.yaml", out=folder, reissue=student, **options)


def test_only_that_students_files_and_the_whole_classs_are_rewritten(tmp_path):
    folder = make_set(tmp_path, ["mean-and-map"], ["0041", "0042"], formats="html,class,pdf,ipynb,moodle,canvas")
    before = keys(folder)
    changed = {path.name for path in reissue(folder, "42").changed_files}
    assert changed >= {"0042.html", "0042.pdf", "0042.ipynb", "class.html", "moodle.xml", "canvas.zip", "print.pdf"}
    assert not any(name.startswith("0041") for name in changed)
    after = keys(folder)
    assert after["0041"] == before["0041"]
    assert not after["0042"].items() & before["0042"].items()
    assert {row["verdict"] for row in grade_answers(folder, after).values()} == {"right"}


def test_a_row_that_answers_the_old_sheet_waits_and_is_not_marked_wrong(tmp_path):
    folder = make_set(tmp_path, ["mean-and-map"], ["0041", "0042"])
    before = keys(folder)
    reissue(folder, "0042")
    labels = list(before["0041"])
    rows = [["student", *labels], *([student, *own.values()] for student, own in before.items())]
    (tmp_path / "old.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    week = bayesquiz.open_set(folder, tmp_path / "old.csv")
    assert [(grade.status, grade.score) for grade in week.grades] == [("graded", 5), ("review", None)]
    assert [item.student for item in week.waiting] == ["0042"]


def test_every_earlier_sheet_is_kept_and_none_comes_back(tmp_path):
    folder = make_set(tmp_path, ["three-coins"], ["a"])
    had = []
    for _ in range(3):
        had += load_record(SetFolder(folder)).sheets
        command = ["make", str(tmp_path / "quiz.yaml"), "--out", str(folder), "--reissue", "a", "--reissue", "A"]
        assert "a has new numbers" in CliRunner().invoke(main, command).output
    record = load_record(SetFolder(folder))
    assert list(record.retired) == had
    assert len({sheet.fingerprint for sheet in (*had, *record.sheets)}) == 4
    assert bayesquiz.make(tmp_path / "quiz.yaml", out=folder).changed_files == []
    assert load_record(SetFolder(folder)) == record


def test_a_correction_reaches_retired_sheets(tmp_path):
    text = "title: T\ndraw:\n  n: integer(1, 99)\ntext: << n >>\nparts:\n  x: {ask: x, kind: exact, answer: 2 * n}\n"
    (tmp_path / "own.yaml").write_text(text)
    folder = make_set(tmp_path, ["own.yaml"], ["a"])
    reissue(folder, "a")
    (tmp_path / "own.yaml").write_text(text.replace("2 * n", "3 * n"))
    reissue(folder, (), keep_numbers=True)
    [[old]] = (sheet.variants for sheet in load_record(SetFolder(folder)).retired)
    assert old.keys["x"] == 3 * old.values["n"]


def test_an_exercise_that_cannot_change_is_named(tmp_path):
    folder = make_set(tmp_path, ["three-coins", PINNED], ["a"])
    assert "No others could be found for 1 exercise (2)" in reissue(folder, "a").notices[0]


@pytest.mark.parametrize(
    ("exercise", "student", "message"), [("dice", "z", "'z' has no sheet"), (PINNED, "a", "no numbers that a has not")]
)
def test_a_reissue_that_cannot_be_made_changes_nothing(tmp_path, exercise, student, message):
    files = SetFolder(make_set(tmp_path, [exercise], ["a"]))
    before = files.record.read_bytes()
    with pytest.raises(bayesquiz.InputError, match=message):
        reissue(files.path, student)
    assert files.record.read_bytes() == before


def test_a_mistyped_folder_makes_no_new_set(tmp_path):
    with pytest.raises(bayesquiz.InputError, match="holds no set"):
        bayesquiz.make(write_quiz(tmp_path, ["dice"]), copies=1, out=tmp_path / "set", reissue="a")
    assert not (tmp_path / "set").exists()
