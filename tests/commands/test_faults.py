"""Being killed, a full disk and a second run leave a set whole, and a rerun finishes the job."""

import errno
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bayesquiz
from bayesquiz import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import grades, keys, make_set, write_roster, write_rows

# Dies without any cleaning up, just before the nth file would be renamed into place.
KILLED = """
import os, pathlib, sys
from bayesquiz.cli import main
left, replace = int(sys.argv.pop(1)), pathlib.Path.replace
def dying(path, target):
    global left
    left -= 1
    return replace(path, target) if left else os._exit(9)
pathlib.Path.replace = dying
main()
"""


@pytest.fixture
def folder(tmp_path):
    """A marked set with a decision in it, and a roster that has since grown."""
    folder = make_set(tmp_path, ["beta-posterior"], 2)
    write_rows(
        tmp_path / "answers.csv", [{"student": student, **row, "1a": "9/"} for student, row in keys(folder).items()]
    )
    write_rows(
        folder / "decisions" / "mine.csv",
        [{"student": "s0000", "blank": "1a", "typed": "9/", "read_as": "", "points": "1", "note": ""}],
    )
    write_roster(tmp_path, 3)
    return folder


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    # A workbook's zip holds the time that it was written.
    return {path.relative_to(folder): path.suffix == ".xlsx" or path.read_bytes() for path in paths}


def finish(folder):
    bayesquiz.make(folder.parent / "quiz.yaml", roster=folder.parent / "roster.csv", out=folder)
    bayesquiz.grade(folder, folder.parent / "answers.csv")
    return contents(folder)


@pytest.fixture
def finished(folder):
    twin = shutil.copytree(folder, folder.with_name("twin"))
    whole = finish(twin)
    assert [row["status"] for row in grades(twin).values()] == ["graded", "review", "missing"]
    return whole


@pytest.mark.parametrize(
    ("command", "moment"), [("make", 1), ("make", 2), ("make", 3), ("grade", 1), ("grade", 3), ("grade", 6)]
)
def test_being_killed(folder, finished, command, moment):
    arguments = {"make": ["quiz.yaml", "--roster", "roster.csv", "--out", "set"], "grade": ["set", "answers.csv"]}[
        command
    ]
    run = subprocess.run(
        [sys.executable, "-c", KILLED, str(moment), command, *arguments], cwd=folder.parent, check=False
    )
    assert run.returncode == 9
    assert len(load_record(SetFolder(folder)).sheets) in (2, 3)
    assert finish(folder) == finished


@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, "No space left on device"), PermissionError(errno.EACCES, "Permission denied")]
)
@pytest.mark.parametrize("name", ["record.json", "s0002.html", "grades.csv", "results.xlsx"])
def test_a_full_disk_or_a_file_held_open(folder, finished, monkeypatch, fault, name):
    replace = Path.replace

    def failing(path, target):
        if Path(target).name == name:
            raise fault
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        with pytest.raises(InputError, match=f"{name}: cannot be written.*try again"):
            finish(folder)
    assert finish(folder) == finished


@pytest.mark.parametrize("room", [100, 10_000, 30_000])
def test_a_write_that_the_system_cuts_short(tmp_path, room):
    resource = pytest.importorskip("resource")
    folder = make_set(tmp_path, ["beta-posterior"], 40)
    write_rows(tmp_path / "answers.csv", [{"student": student, **row} for student, row in keys(folder).items()])
    before = finish(folder)
    run = subprocess.run(
        [sys.executable, "-B", "-m", "bayesquiz", "grade", "set", "answers.csv"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert run.returncode == 2
    assert re.fullmatch("Error: .*cannot be written: File too large.*try again\n", run.stderr)
    assert contents(folder) == before


@pytest.mark.parametrize("arguments", [["make", "quiz.yaml", "--out", "set"], ["grade", "set", "answers.csv"]])
def test_a_second_run_is_turned_away(folder, arguments):
    before = contents(folder)
    with SetFolder(folder).locked():
        command = [sys.executable, "-m", "bayesquiz", *arguments]
        run = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True, check=False)
    assert (run.returncode, "another bayesquiz command" in run.stderr) == (2, True)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 1, "set_', "is damaged"), ('{"format": 3}', "upgrade bayesquiz")]
)
def test_a_record_that_cannot_be_read_is_never_overwritten(folder, text, message):
    record = folder / "private" / "record.json"
    record.write_text(text)
    with pytest.raises(InputError, match=message):
        finish(folder)
    assert record.read_text() == text
