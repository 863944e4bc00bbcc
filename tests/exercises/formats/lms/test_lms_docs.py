"""The commands in the pages about Moodle and Canvas."""

import re
from pathlib import Path

from click.testing import CliRunner

from bayesquiz.cli import main
from support.canvas import Package
from support.classes import grades, write_quiz
from support.lms_quizzes import one_part
from support.moodle import attempt, export, imported

DOCS = Path(__file__).parents[4] / "docs"


def run(page, command):
    (line,) = re.findall(rf"^bayesquiz ({command} .*)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == 0, result.output


def test_the_commands_work_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.yaml").write_text(one_part("9/14"))
    write_quiz(tmp_path, ["one.yaml"])
    run("moodle.md", "make")
    run("canvas.md", "make")
    (questions,) = imported(tmp_path / "week1").values()
    assert len(questions) == len(Package(tmp_path / "week1").groups[0]) == 30
    export(tmp_path / "responses.csv", [attempt("ana@uni.example", [(questions[7], {"1a": "9/14"})])])
    run("moodle.md", "grade")
    assert grades(tmp_path / "week1")["ana@uni.example"]["score"] == "1"
