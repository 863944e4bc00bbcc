"""The command line as a new teacher meets it."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from bayesquiz.cli import main
from support.classes import read_csv


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_the_demo_says_that_it_is_simulated_and_names_files_that_exist(tmp_path):
    for _ in range(2):
        result = run("demo")
        assert (result.exit_code, "simulated" in result.output) == (0, True)
    listed = [line.split()[0] for line in result.output.split("Open these:\n")[1].split("\n\n")[0].splitlines()]
    assert [(tmp_path / name).is_file() for name in listed] == [True] * 8
    verdicts = {row["verdict"] for row in read_csv(tmp_path / "bayesquiz-demo/set/results/answers.csv")}
    assert verdicts == {"blank", "review", "right", "carried", "mistake", "coarse", "wrong"}
    assert "students answered 2c as if it were a / (a + b + 1)" in result.output
    planted = read_csv(tmp_path / "bayesquiz-demo/course/week2/results/patterns.csv")
    assert [(row["blank"], row["formula"]) for row in planted] == [("2c", "a / (a + b + 1)")]


@pytest.mark.parametrize("command", ["demo", "init"])
def test_a_teachers_files_are_never_overwritten(tmp_path, command):
    (tmp_path / "roster.csv").write_text("mine")
    assert run(command, ".").exit_code == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("roster.csv", "mine")]


def test_what_init_says_to_run_runs(tmp_path, monkeypatch):
    advice = [line.split()[1:] for line in run("init", "a").output.splitlines() if line.startswith("  bayesquiz")]
    assert "seed:" not in (tmp_path / "a" / "quiz.yaml").read_text()
    monkeypatch.chdir("a")
    assert [run(*arguments).exit_code for arguments in advice] == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("make none.yaml --copies 1 --out s", "none.yaml: cannot be read"),
        ("make quiz.yaml --out s", "--roster"),
        ("make quiz.yaml --copies 1 --out s --format pfd", "did you mean 'pdf'?"),
        ("make quiz.yaml --copies 1 --out roster.csv", "cannot be made a folder"),
        ("make my-template.yaml --copies 1 --out s", "is a template"),
        ("make roster.csv --copies 1 --out s", "roster.csv:1:"),
        ("grade . roster.csv", "is not a set"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tmp_path, arguments, message):
    run("init", ".")
    (tmp_path / "course.yaml").unlink()
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_help_imports_nothing_heavy():
    code = "import sys, bayesquiz.cli; print(*sorted({'jinja2', 'yaml', 'scipy', 'msgspec'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
